// What a forest buys: one member beside the vote of all so far, over the error as trees are added.

import { range } from "d3";
import { html, nothing } from "lit";
import { computed } from "signals";
import { all, host, view } from "../../lib/component.js";
import { dropdown, segmented } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { errorName, errorText } from "../../model/describe.js";
import { leaves, rows } from "../../model/format.js";
import { withKeys } from "../../panels/keyboard.js";
import { playerButtons } from "../../panels/player-buttons.js";
import { createPlayer } from "../../player.js";
import { FIRST_SPEC, openSpec } from "../../state.js";
import { ballotBox, cellsOf } from "./cells.js";
import { drawAgain, onlyTheseFeatures } from "./controls.js";
import { errorChart } from "./error-chart.js";
import { predictionPlot } from "./plots.js";
import { forestErrors, forestPictures, slowAnswer, standIn } from "./requests.js";
import { base, FOREST_SIZE, method, openMember, perNode, treeCount } from "./state.js";

const FOLDS = 10;
const METHODS = { bagging: { en: "Bagging", zh: "Bagging" }, forest: { en: "Random forest", zh: "随机森林" } };

const nFeatures = computed(() => base.value?.tree.features.length ?? 1);
const drawn = computed(() =>
  Math.max(1, Math.min(nFeatures.value - 1, perNode.value || Math.floor(Math.sqrt(nFeatures.value)))),
);
/** With one feature there is nothing to draw from. */
const isForest = computed(() => method.value === "forest" && nFeatures.value > 1);

const pictures = forestPictures(() => (isForest.value ? drawn.value : "all"));
/** The lines to compare with wait for the pictures. */
const bagging = forestErrors(() => (isForest.value && pictures.latest.value ? "all" : null));
const single = slowAnswer(
  "api/cross-validation",
  () => {
    const fit = pictures.latest.value && base.value;
    return fit && fit.tree.rows > 1 ? { tree: fit.spec, folds: Math.min(FOLDS, fit.tree.rows) } : null;
  },
  { en: "Cross-validating one tree…", zh: "正在对单棵树做交叉验证…" },
);

const member = computed(() => pictures.value.value?.members[treeCount.value - 1]);
const alone = computed(() => {
  const [grid, runs] = [pictures.value.value?.grid, member.value?.runs];
  if (!grid || !runs) return null;
  const support = runs.support ? cellsOf(grid, { ...runs, values: runs.support }) : undefined;
  return { cells: cellsOf(grid, runs), support };
});
const box = computed(
  () => pictures.value.value && ballotBox(pictures.value.value, base.value?.tree.classes.length ?? 0),
);
const together = computed(() => box.value?.(treeCount.value) ?? null);

const player = createPlayer({
  frame: computed(() => treeCount.value - 1),
  last: () => FOREST_SIZE - 1,
  goTo(frame) {
    treeCount.value = Math.max(1, Math.min(FOREST_SIZE, frame + 1));
  },
});

const oneTreeError = computed(() => single.value.value?.path[0].error);

const lines = computed(() => {
  const [own, rival, path] = [pictures.value.value?.forest, bagging.value.value, single.value.value?.path];
  if (!own) return [];
  const outOfBag = (/** @type {Words} */ name) =>
    t({ en: `${name.en.toLowerCase()}, out of bag`, zh: `${name.zh}（袋外）` });
  const level = (/** @type {number} */ error) => own.oob_errors.map(() => error);
  const errors = path?.map(({ error }) => error) ?? [];
  const pruned = errors.reduce((least, error) => Math.min(least, error), Number.POSITIVE_INFINITY);
  return [
    { kind: "own", label: outOfBag(METHODS[isForest.value ? "forest" : "bagging"]), y: own.oob_errors },
    rival && { kind: "cost", label: outOfBag(METHODS.bagging), y: rival.oob_errors },
    path && {
      kind: "dashed",
      label: t({ en: "one tree, cross-validated", zh: "单棵树（交叉验证）" }),
      y: level(errors[0]),
    },
    pruned < errors[0] && {
      kind: "dotted",
      label: t({ en: "one tree at its best alpha", zh: "最佳 α 下的单棵树" }),
      y: level(pruned),
    },
  ].filter((line) => typeof line === "object" && line !== null);
});

