// Many trees from resamples of the same rows: small pictures, the contest for the root, and all their boundaries.
import { extent, scaleLinear } from "d3";
import { html, nothing, svg } from "lit";
import { computed, signal } from "signals";
import { host, styles, view } from "../../lib/component.js";
import { t } from "../../lib/text.js";
import { branchText, predictionText, splitsOnMissing, thresholdText } from "../../model/describe.js";
import { count, leaves } from "../../model/format.js";
import { drawAgain, onlyTheseFeatures } from "./controls.js";
import { overlayPlot } from "./plots.js";
import { forestPictures, standIn } from "./requests.js";
import { sketch } from "./sketch.js";
import { base, FOREST_SIZE, openMember } from "./state.js";

/** @typedef {NonNullable<TreeNode["split"]>} Split */

const [SKETCHES, MOST_LEVELS] = [20, 4];
const MOST_CONTENDERS = 5;

const pictures = forestPictures(() => "all");
/** The index of the member under the pointer. */
const pointed = signal(/** @type {number | null} */ (null));

/** Each feature that some root asks about, with those roots' splits: the most frequent first. */
const contenders = computed(() => {
  const roots = pictures.value.value?.members.flatMap(({ top }) => top[0].split ?? []) ?? [];
  return [...Map.groupBy(roots, ({ feature }) => feature)].sort((a, b) => b[1].length - a[1].length);
});

function gallery() {
  const [tree, members] = [base.value?.tree, pictures.value.value?.members];
  if (!tree || !members) return nothing;
  const point = (/** @type {number | null} */ index) => () => {
    pointed.value = index;
  };
  const sketched = members.slice(0, SKETCHES);
  const levels = Math.min(MOST_LEVELS, Math.max(1, ...sketched.map(({ depth }) => depth)));
  return sketched.map(({ top, leaves: size }, index) => {
    const { split } = top[0];
    const plain = split && !split.groups && !splitsOnMissing(split);
    const name = split?.feature ?? t({ en: "no split", zh: "未划分" });
    const hint = t({
      en: `Open tree ${index + 1} (${leaves(size)})`,
      zh: `打开第 ${index + 1} 棵树（${leaves(size)}）`,
    });
    return html`<button class="sketch ${split?.feature === tree.nodes[0].split?.feature ? "" : "upset"}" title="${name}: ${hint}"
      @click=${() => openMember(index + 1)} @pointerenter=${point(index)} @pointerleave=${point(null)}
      @focus=${point(index)} @blur=${point(null)}>
      <span class="root-test"><span class="clip">${name}</span>${plain ? html`<span>${branchText(tree, split, 0)}</span>` : nothing}</span>
      ${sketch(tree, top, levels)}
    </button>`;
  });
}

/** The lowest and highest threshold, with a mark for each between them. @param {Tree} tree @param {Split[]} splits */
function spread(tree, splits) {
  const cuts = splits.filter((split) => !split.groups && !splitsOnMissing(split));
  if (!cuts.length) {
    const ways = new Set(splits.map(({ groups }) => JSON.stringify(groups?.toSorted()))).size;
    return html`<span class="muted">${t({ en: `${ways} ${ways > 1 ? "groupings" : "grouping"}`, zh: `${ways} 种分组` })}</span>`;
  }
  cuts.sort((a, b) => Number(a.threshold) - Number(b.threshold));
  const [low, high] = [cuts[0], cuts[cuts.length - 1]].map((split) => thresholdText(tree, split));
  if (low === high) return html`<span>${low}</span>`;
  const x = scaleLinear(/** @type {number[]} */ (extent(cuts, ({ threshold }) => threshold)), [1, 99]);
  const stacks = [...Map.groupBy(cuts, ({ threshold = 0 }) => Math.round(x(threshold) / 2) * 2)];
  const tallest = Math.max(...stacks.map(([, stack]) => stack.length), 4);
  return html`<span>${low}</span>
    <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-label=${t({ en: "to", zh: "至" })} role="img">
      <path class="floor" d="M0 10H100" />
      ${stacks.map(([at, stack]) => svg`<path d="M${at} 10v${-2 - (8 * stack.length) / tallest}" />`)}
    </svg>
    <span>${high}</span>`;
}

