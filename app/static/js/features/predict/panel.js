// One row: its answer, its values, and its way down the tree.

import { html, nothing } from "lit";
import { batch, computed, untracked } from "signals";
import { all, redraw, view } from "../../lib/component.js";
import { errorNote, iconButton, shareBar, swatch } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { classColour, paletteOf } from "../../model/colour.js";
import { predictionText } from "../../model/describe.js";
import { count, leaves, percent, rows } from "../../model/format.js";
import { decorations } from "../../slots.js";
import { goTo, growth, hovered, phase, shown, trail } from "../../state.js";
import { form } from "./form.js";
import { journey, typed } from "./journey.js";
import { openRowPicker } from "./picker.js";
import { pickRow, probe } from "./row.js";
import { turnList } from "./turns.js";

/** @typedef {import("./journey.js").Journey} Journey */

const NAMED_SHARES = 4;

/** The last answer, while it is about the tree on screen. */
const current = computed(() => (journey.latest.value?.tree === shown.value?.tree ? journey.latest.value : null));

/** @param {Journey} journey */
function chooser({ origin, table_rows: total }) {
  const at = origin?.row ?? -1;
  const number = count(origin?.number ?? 0);
  const edited = typed.value.size > 0;
  const name = origin
    ? t({ en: `Row ${number}${edited ? ", changed" : ""}`, zh: `第 ${number} 行${edited ? "（已修改）" : ""}` })
    : t({ en: "Your own row", zh: "自填样本" });
  return html`<div class="row-chooser">
    <button class="small" title=${t({ en: "Pick a row from the table", zh: "从表格中选择一行" })} @click=${openRowPicker}>
      ${icon("table")}${name}
    </button>
    ${iconButton("up", { en: "Row above", zh: "上一行" }, () => pickRow(at - 1), at <= 0)}
    ${iconButton("down", { en: "Row below", zh: "下一行" }, () => pickRow(at + 1), at >= total - 1)}
    ${origin && edited ? iconButton("undo", { en: "Restore its values", zh: "恢复原值" }, () => pickRow(at)) : nothing}
    <button class="quiet small" @click=${() => pickRow(null)}>${t({ en: "Clear", zh: "清空" })}</button>
  </div>`;
}

/** What the table says, beside what the tree says. @param {Journey} journey */
function truth({ tree, origin, prediction, typed: changed }) {
  if (!origin || changed.size) return nothing;
  const actual = predictionText(tree, origin.actual);
  const words =
    tree.task === "regression"
      ? { en: `really ${actual}`, zh: `真实值 ${actual}` }
      : origin.actual === prediction
        ? { en: "right", zh: "正确" }
        : { en: `wrong: it is ${actual}`, zh: `错误，实为 ${actual}` };
  return html`<span class="badge clip">${t(words)}${origin.held_out ? t({ en: " (held out)", zh: "（留出样本）" }) : ""}</span>`;
}

/** @param {Journey} journey */
function outcome(journey) {
  const { tree, prediction, endings } = journey;
  const stripes = journey.shares.flatMap((share, i) => (share ? [{ share, colour: classColour(i), i }] : []));
  const largest = stripes.toSorted((a, b) => b.share - a.share).slice(0, NAMED_SHARES);
  const size = rows(tree.nodes[endings[0].node].samples);
  const source =
    journey.leaves > 1
      ? t({ en: `blended from ${leaves(journey.leaves)}`, zh: `由 ${leaves(journey.leaves)}加权得到` })
      : tree.nodes[endings[0].node].samples
        ? t({ en: `${stripes.length ? "of" : "the mean of"} the leaf’s ${size}`, zh: `叶结点共 ${size}` })
        : t({ en: "as in the parent: this leaf is empty", zh: "此叶结点为空，沿用父结点" });
  const detail = [...largest.map(({ share, i }) => `${tree.classes[i]}: ${percent(share)}`), source].join(" · ");
  const answer = predictionText(tree, prediction);
  return html`<div class="outcome" role="status">
    <p class="answer">
      <strong class="clip" title="${tree.target}: ${answer}">${swatch(paletteOf(tree).of(prediction))}${answer}</strong>${truth(journey)}
    </p>
    ${stripes.length ? shareBar(stripes) : nothing}
    <p class="hint">${detail}</p>
  </div>`;
}

function noTests() {
  const last = phase.value === "grow" ? growth.value?.last : 0;
  return html`<p class="cluster muted">
    ${t({ en: "The tree on screen is one leaf, so every row gets this answer.", zh: "当前的树只有一个叶结点，所有样本的预测都相同。" })}
    ${last ? html`<button class="small" @click=${() => goTo(last)}>${t({ en: "Finish the tree", zh: "生成整棵树" })}</button>` : nothing}
  </p>`;
}

/** @param {number | null} node */
function point(node) {
  hovered.value = node;
}

const content = view(() => {
  if (journey.error.value) return errorNote(journey.error.value);
  const found = journey.latest.value;
  if (!found) return nothing;
  return html`${chooser(found)}${form(found)}${outcome(found)}${found.turns.length ? turnList(found, point) : noTests()}`;
});

/** The row's place in the tree and in the charts. */
function markRow() {
  const found = current.value;
  const way = found?.turns.map(({ node }) => node) ?? [];
  if (found && found.turns.at(-1)?.branch !== null) way.push(found.endings[0].node);
  untracked(() =>
    batch(() => {
      probe.value = found?.values ?? null;
      if (String(way) !== String(trail.value)) trail.value = way;
    }),
  );
}

/** @param {TreeNode} node @returns {Decoration | null} */
function partOfRow({ id }) {
  const ending = current.value?.endings.find(({ node }) => node === id);
  if (!ending) return null;
  return { strong: true, badge: ending.part < 1 ? percent(ending.part) : undefined };
}

/** @type {Component} */
export const panel = (element) =>
  all(content(element), redraw(markRow), decorations.add({ of: partOfRow }), () => {
    probe.value = null;
    trail.value = [];
  });
