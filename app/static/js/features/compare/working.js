// Each tree's arithmetic at the first node where the two disagree.
import { html, nothing } from "lit";
import { computed } from "signals";
import { post } from "../../api.js";
import { view } from "../../lib/component.js";
import { openDialog } from "../../lib/dialog.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { decimal, number } from "../../model/format.js";
import { arithmetic, summary } from "../explain/arithmetic.js";
import { scoreName, testText } from "../explain/figures.js";
import { headline } from "../explain/reasons.js";
import { names, scores, trees, walk } from "./sides.js";
import { deed } from "./wording.js";

/** @typedef {PostAnswer<"/api/explanations">} Explanation */

export const dispute = computed(() => walk.value?.places[walk.value.disagreement]);

/** Each side's own node, scored also on the split that the other side made. */
const explanations = [0, 1].map((side) =>
  resource(
    () => {
      const [fit, place, other] = [trees[side].fit.value, dispute.value, walk.value?.subtrees[1 - side]];
      if (!fit || !place || !other) return null;
      const rival = other.open[place[1 - side]] ? other.tree.nodes[place[1 - side]].split : undefined;
      // Groups of categories may be of a kind that this side never makes, so its own best grouping stands in.
      return {
        tree: fit.spec,
        node: place[side],
        split: rival && { feature: rival.feature, threshold: rival.threshold },
      };
    },
    (body, signal) => post("api/explanations", body, { signal }),
  ),
);

/** Why a split that scores higher was passed over. @param {Tree} tree @param {number} node @param {NonNullable<Explanation["shown"]>} rival @returns {Words} */
function nonScoreReason(tree, node, { allowed, best }) {
  if (tree.nodes[node].forced) return { en: "you chose this split", zh: "这次划分是你指定的" };
  if (!allowed) return { en: "it leaves a branch too small", zh: "它会使某个分支的样本过少" };
  return tree.options.criterion === "gain_ratio" && !best
    ? {
        en: "a feature's threshold is chosen by gain, and only features are ranked by ratio",
        zh: "阈值按信息增益选取，增益比只用于比较特征",
      }
    : { en: "these options keep that feature out here", zh: "当前选项不允许在这里使用该特征" };
}

/** How the other side's split fares by this side's measure. @param {Tree} tree @param {Explanation} answer */
function aboutRival(tree, { node, made, shown, ranking }) {
  if (!made || !shown || testText(tree, shown.test) === testText(tree, made.test)) return "";
  const [test, measure, score] = [testText(tree, shown.test), scoreName(tree), decimal(shown.score)];
  const verdict = ranking.find(({ feature }) => feature === shown.test.feature)?.verdict;
  if (verdict === "below_average" && shown.score >= made.score) {
    return t({
      en: `“${test}” has a ${measure} of ${score}, but its gain is below the average, so it may not compete.`,
      zh: `“${test}”的${measure}为 ${score}，但增益低于平均值，不能参选。`,
    });
  }
  if (shown.shortfall === 0 && decimal(made.score) === score) {
    return t({ en: `“${test}” ties at ${score}.`, zh: `“${test}”同为 ${score}，二者并列。` });
  }
  if (shown.score < made.score) {
    const gap = number(made.score - shown.score, 2);
    return decimal(made.score) === score
      ? t({ en: `The ${measure} of “${test}” is lower by ${gap}.`, zh: `“${test}”的${measure}比它低 ${gap}。` })
      : t({ en: `“${test}” has a ${measure} of only ${score}.`, zh: `“${test}”的${measure}只有 ${score}。` });
  }
  const why = nonScoreReason(tree, node, shown);
  return t({
    en: `“${test}” has a ${measure} of ${score}, but ${why.en}.`,
    zh: `“${test}”的${measure}为 ${score}，但${why.zh}。`,
  });
}

/** @param {number} side */
function sideOfDispute(side) {
  const [subtree, id, answer] = [walk.value?.subtrees[side], dispute.value?.[side], explanations[side].value.value];
  return subtree && id !== undefined && answer ? { subtree, tree: subtree.tree, id, answer } : null;
}

const bothInFull = view(
  () => html`<div class="both-workings">
    ${[0, 1].map((side) => {
      const found = sideOfDispute(side);
      const working = found && (found.answer.made ?? found.answer.best);
      return html`<section class="stack">
        <h3>${names.value[side]} ${found && deed(found.subtree, found.id)}</h3>
        ${found && working ? arithmetic(found.tree, working) : nothing}
      </section>`;
    })}
  </div>`,
);

const showInFull = () =>
  openDialog({ title: { en: "Both sets of arithmetic", zh: "两边的计算过程" }, kind: "wide", mount: bothInFull });

/** @param {number} side */
export function working(side) {
  if (walk.value && !dispute.value) return nothing;
  const found = sideOfDispute(side);
  if (!found) return html`<p class="muted">${explanations[side].error.value}</p>`;
  const { subtree, tree, id, answer } = found;
  const { alpha } = tree.nodes[id];
  const chosen = number(scores.value.value?.sides[side].alpha ?? 0);
  const remark = subtree.open[id]
    ? aboutRival(tree, answer)
    : alpha === undefined
      ? headline(tree, answer).why
      : t({
          en: `This split is cut from α = ${number(alpha)} on, and cross-validation chose α = ${chosen}.`,
          zh: `α ≥ ${number(alpha)} 时这次划分被剪去，而交叉验证选出的 α = ${chosen}。`,
        });
  const figures = answer.made ?? answer.best;
  return html`<header>
      <h3 class="clip" title=${deed(subtree, id)}>${t({ en: "At the disagreement it ", zh: "在分歧处，它" })}${deed(subtree, id)}</h3>
      ${figures ? html`<button class="small quiet" @click=${showInFull}>${t({ en: "In full", zh: "完整计算" })}</button>` : nothing}
    </header>
    ${figures ? summary(tree, figures) : nothing}
    <p class="hint">${remark}</p>`;
}
