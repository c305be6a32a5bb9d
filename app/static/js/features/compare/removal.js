// Rows taken away by hand, and whether the tree survives it.
import { html, liveValue, nothing } from "lit";
import { computed, signal } from "signals";
import { all, host, redraw, view } from "../../lib/component.js";
import { t } from "../../lib/text.js";
import { count, leaves, rows } from "../../model/format.js";
import { subtreeOf } from "../../model/subtree.js";
import { treeView } from "../../views/tree.js";
import { scatterChart } from "../regions/chart.js";
import { regionsLayer } from "../regions/regions.js";
import { walkTogether } from "./pairing.js";
import { baseSample } from "./plots.js";
import { otherTree, standIn } from "./requests.js";
import { base, MOST_REMOVED, removed } from "./state.js";
import { deed, whereabouts } from "./wording.js";

const AT_RANDOM = 5;

const gone = computed(() => removed.get() ?? []);
const setGone = (/** @type {number[]} */ numbers) =>
  removed.set(numbers.length ? [...new Set(numbers)].slice(0, MOST_REMOVED).sort((a, b) => a - b) : null);

const without = otherTree(() => {
  const spec = base.value?.spec;
  return spec && gone.value.length ? { ...spec, without_rows: [...(spec.without_rows ?? []), ...gone.value] } : null;
});
const before = computed(() => base.value && subtreeOf(base.value.tree));
const after = computed(() =>
  gone.value.length ? without.fit.value && subtreeOf(without.fit.value.tree) : before.value,
);
const walk = computed(() => before.value && after.value && walkTogether([before.value, after.value]));
const changed = computed(() => walk.value?.places[walk.value.disagreement]);

/** @type {Component} */
const plot = (element) => {
  const chart = scatterChart(element, baseSample);
  const regions = regionsLayer(chart, after);
  const crosses = chart.over.append("path").attr("class", "crosses");
  chart.onClick(({ dots }, _, dot) => {
    const row = dots.row[dot];
    if (row) setGone(gone.value.includes(row) ? gone.value.filter((other) => other !== row) : [...gone.value, row]);
  });
  return all(
    chart.onPlane(({ dots, dotX, dotY, radius }) => {
      const [numbers, arm] = [new Set(gone.value), radius + 1.5];
      const cross = (/** @type {number} */ i) =>
        `M${dotX[i] - arm} ${dotY[i] - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
      crosses.attr("d", dots.row.map((row, i) => (numbers.has(row) ? cross(i) : "")).join(""));
      chart.note.value = regions.note.value;
    }),
    redraw(() => chart.svg.classed("pointing", chart.pointed.value >= 0)),
    regions.dispose,
    chart.dispose,
  );
};

function sentence() {
  if (!gone.value.length) {
    return t({
      en: "Click a few rows in the plot to remove them. Those beside a cut matter most.",
      zh: "点击图中的几个点把它们删除。紧挨着分界线的点影响最大。",
    });
  }
  if (!walk.value) return "";
  const { subtrees, places } = walk.value;
  const taken = rows(gone.value.length);
  if (changed.value) {
    const [was, is] = subtrees.map((subtree, side) => deed(subtree, changed.value?.[side] ?? 0));
    const where = whereabouts(subtrees[0].tree, changed.value[0]);
    return t({
      en: `Without ${taken} the tree changes ${where}: it ${is} where the full one ${was}.`,
      zh: `删除 ${taken}后，树${where}变了：原来${was}，现在${is}。`,
    });
  }
  const thresholds = (/** @type {number[]} */ place) =>
    new Set(place.map((id, side) => subtrees[side].tree.nodes[id].split?.threshold));
  const moved = places.filter((place) => thresholds(place).size > 1).length;
  const shifts = moved
    ? t({
        en: ` Thresholds that shift within their gap: ${count(moved)}.`,
        zh: `其中 ${count(moved)} 个阈值在原来的间隔内有所移动。`,
      })
    : "";
  return t({
    en: `The tree survives: without ${taken}, every split parts the rest as before.${shifts}`,
    zh: `树保持不变：删除 ${taken}后，每次划分对其余样本的分法都和原来一样。${shifts}`,
  });
}

/** @param {Readable<Subtree | null>} subtree @param {number} side @param {() => Words} title */
function treePane(subtree, side, title) {
  const focus = signal(/** @type {number | null} */ (null));
  const picture = treeView({
    subtree,
    focus,
    active: computed(() => changed.value?.slice(side, side + 1) ?? []),
    decorate: ({ id }) =>
      id === changed.value?.[side]
        ? { badge: t({ en: "first change", zh: "第一处变化" }), short: t({ en: "changed", zh: "变化" }), strong: true }
        : null,
  });
  const layout = view(
    () => html`<header><h2>${t(title())}</h2><span class="muted">${subtree.value && leaves(subtree.value.leaves[0])}</span></header>
      <div class="pane-tree" ${host(picture)}></div>
      ${side && without.answer.error.value ? standIn(without.answer) : nothing}`,
  );
  const follow = () => {
    focus.value = (subtree.value && changed.value?.[side]) || null;
  };
  return (/** @type {HTMLElement} */ element) => all(redraw(follow), layout(element));
}

const whole = treePane(before, 0, () => ({ en: "All rows", zh: "全部样本" }));
const reduced = treePane(after, 1, () =>
  gone.value.length
    ? { en: `Without ${rows(gone.value.length)}`, zh: `删除 ${rows(gone.value.length)}后` }
    : { en: "No row removed yet", zh: "尚未删除任何行" },
);
const said = view(sentence);

function removeAtRandom() {
  const left = baseSample.value.value?.dots.row.filter((row) => !gone.value.includes(row)) ?? [];
  const lots = left.map((row) => ({ row, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
  setGone([...gone.value, ...lots.slice(0, Math.min(AT_RANDOM, left.length - 1)).map(({ row }) => row)]);
}

function controls() {
  const type = (/** @type {any} */ { target }) =>
    setGone((target.value.match(/\d{1,9}/g) ?? []).map(Number).filter(Boolean));
  const label = t({ en: "Numbers of the removed rows", zh: "已删除的行号" });
  return html`<input class="row-numbers" aria-label=${label} placeholder=${t({ en: "Row numbers", zh: "行号" })}
      .value=${liveValue(gone.value.join(", "))} @change=${type} />
    <button class="quiet" @click=${removeAtRandom}>${t({ en: `Remove ${AT_RANDOM} at random`, zh: `随机删除 ${AT_RANDOM} 行` })}</button>
    <button class="quiet" ?disabled=${!gone.value.length} @click=${() => setGone([])}>${t({ en: "Put all back", zh: "全部恢复" })}</button>`;
}

export const removal = {
  title: { en: "Remove rows", zh: "删除几行" },
  controls,
  mount: view(
    () => html`<div class="compare-panes">
        <section class="pane">
          <header><h2>${t({ en: "Click a row to remove it", zh: "点击一个点即可删除" })}</h2></header>
          <div class="scatter-room" ${host(plot)}></div>
        </section>
        <section class="pane" ${host(whole)}></section>
        <section class="pane" ${host(reduced)}></section>
      </div>
      <div class="compare-foot"><p class="sentence" aria-live="polite" aria-atomic="true" ${host(said)}></p></div>`,
  ),
};
