// The errors and the feature importance of the tree on screen.

import { html, nothing } from "lit";
import { computed } from "signals";
import { host, sizeOf, view } from "../../lib/component.js";
import { errorNote, iconButton, segmented } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { t } from "../../lib/text.js";
import { field, oneOf } from "../../lib/url.js";
import { paletteOf } from "../../model/colour.js";
import { impurityName } from "../../model/describe.js";
import { count, percent, rows } from "../../model/format.js";
import { tree } from "../../state.js";
import { confusionTable, fitPlot, scoreText } from "./score-views.js";
import { evaluation, heldOutChoseCuts } from "./state.js";
import { bar } from "./verdict-views.js";

const MOST_FEATURES = 40;
/** The confusion matrix of more classes than this can be opened larger. */
const FIT_THE_PANEL = 6;

const scoredOn = field("scored", "held_out", oneOf("training", "held_out"));
const answer = computed(() => evaluation.recent.value?.answer);
const score = computed(() => (scoredOn.value === "held_out" && answer.value?.held_out) || answer.value?.training);

/** @param {() => unknown} content */
const onceEvaluated = (content) =>
  view(() => {
    if (evaluation.error.value) return errorNote(evaluation.error.value);
    if (!answer.value) return html`<p class="empty">${t({ en: "Scoring the tree…", zh: "正在评估这棵树…" })}</p>`;
    return html`<div class="tree-scores ${evaluation.loading.value ? "stale" : ""}">${content()}</div>`;
  });

/** @type {Component} */
function plot(element) {
  const size = sizeOf(element);
  return view(() =>
    score.value && tree.value && size.value.width
      ? fitPlot(score.value, size.value, paletteOf(tree.value).of)
      : nothing,
  )(element);
}

function rowsSwitch() {
  const training = { value: "training", label: t({ en: "Training", zh: "训练集" }) };
  if (!answer.value?.held_out)
    return html`<span class="hint">${t({ en: "On the training rows", zh: "在训练集上" })}</span>`;
  const label = t(heldOutChoseCuts.value ? { en: "Pruning", zh: "剪枝集" } : { en: "Held-out", zh: "留出集" });
  return segmented(
    { en: "Rows to score", zh: "评估所用的行" },
    [training, { value: "held_out", label }],
    scoredOn.value,
    (value) => {
      scoredOn.value = value;
    },
  );
}

/** @param {import("./score-views.js").Score} shown @returns {Words | undefined} */
function caveat(shown) {
  if (shown === answer.value?.held_out && heldOutChoseCuts.value) {
    return {
      en: "These rows chose the cuts, so they are no test of them.",
      zh: "剪枝正是由这些行决定的，所以这不是测试。",
    };
  }
  if (shown.actual && shown.actual.length < shown.rows) {
    const drawn = count(shown.actual.length);
    return { en: `${drawn} of ${rows(shown.rows)} are drawn.`, zh: `图中画出 ${rows(shown.rows)}中的 ${drawn} 行。` };
  }
  if (shown === answer.value?.training && tree.value?.nodes.some((node) => !Number.isInteger(node.samples))) {
    return {
      en: "A shared row gets one prediction here. The timeline counts its parts leaf by leaf.",
      zh: "按权重分配的行在这里只有一个预测；时间轴则按各叶结点分别计数。",
    };
  }
}

const wholeMatrix = view(() => (score.value ? confusionTable(score.value) : nothing));
const enlarge = () =>
  openDialog({ title: { en: "Confusion matrix", zh: "混淆矩阵" }, kind: "wide", mount: wholeMatrix });

export const errorsPanel = onceEvaluated(() => {
  const shown = score.value;
  if (!shown) return nothing;
  const note = caveat(shown);
  return html`<div class="cluster spread">${rowsSwitch()}<span class="score">${scoreText(shown)}</span>
      ${(shown.classes?.length ?? 0) > FIT_THE_PANEL ? iconButton("fit", { en: "Enlarge the matrix", zh: "放大矩阵" }, enlarge) : nothing}</div>
    ${shown.classes ? confusionTable(shown) : html`<div class="fit-room" ${host(plot)}></div>`}
    ${note ? html`<p class="hint">${t(note)}</p>` : nothing}`;
});

export const importancePanel = onceEvaluated(() => {
  const features = answer.value?.importance ?? [];
  if (!features[0]?.share || !tree.value) {
    return html`<p class="empty">${t({
      en: "A feature gains importance when a split on it lowers the impurity. None has yet.",
      zh: "用某个特征划分并降低了不纯度，它才有重要性。目前还没有。",
    })}</p>`;
  }
  const [name, more] = [impurityName(tree.value), features.length - MOST_FEATURES];
  return html`<p class="hint">${t({ en: `Each feature’s share of the fall in ${name}, in this tree.`, zh: `在当前这棵树中，各特征在${name}总下降量中所占的比例。` })}</p>
    <div class="score-bars importance">
      ${features.slice(0, MOST_FEATURES).map(({ feature, share }) => bar(feature, share / features[0].share, percent(share), share > 0))}
    </div>
    ${more > 0 ? html`<p class="hint">${t({ en: `and ${count(more)} more`, zh: `另有 ${count(more)} 个特征` })}</p>` : nothing}`;
});
