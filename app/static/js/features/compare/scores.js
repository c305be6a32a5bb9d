// Both finished trees' sizes and errors, and the unseen rows on which they differ.

import { html, nothing } from "lit";
import { swatch } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { paletteOf } from "../../model/colour.js";
import { errorName, errorText, predictionText } from "../../model/describe.js";
import { count, number } from "../../model/format.js";
import { standIn } from "./requests.js";
import { names, scores, trees } from "./sides.js";

/** @typedef {PostAnswer<"/api/comparisons">} Comparison */

const sideHeads = (/** @type {string} */ kind) =>
  names.value.map((name) => html`<th class="clip ${kind}" title=${name}>${name}</th>`);

/** @param {Tree} tree @param {Comparison} comparison */
function standings(tree, { sides, folds }) {
  const error = (/** @type {number} */ value) => errorText(tree, value);
  /** @param {Words} label @param {"leaves" | "depth" | "training_error" | "error" | "se"} name @param {(value: number) => string} text */
  const row = (
    label,
    name,
    text,
  ) => html`<tr data-score=${name} class=${name === "error" ? "best" : name === "se" ? "muted" : ""}>
    <th scope="row">${t(label)}</th>${sides.map((side) => html`<td class="number">${text(side[name])}</td>`)}
  </tr>`;
  const measure = errorName(tree);
  const unseen = folds
    ? { en: `${folds}-fold CV ${measure.en}`, zh: `${folds} 折交叉验证${measure.zh}` }
    : { en: `Held-out ${measure.en}`, zh: `留出集${measure.zh}` };
  const flattered = folds && sides.some(({ alpha }) => alpha !== null);
  return html`<table class="table standings">
      <thead><tr><td></td>${sideHeads("number")}</tr></thead>
      <tbody>
        ${row({ en: "Leaves", zh: "叶结点数" }, "leaves", count)} ${row({ en: "Depth", zh: "深度" }, "depth", count)}
        ${row({ en: `Training ${measure.en}`, zh: `训练${measure.zh}` }, "training_error", error)}
        ${row(unseen, "error", error)} ${row({ en: "its standard error", zh: "标准误" }, "se", (se) => `± ${error(se)}`)}
      </tbody>
    </table>
    ${flattered ? html`<p class="hint">${t({ en: "α was chosen on these folds, which flatters a pruned tree a little.", zh: "α 是在这些折上选出的，因此剪枝树的误差略显乐观。" })}</p>` : nothing}`;
}

/** @param {Tree} tree @param {Comparison} comparison */
function differences(tree, { differences: listed, differing_rows: differing, tested_rows: tested, folds, mean_gap }) {
  const [some, all, gap] = [count(differing), count(tested), number(mean_gap ?? 0)];
  const apart = mean_gap
    ? { en: `They differ by ${gap} on average`, zh: `二者的预测平均相差 ${gap}` }
    : { en: `They differ on ${some} of ${all} rows`, zh: `${all} 行中有 ${some} 行预测不同` };
  const title = differing ? apart : { en: `They agree on all ${all} rows`, zh: `全部 ${all} 行的预测都相同` };
  const how = folds
    ? { en: "Each row is predicted without its own fold.", zh: "每一行都由训练时没见过它的树来预测。" }
    : { en: "These are the held-out rows.", zh: "这些是未参与训练的留出样本。" };
  const classes = tree.task !== "regression";
  const which = classes ? { en: "the first", zh: "前" } : { en: "the widest", zh: "差距最大的" };
  const part =
    differing > listed.length
      ? t({ en: ` Listed: ${which.en} ${listed.length}.`, zh: `下表列出${which.zh} ${listed.length} 行。` })
      : "";
  /** @param {string | number} value @param {string | number} actual */
  function cell(value, actual) {
    const text = predictionText(tree, value);
    const colour = classes && tree.classes.includes(text) ? swatch(paletteOf(tree).of(value)) : nothing;
    return html`<td class="clip ${classes ? "" : "number"}" title=${text}>${colour}${classes && value !== actual ? html`<s>${text}</s>` : text}</td>`;
  }
  const kind = classes ? "" : "number";
  return html`<header><h2>${t(title)}</h2></header>
    <p class="hint">${t(how)}${part}</p>
    ${
      differing
        ? html`<div class="differences" tabindex="0"><table class="table">
          <thead><tr><th>${t({ en: "Row", zh: "行" })}</th><th class=${kind}>${t({ en: "Actual", zh: "实际" })}</th>${sideHeads(kind)}</tr></thead>
          <tbody>
            ${listed.map(
              ({ row, actual, predictions }) =>
                html`<tr><th scope="row">${row}</th>${[actual, ...predictions].map((value) => cell(value, actual))}</tr>`,
            )}
          </tbody>
        </table></div>`
        : nothing
    }`;
}

export function scoreCard() {
  const [tree, comparison] = [trees[0].fit.value?.tree, scores.value.value];
  const refused = trees.some(({ answer }) => answer.error.value);
  return html`<header><h2>${t({ en: "The finished trees", zh: "最终的两棵树" })}</h2></header>
    ${tree && comparison ? [standings(tree, comparison), differences(tree, comparison)] : refused ? nothing : standIn(scores)}`;
}