function contest() {
  const tree = base.value?.tree;
  if (!tree || !pictures.value.value) return nothing;
  if (!contenders.value.length) {
    return html`<p class="muted">${t({ en: "No tree is split.", zh: "没有一棵树进行划分。" })}</p>`;
  }
  const listed =
    contenders.value.length > MOST_CONTENDERS ? contenders.value.slice(0, MOST_CONTENDERS - 1) : contenders.value;
  const others = contenders.value.slice(listed.length);
  /** @param {string} name @param {number} wins @param {unknown} thresholds */
  const row = (name, wins, thresholds) => html`<tr>
    <th scope="row" class="clip" title=${name}>${name}</th>
    <td><span class="wins"><i ${styles({ width: `${(80 * wins) / FOREST_SIZE}%` })}></i>${wins}</span></td>
    <td><span class="thresholds">${thresholds}</span></td>
  </tr>`;
  return html`<table class="table contest">
    <thead><tr>
      <th>${t({ en: "Feature", zh: "特征" })}</th>
      <th>${t({ en: `Wins of ${FOREST_SIZE}`, zh: "胜出次数" })}</th>
      <th>${t({ en: "Its thresholds", zh: "阈值的分布" })}</th>
    </tr></thead>
    <tbody>
      ${listed.map(([name, splits]) => row(name, splits.length, spread(tree, splits)))}
      ${others.length ? row(t({ en: `${others.length} others`, zh: `其他 ${others.length} 个` }), others.flatMap(([, splits]) => splits).length, nothing) : nothing}
    </tbody>
  </table>`;
}

function sentence() {
  const [root, members] = [base.value?.tree.nodes[0].split?.feature, pictures.value.value?.members];
  if (!members) return "";
  const [fewest, most] = extent(members, (member) => member.leaves).map((size) => count(size ?? 0));
  const sizes =
    fewest === most
      ? t({ en: `Every tree has ${leaves(members[0].leaves)}.`, zh: `每棵树都有 ${leaves(members[0].leaves)}。` })
      : t({
          en: `The trees have from ${fewest} to ${most} leaves.`,
          zh: `各棵树的叶结点从 ${fewest} 个到 ${most} 个不等。`,
        });
  if (root === undefined) return sizes;
  const kept = contenders.value.find(([name]) => name === root)?.[1].length ?? 0;
  return t({
    en: `On all the rows, ${root} wins the root. With the rows redrawn ${FOREST_SIZE} times, it wins in ${kept}. ${sizes}`,
    zh: `用全部样本时，根结点选择 ${root}；有放回地重抽 ${FOREST_SIZE} 次，它胜出 ${kept} 次。${sizes}`,
  });
}

function overlayHead() {
  const [tree, grid] = [base.value?.tree, pictures.value.value?.grid];
  if (tree?.task === "regression" && grid?.height === 1) {
    return html`<h2>${t({ en: `All ${FOREST_SIZE} predictions`, zh: `全部 ${FOREST_SIZE} 条预测曲线` })}</h2>`;
  }
  const mean = tree?.task === "regression" && grid && predictionText(tree, grid.base);
  return html`<h2>${t({ en: `All ${FOREST_SIZE} boundaries`, zh: `全部 ${FOREST_SIZE} 条决策边界` })}</h2>
    ${mean ? html`<span class="muted">${t({ en: `where a tree crosses the mean, ${mean}`, zh: `预测值越过均值 ${mean} 之处` })}</span>` : nothing}`;
}

const [sketches, table, said, head, waiting] = [gallery, contest, sentence, overlayHead, () => standIn(pictures)].map(
  view,
);
const plot = overlayPlot(pictures.value, pointed);

export const resamples = {
  title: { en: "Resample", zh: "重抽样" },
  controls: (/** @type {Fit} */ fit) => html`${drawAgain()}${onlyTheseFeatures(fit)}`,
  mount: view(
    () => html`<div class="compare-panes resamples">
        <section class="pane">
          <header>
            <h2>${t({ en: `Some of ${FOREST_SIZE} resampled trees`, zh: `${FOREST_SIZE} 棵重抽样树中的一部分` })}</h2>
            <span class="muted">${t({ en: "top levels; bold where another feature won the root", zh: "只画上面几层；粗体表示根结点换了特征" })}</span>
          </header>
          <div class="sketches" ${host(sketches)}></div>
        </section>
        <section class="pane">
          <header><h2>${t({ en: "Who wins the root", zh: "哪个特征赢得根结点" })}</h2></header>
          <div ${host(table)}></div>
          <header ${host(head)}></header>
          <div class="scatter-room" ${host(plot)}></div>
        </section>
        <div class="part" ${host(waiting)}></div>
      </div>
      <div class="compare-foot"><p class="sentence" aria-live="polite" aria-atomic="true" ${host(said)}></p></div>`,
  ),
};