function sentence() {
  const [tree, size, forest] = [base.value?.tree, treeCount.value, pictures.value.value?.forest];
  const error = forest?.oob_errors[size - 1];
  if (!tree || error === undefined) return "";
  if (error === null) {
    return t({
      en: `No tree so far has left out any of the ${rows(tree.rows)}, so none can be tested.`,
      zh: `到目前为止，${rows(tree.rows)}中没有哪一行被留在袋外，因此无法检验。`,
    });
  }
  const own = errorText(tree, error);
  const measure = errorName(tree);
  if (size === 1) {
    return t({
      en: `One tree, grown on rows drawn with replacement. On the rows that it never saw, its ${measure.en} is ${own}.`,
      zh: `一棵用有放回抽样的样本生成的树。在它没见过的样本上，${measure.zh}为 ${own}。`,
    });
  }
  const one = oneTreeError.value === undefined ? "" : errorText(tree, oneTreeError.value);
  return t({
    en: `With ${size} trees, and each row judged only by those that never saw it, the ${measure.en} is ${own}${one && `, against ${one} for one tree`}.`,
    zh: `${size} 棵树，每一行只由没见过它的树来预测，${measure.zh}为 ${own}${one && `；单棵树为 ${one}`}。`,
  });
}

const memberHead = view(() => {
  const number = treeCount.value;
  const open = () => openMember(number, isForest.value ? drawn.value : undefined);
  const pale = member.value?.runs.support?.some((share) => share < 1);
  const why = pictures.value.value?.grid.others
    ? { en: "paler where other features decide", zh: "越依赖其他特征，颜色越浅" }
    : { en: "paler where a leaf is mixed", zh: "叶结点越不纯，颜色越浅" };
  return html`<h2>${t({ en: `Tree ${number} alone`, zh: `单看第 ${number} 棵树` })}</h2>
    <span class="muted">${member.value && leaves(member.value.leaves)}</span>
    ${pale ? html`<span class="muted">${t(why)}</span>` : nothing}
    <button class="small" @click=${open}>${t({ en: "Open this tree", zh: "打开这棵树" })}</button>`;
});

/** One tree already does well on the first sample, so a forest has little to show there. */
const harderData = () =>
  html`<button class="small" @click=${() => openSpec({ dataset: "moons-200-0.3" })}>
    ${t({ en: "Try noisier data", zh: "换一组噪声更大的数据" })}
  </button>`;

const voteHead = view(() => {
  const size = treeCount.value;
  if (base.value?.tree.task === "regression") {
    return html`<h2>${t({ en: `The mean of ${size} ${size > 1 ? "trees" : "tree"}`, zh: `${size} 棵树的平均` })}</h2>`;
  }
  return html`<h2>${t({ en: `The vote of ${size} ${size > 1 ? "trees" : "tree"}`, zh: `${size} 棵树投票` })}</h2>
    <span class="muted">${t({ en: "paler where the vote is close", zh: "票数越接近，颜色越浅" })}</span>
    ${base.value?.spec.dataset === FIRST_SPEC.dataset ? harderData() : nothing}`;
});

const [memberPlot, votePlot] = [alone, together].map((prediction) => predictionPlot(pictures.value, prediction));
const [buttons, said, waiting] = [() => playerButtons(player), sentence, () => standIn(pictures)].map(view);
const chart = errorChart({ lines, count: treeCount, seek: (count) => player.seek(count - 1) });

const layout = view(
  () => html`<div class="compare-panes">
      <section class="pane"><header ${host(memberHead)}></header><div class="scatter-room" ${host(memberPlot)}></div></section>
      <section class="pane"><header ${host(voteHead)}></header><div class="scatter-room" ${host(votePlot)}></div></section>
      <div class="part" ${host(waiting)}></div>
    </div>
    <div class="compare-foot">
      <div class="player" ${host(buttons)}></div>
      <p class="sentence" aria-live="polite" aria-atomic="true" ${host(said)}></p>
      <div class="timeline forest-errors" ${host(chart)}></div>
    </div>`,
);

/** @param {Fit} fit */
function controls(fit) {
  const methods = /** @type {const} */ (["bagging", "forest"]).map((value) => ({
    value,
    label: t(METHODS[value]),
    disabled: value === "forest" && nFeatures.value < 2,
  }));
  const counts = range(1, nFeatures.value).map((value) => ({
    value,
    label: t({
      en: `${value} of ${nFeatures.value} features at each node`,
      zh: `每个结点抽取 ${value} / ${nFeatures.value} 个特征`,
    }),
  }));
  const setCount = (/** @type {number} */ value) => {
    perNode.value = value;
  };
  return html`${segmented({ en: "Method", zh: "方法" }, methods, isForest.value ? "forest" : "bagging", (value) => {
    method.value = value;
  })}
    ${isForest.value ? dropdown({ en: "Features at each node", zh: "每个结点的特征数" }, counts, drawn.value, setCount) : nothing}
    ${drawAgain()}${onlyTheseFeatures(fit)}`;
}

export const forest = {
  title: { en: "Forest", zh: "森林" },
  controls,
  /** @type {Component} */
  mount: (element) => all(withKeys(player), layout(element)),
};
