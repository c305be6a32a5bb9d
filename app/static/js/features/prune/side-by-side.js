// What each pruning method makes of the present tree.

import { html, nothing } from "lit";
import { batch } from "signals";
import { post } from "../../api.js";
import { view } from "../../lib/component.js";
import { errorNote } from "../../lib/controls.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { errorName, errorText } from "../../model/describe.js";
import { count, number, rows } from "../../model/format.js";
import { alpha, fit, setMode, step } from "../../state.js";
import { METHODS } from "./methods.js";
import { chooseMethod, folds, settings, tunedAlpha, validationProgress } from "./state.js";
import { holdOut, secondFileButton } from "./validation-controls.js";

/** @typedef {PostAnswer<"/api/pruning-methods">["methods"][number]} Outcome */

/** @type {Record<string, Words>} */
const NAMES = {
  none: { en: "Not pruned", zh: "不剪枝" },
  cv_minimum: { en: "CCP, cross-validated minimum", zh: "CCP，交叉验证误差最小" },
  cv_one_se: { en: "CCP, 1-SE rule", zh: "CCP，1-SE 规则" },
  held_out_minimum: { en: "CCP, best on the held-out rows", zh: "CCP，留出集上最优" },
  ...Object.fromEntries(Object.entries(METHODS).map(([method, { name }]) => [method, name])),
};

const outcomes = resource(
  () => fit.value && { tree: fit.value.spec, folds: folds.value, settings: settings.value },
  (body, signal) => {
    const onProgress = (/** @type {number | null} */ done) => {
      validationProgress.value = done;
    };
    onProgress(null);
    return post("api/pruning-methods", body, { signal, onProgress });
  },
);

/** @param {Outcome} outcome */
function show({ method, alpha: chosen }) {
  batch(() => {
    if (method === "none") {
      step.value = "all";
      return setMode("grow");
    }
    alpha.value = chosen ?? alpha.peek();
    tunedAlpha.value = method === "held_out_minimum" ? alpha.peek() : null;
    chooseMethod(chosen === undefined ? /** @type {import("./methods.js").Method} */ (method) : "alpha", "all");
  });
}

/** @param {Tree} tree @param {Outcome} outcome @param {() => void} close */
function row(tree, outcome, close) {
  const { method, leaves, training_error, held_out_error, selection_error } = outcome;
  const choose = () => {
    close();
    show(outcome);
  };
  const tested =
    held_out_error === undefined
      ? html`<span class="muted">${t({ en: "not a test", zh: "不是测试" })}*<br />(${errorText(tree, selection_error ?? NaN)})</span>`
      : errorText(tree, held_out_error);
  return html`<tr class="clickable" @click=${choose}>
    <th scope="row"><button class="row-name">${t(NAMES[method])}</button></th>
    <td class="number muted">${outcome.alpha === undefined ? nothing : number(outcome.alpha)}</td>
    <td class="number">${count(leaves)}</td>
    <td class="number">${errorText(tree, training_error)}</td>
    ${tree.test_rows ? html`<td class="number">${tested}</td>` : nothing}
  </tr>`;
}

/** @param {Tree} tree */
const footnote = (tree) =>
  tree.test_rows
    ? html`<p class="hint">${t({
        en: `* This method chose its cuts on the held-out rows (${rows(tree.test_rows)}), so its error on them flatters it and cannot be set against the others.`,
        zh: `* 此方法正是用留出集（${rows(tree.test_rows)}）来决定剪枝的，它在这些行上的误差偏乐观，不能与其他方法相比。`,
      })}</p>`
    : html`<p class="hint">${t({
        en: "Training error always favours the largest tree. Test on other rows to rank the methods, and to add reduced-error pruning.",
        zh: "训练误差总是偏向最大的树。用另外的样本测试，才能比较各方法，并加入降低错误剪枝。",
      })}</p>
      <div class="cluster">
        <button @click=${() => holdOut(0.3)}>${t({ en: "Hold out 30% of the rows", zh: "留出 30% 的行" })}</button>${secondFileButton()}
      </div>`;

/** @param {() => void} close */
export const sideBySide = (close) =>
  view(() => {
    const [tree, answer, error] = [fit.value?.tree, outcomes.value.value, outcomes.error.value];
    if (error) return errorNote(error);
    if (!tree || !answer) {
      return html`<label class="empty validating">${t({ en: "Pruning by every method…", zh: "正在用各种方法剪枝…" })}
        <progress value=${validationProgress.value ?? 0}></progress></label>`;
    }
    const columns = [
      { en: "α", zh: "α" },
      { en: "Leaves", zh: "叶结点数" },
      { en: `Training ${errorName(tree).en}`, zh: `训练${errorName(tree).zh}` },
      ...(tree.test_rows ? [{ en: "Held-out", zh: "留出集" }] : []),
    ];
    return html`<div class="scroll-x"><table class="table methods">
        <thead><tr><th scope="col">${t({ en: "Method", zh: "方法" })}</th>${columns.map((name) => html`<th scope="col" class="number">${t(name)}</th>`)}</tr></thead>
        <tbody>${answer.methods.map((outcome) => row(tree, outcome, close))}</tbody>
      </table></div>
      ${footnote(tree)}
      <p class="hint">${t({
        en: "Each method uses its present settings. Choose a row to see its tree.",
        zh: "各方法使用其当前设置。点击一行即可查看对应的树。",
      })}</p>`;
  });
