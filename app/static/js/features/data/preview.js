// The first rows of a table as they were read, under each column's kind, distribution and missing count.
import { html, liveValue, nothing, svg } from "lit";
import { styles } from "../../lib/component.js";
import { dropdown } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { count, date, exact, number } from "../../model/format.js";

/** @typedef {import("./upload.js").Description["columns"][number]} Column */
/** @typedef {PostAnswer<"/api/datasets/{dataset}/profile">} Profile */
/** @typedef {Profile["columns"][number]} ColumnProfile */
/**
 * @typedef {object} Choices
 * @property {string} target
 * @property {Set<string>} features
 * @property {(name: string, used: boolean) => void} use
 * @property {(name: string, kind: Column["kind"]) => void} setKind
 */

const SHOWN_CATEGORIES = 3;

/** @returns {import("../../lib/controls.js").Choice<Column["kind"]>[]} */
const kinds = () => [
  { value: "numeric", label: t({ en: "Number", zh: "数值型" }) },
  { value: "categorical", label: t({ en: "Category", zh: "类别型" }) },
  { value: "date", label: t({ en: "Date", zh: "日期" }) },
];

/** @param {Column} column @param {ColumnProfile} profile */
function histogram({ kind }, { counts, low, high }) {
  if (low == null || high == null) return nothing;
  const tallest = Math.max(...counts);
  const bars = counts.map((rows, bin) => {
    const height = rows && Math.max(0.04, rows / tallest);
    return svg`<rect x=${bin + 0.06} y=${1 - height} width="0.88" height=${height} />`;
  });
  const end = (/** @type {number} */ value) => (kind === "date" ? date(value).slice(0, 10) : number(value, 4));
  return html`<svg viewBox="0 0 ${counts.length} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg>
    <div class="ends"><span>${end(low)}</span><span>${end(high)}</span></div>`;
}

/** @param {ColumnProfile} profile */
function commonest({ counts, categories = [], distinct = 0 }) {
  const shown = categories.slice(0, distinct > SHOWN_CATEGORIES ? SHOWN_CATEGORIES - 1 : SHOWN_CATEGORIES);
  const all = count(distinct);
  return html`${shown.map(
    (name, index) =>
      html`<div class="category" title=${name} ${styles({ "--share": `${(100 * counts[index]) / counts[0]}%` })}>
        <span class="clip">${name}</span><span>${count(counts[index])}</span>
      </div>`,
  )}${distinct > shown.length ? html`<div class="ends">${t({ en: `${all} values in all`, zh: `共 ${all} 个取值` })}</div>` : nothing}`;
}

/** @param {Column} column @param {ColumnProfile | undefined} profile @param {Choices} choices */
function heading(column, profile, { target, features, use, setKind }) {
  const { name, kind, missing } = column;
  const notices = profile?.notices.map(({ message }) => message).join("\n");
  const mark =
    name === target
      ? html`<span class="badge strong">${t({ en: "Target", zh: "目标" })}</span>`
      : html`<input type="checkbox" aria-label=${t({ en: `Use ${name}`, zh: `使用 ${name}` })} .checked=${liveValue(features.has(name))}
          @change=${(/** @type {any} */ event) => use(name, event.target.checked)} />`;
  const gaps = missing
    ? { en: `${count(missing)} missing`, zh: `缺失 ${count(missing)} 个` }
    : { en: "none missing", zh: "无缺失" };
  return html`<div class="column-head" data-column=${name} data-kind=${kind}>
    <label class="column-name" title=${name}>${mark}<b class="clip">${name}</b></label>
    ${dropdown({ en: `Kind of ${name}`, zh: `${name} 的类型` }, kinds(), kind, (chosen) => setKind(name, chosen))}
    <div class="distribution">${profile && (kind === "categorical" ? commonest(profile) : histogram(column, profile))}</div>
    <div class="ends ${missing ? "has-missing" : ""}">${t(gaps)}
      ${notices ? html`<span role="img" aria-label=${notices} title=${notices}>${icon("info")}</span>` : nothing}
    </div>
  </div>`;
}

/** A cell as it was read. One taken as missing shows what the file had, struck out. @param {Column} column @param {ColumnProfile | undefined} profile @param {number} row */
function cell({ kind }, profile, row) {
  if (!profile) return nothing;
  const [value, written] = [profile.values[row], profile.cells[row]];
  if (value == null) return written ? html`<s class="muted">${written}</s>` : html`<span class="muted">–</span>`;
  return typeof value === "string" ? value : kind === "date" ? date(value) : exact(value);
}

/** @param {Column[]} columns @param {Profile | null} profile @param {Choices} choices */
export function preview(columns, profile, choices) {
  const byName = new Map(profile?.columns.map((each) => [each.name, each]));
  const look = (/** @type {Column} */ { name, kind }) =>
    `${kind === "categorical" ? "" : "number"} ${name === choices.target || choices.features.has(name) ? "" : "unused"}`;
  return html`<div class="data-preview" tabindex="0" role="region" aria-label=${t({ en: "First rows", zh: "前几行" })}>
    <table class="table">
      <thead><tr>
        <th scope="col" class="line">${t({ en: "Line", zh: "行号" })}</th>
        ${columns.map((column) => html`<th scope="col" class=${look(column)}>${heading(column, byName.get(column.name), choices)}</th>`)}
      </tr></thead>
      <tbody>${profile?.lines.map(
        (line, row) =>
          html`<tr><th scope="row" class="line">${line}</th>${columns.map((column) => {
            const own = byName.get(column.name);
            return html`<td class=${look(column)} title=${own?.cells[row] ?? ""}>${cell(column, own, row)}</td>`;
          })}</tr>`,
      )}</tbody>
    </table>
  </div>`;
}
