// The table's rows, a page at a time, to choose one from.

import { html, nothing } from "lit";
import { batch, signal } from "signals";
import { post } from "../../api.js";
import { view } from "../../lib/component.js";
import { errorNote, iconButton, segmented, swatch } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { paletteOf } from "../../model/colour.js";
import { predictionText } from "../../model/describe.js";
import { count } from "../../model/format.js";
import { tree } from "../../state.js";
import { pager } from "../../views/pager.js";
import { shownRequest } from "../prune/shown.js";
import { pickedRow, pickRow } from "./row.js";
import { valueText } from "./turns.js";

/** @typedef {PostAnswer<"/api/journeys/rows">} RowList */

const PAGE = 14;

/** @param {Tree} tree @param {RowList} list @param {(row: number) => void} choose */
function table(tree, { columns, rows }, choose) {
  const target = (/** @type {string | number} */ value) =>
    html`<td>${swatch(paletteOf(tree).of(value))}${predictionText(tree, value)}</td>`;
  const line = (/** @type {RowList["rows"][number]} */ { row, number, cells, actual, prediction, held_out }) =>
    html`<tr class="clickable ${row === pickedRow.value ? "selected" : ""}" @click=${() => choose(row)}>
      <th scope="row"><button class="quiet small">${count(number)}${held_out ? t({ en: " · held out", zh: " · 留出" }) : ""}</button></th>
      ${target(actual)}${target(prediction)}
      ${cells.map((cell, i) => html`<td>${cell === null ? "" : valueText(tree, columns[i], cell)}</td>`)}
    </tr>`;
  const headings = [t({ en: "Row", zh: "行" }), tree.target, t({ en: "The tree says", zh: "树的预测" }), ...columns];
  return html`<div class="scroll-x"><table class="table row-list">
    <thead><tr>${headings.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

export function openRowPicker() {
  const offset = signal(Math.floor((pickedRow.peek() ?? 0) / PAGE) * PAGE);
  const mistakes = signal(false);
  const list = resource(
    () => shownRequest.value && { ...shownRequest.value, offset: offset.value, limit: PAGE, mistakes: mistakes.value },
    (body, signal) => post("api/journeys/rows", body, { signal }),
  );
  const turn = (/** @type {number} */ to) => {
    offset.value = to;
  };
  const filter = (/** @type {boolean} */ only) =>
    batch(() => {
      mistakes.value = only;
      offset.value = 0;
    });
  const choose = (/** @type {number} */ row) => {
    pickRow(row);
    close();
  };

  function content() {
    const [found, grown, first] = [list.latest.value, tree.value, offset.value];
    if (!found || !grown) return errorNote(list.error.value);
    const wrong =
      grown.task === "regression" ? { en: "Worst first", zh: "误差最大的" } : { en: "Wrong ones", zh: "预测错误的" };
    const choices = [
      { value: false, label: t({ en: "All rows", zh: "全部样本" }) },
      { value: true, label: t(wrong) },
    ];
    const lastPage = Math.floor((found.total - 1) / PAGE) * PAGE;
    return html`<div class="row-chooser">
        ${segmented({ en: "Which rows", zh: "显示哪些行" }, choices, mistakes.value, filter)}
        ${lastPage > 0 ? iconButton("first", { en: "First page", zh: "第一页" }, () => turn(0), !first) : nothing}
      ${pager(first, PAGE, found.total, turn)}
      ${lastPage > 0 ? iconButton("last", { en: "Last page", zh: "最后一页" }, () => turn(lastPage), first >= lastPage) : nothing}
    </div>
      ${found.total ? table(grown, found, choose) : html`<p class="empty">${t({ en: "The tree on screen gets every row right.", zh: "当前的树对所有样本都预测正确。" })}</p>`}`;
  }

  const close = openDialog({ title: { en: "Pick a row", zh: "选择一行" }, kind: "wide", mount: view(content) });
}
