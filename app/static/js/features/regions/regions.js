// Draws a subtree's regions under a scatter plot's dots.
import { computed } from "signals";
import { t } from "../../lib/text.js";
import { tiling } from "./tiles.js";

/** @typedef {import("./chart.js").Chart} Chart */

/** Sets a path's colour from `paintOf`. @param {any} path @param {(datum: any) => string} paint */
export const applyPaint = (path, paint) =>
  path
    .attr("fill", (/** @type {unknown} */ datum) => paint(datum).split(" ")[0])
    .attr("fill-opacity", (/** @type {unknown} */ datum) => paint(datum).split(" ")[1]);

/** Setting a long path costs a parse, even where nothing changed. @this {Element} @param {string} path */
function setPath(path) {
  if (this.getAttribute("d") !== path) this.setAttribute("d", path);
}

/** @param {string[]} others @returns {import("./chart.js").Note} */
function hatchNote(others) {
  const names = others.join(t({ en: ", ", zh: "、" }));
  const short = t({ en: "depends on other features", zh: "取决于其他特征" });
  return { key: "hatch", short, text: names ? t({ en: `depends on ${names}`, zh: `取决于 ${names}` }) : short };
}

/** @param {Chart} chart @param {Readable<Subtree | null>} subtree */
export function regionsLayer(chart, subtree) {
  const tree = computed(() => subtree.value?.tree);
  const tiles = computed(() => chart.plane.value && tree.value && tiling(chart.plane.value, tree.value));
  const paths = computed(() => subtree.value && tiles.value?.paths(subtree.value));
  const fills = chart.under.append("g").attr("class", "fills");
  const hatched = chart.under.append("path").attr("class", "hatched").attr("fill", chart.hatch);
  const cuts = chart.under.append("path").attr("class", "cut all");
  const steps = chart.over.append("path").attr("class", "line steps");

  const dispose = chart.onPlane((plane) => {
    const now = paths.value;
    if (!now) return;
    fills
      .selectAll("path")
      .data(now.fills, (/** @type {any} */ { paint }) => paint)
      .join((enter) => enter.append("path").call(applyPaint, ({ paint }) => paint))
      .each(function ({ path }) {
        setPath.call(/** @type {Element} */ (this), path);
      });
    hatched.datum(now.hatched).each(setPath);
    steps.datum(now.steps).each(setPath);
    // Many cuts would drown the colours, and on a curve the steps already show them.
    const strength = (plane.curve ? 0.35 : 1) * Math.max(0.2, Math.min(0.75, 2.5 / Math.sqrt(now.nCuts || 1)));
    cuts.datum(now.cuts).each(setPath).attr("stroke-opacity", strength.toFixed(2));
    fills.attr("opacity", plane.curve ? 0.45 : null);
  });
  return { tiles, dispose, note: computed(() => (paths.value?.hatched ? hatchNote(paths.value.others) : null)) };
}
