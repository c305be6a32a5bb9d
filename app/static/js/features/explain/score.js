// The strip that scores the user's tree against the greedy one.
import { html, nothing } from "lit";
import { post } from "../../api.js";
import { view } from "../../lib/component.js";
import { icon } from "../../lib/icons.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { errorName, errorText } from "../../model/describe.js";
import { leaves } from "../../model/format.js";
import { fit } from "../../state.js";
import { undoAll, undoLast } from "./takeover.js";

/** @typedef {PostAnswer<"/api/explanations/greedy">} Contest */

const contest = resource(
  () => (fit.value?.spec.forced?.length ? { tree: fit.value.spec } : null),
  (body, signal) => post("api/explanations/greedy", body, { signal }),
);

/** @param {Tree} tree @param {Contest["yours"]} standing */
function standingText(tree, { leaves: size, training_error, test_error }) {
  const [n, training] = [leaves(size), errorText(tree, training_error)];
  const test = test_error === null ? "" : errorText(tree, test_error);
  return t({
    en: `${n}, training ${errorName(tree).en} ${training}${test && `, held-out ${test}`}`,
    zh: `${n}，训练${errorName(tree).zh} ${training}${test && `，留出集 ${test}`}`,
  });
}

/** @param {Tree} tree @param {Contest} contest @returns {Words} */
function outcome(tree, { yours, greedy, greedy_cut_short: short }) {
  /** @param {Contest["yours"]} other below 0 where yours errs less */
  const against = ({ training_error: error }) =>
    Math.abs(yours.training_error - error) <= 1e-9 * error ? 0 : yours.training_error - error;
  const [error, size] = [against(greedy), yours.leaves - greedy.leaves];
  if (!error && !size) return { en: "A draw.", zh: "不相上下。" };
  if (error <= 0 && size <= 0) return { en: "You win: greedy is not optimal.", zh: "你赢了：贪心并非最优。" };
  if (error >= 0 && size >= 0) return { en: "Greedy wins.", zh: "贪心算法更好。" };
  if (!short) return { en: "Fewer errors, for more leaves.", zh: "误差更小，但叶结点更多。" };
  const [n, its] = [leaves(short.leaves), errorText(tree, short.training_error)];
  return against(short) < 0
    ? {
        en: `You win for the size: at ${n}, greedy errs ${its}.`,
        zh: `同等规模下你赢了：贪心树在 ${n}时误差为 ${its}。`,
      }
    : { en: `At ${n}, greedy errs ${its}.`, zh: `贪心树在 ${n}时误差为 ${its}。` };
}

export const score = view(() => {
  if (!fit.value) return nothing;
  const { tree, spec } = fit.value;
  const scores = contest.latest.value;
  return html`<div class="banner why-score-strip">
    <div class="cluster ${contest.loading.value ? "stale" : ""}" role="status">
      ${
        scores
          ? html`<span data-tree="yours"><b>${t({ en: "Your full tree", zh: "你的完整树" })}</b> ${standingText(tree, scores.yours)}</span>
            <span data-tree="greedy"><b>${t({ en: "Greedy", zh: "贪心树" })}</b> ${standingText(tree, scores.greedy)}</span>
            <span class="badge strong">${t(outcome(tree, scores))}</span>`
          : (contest.error.value ?? t({ en: "Scoring your tree…", zh: "正在为你的树评分…" }))
      }
    </div>
    <button class="small" @click=${undoLast}>${icon("undo")}${t({ en: "Undo last", zh: "撤销上一个" })}</button>
    ${
      (spec.forced?.length ?? 0) > 1
        ? html`<button class="small quiet" @click=${undoAll}>${t({ en: "Undo all", zh: "全部撤销" })}</button>`
        : nothing
    }
  </div>`;
});
