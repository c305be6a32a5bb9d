// The rule that leads to a node, and its rows a page at a time.

import { html, nothing } from "lit";
import { computed, signal } from "signals";
import { post } from "../../api.js";
import { view } from "../../lib/component.js";
import { swatch } from "../../lib/controls.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { paletteOf } from "../../model/colour.js";
import { branchText, conditionText, splitsOnMissing, wayInto } from "../../model/describe.js";
import { date, exact } from "../../model/format.js";
import { pathTo } from "../../model/subtree.js";
import { fit, subject } from "../../state.js";
import { pager } from "../../views/pager.js";
import { weightText } from "./figures.js";

/** @typedef {PostAnswer<"/api/explanations/rows">} RowPage */

const PAGE = 10;

/** The conditions on the way to a node, less those that a later one tightens. @param {Tree} tree @param {number} id */
function ruleOf(tree, id) {
  /** @type {Map<string, ReturnType<typeof wayInto>>} */
  const kept = new Map();
  for (const node of pathTo(tree, id).slice(1)) {
    const { split, index } = wayInto(tree, node);
    const key = JSON.stringify([split.feature, split.groups ? null : index, splitsOnMissing(split)]);
    const before = kept.get(key);
    const allowed = before?.split.groups?.[before.index];
    const groups = split.groups?.map((group) => group.filter((name) => !allowed || allowed.includes(name)));
    kept.set(key, { split: { ...split, groups }, index });
  }
  return [...kept.values()].map(({ split, index }) => conditionText(tree, split, index));
}

const turned = signal({ at: /** @type {TreeNode | null} */ (null), offset: 0 });
const offset = computed(() => (turned.value.at === subject.value ? turned.value.offset : 0));

const listed = resource(
  () =>
    fit.value && subject.value && { tree: fit.value.spec, node: subject.value.id, offset: offset.value, limit: PAGE },
  async (question, signal) => ({
    ...question,
    tree: /** @type {Fit} */ (fit.peek()).tree,
    page: await post("api/explanations/rows", question, { signal }),
  }),
  { delay: 20 },
);

/** @param {RowPage["target"]} column @param {number} row */
function cellText({ kind, values }, row) {
  const value = values[row];
  if (value === null) return html`<i class="muted">${t({ en: "missing", zh: "缺失" })}</i>`;
  if (typeof value === "string") return value;
  return kind === "date" ? date(value) : exact(value);
}

/** @param {Tree} tree @param {TreeNode} node @param {RowPage} page */
function rowTable(tree, { split }, { numbers, weights, branches, target, features }) {
  const weighted = weights.some((weight) => weight !== 1);
  const align = (/** @type {RowPage["target"]} */ { kind }) => (kind === "numeric" ? "number" : "");
  /** @param {number | null} branch */
  const goesTo = (branch) =>
    split && branch !== null ? branchText(tree, split, branch) : t({ en: "shared", zh: "按权重分配" });
  return html`<div class="scroll-x" tabindex="0" role="group" aria-label=${t({ en: "Rows", zh: "样本" })}>
    <table class="table why-rows">
      <thead><tr>
        <th scope="col" class="number">${t({ en: "row", zh: "行" })}</th>
        ${weighted ? html`<th scope="col" class="number">${t({ en: "weight", zh: "权重" })}</th>` : nothing}
        <th scope="col">${target.name}</th>
        ${split ? html`<th scope="col">${t({ en: "goes to", zh: "去向" })}</th>` : nothing}
        ${features.map((column) => html`<th scope="col" class=${align(column)}>${column.name}</th>`)}
      </tr></thead>
      <tbody>
        ${numbers.map(
          (number, row) => html`<tr>
            <th scope="row" class="number muted">${number}</th>
            ${weighted ? html`<td class="number">${weightText(weights[row])}</td>` : nothing}
            <td>${swatch(paletteOf(tree).of(target.values[row] ?? 0))}${cellText(target, row)}</td>
            ${split ? html`<td title=${goesTo(branches[row])}>${goesTo(branches[row])}</td>` : nothing}
            ${features.map((column) => html`<td class=${align(column)}>${cellText(column, row)}</td>`)}
          </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** @param {number} from @param {RowPage} page @param {number} allFeatures */
function footer(from, { total, features }, allFeatures) {
  const turn = (/** @type {number} */ offset) => {
    turned.value = { at: subject.peek(), offset };
  };
  const cut =
    features.length < allFeatures &&
    t({
      en: `${features.length} of ${allFeatures} features`,
      zh: `显示 ${allFeatures} 个特征中的 ${features.length} 个`,
    });
  return html`<div class="why-line"><span class="hint">${cut || ""}</span>${pager(from, PAGE, total, turn)}</div>`;
}

export const ruleAndRows = view(() => {
  if (!listed.latest.value) return html`<p class="hint">${listed.error.value ?? "…"}</p>`;
  const { tree, node, offset: from, page } = listed.latest.value;
  const conditions = ruleOf(tree, node).map(
    (condition, i) =>
      html`<span class="muted">${i ? t({ en: "and", zh: "且" }) : t({ en: "If", zh: "若" })}</span> <b>${condition}</b> `,
  );
  return html`<p class="why-rule">${node ? conditions : t({ en: "The root holds every training row.", zh: "根结点包含全部训练样本。" })}</p>
    ${page.total ? [rowTable(tree, tree.nodes[node], page), footer(from, page, tree.features.length)] : nothing}`;
});
