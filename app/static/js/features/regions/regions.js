// Draws a subtree's regions under a scatter plot's dots.
import { computed } from "signals";
import { t } from "../../lib/text.js";
import { tiling } from "./tiles.js";

/** @typedef {import("./chart.js").Chart} Chart */

/** @typedef {import("d3-selection").Selection<SVGPathElement, unknown, any, unknown>} Path */

/** Sets a path's colour from `paintOf`. @param {Path} path @param {string} paint */
export const applyPaint = (path, paint) =>
  path.attr("fill", paint.split(" ")[0]).attr("fill-opacity", paint.split(" ")[1]);

/** Setting a long path costs a parse, even where nothing changed. @param {Path} path @param {string} shape */
function setPath(path, shape) {
  if (path.attr("d") !== shape) path.attr("d", shape);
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
  const patches = computed(() => (subtree.value && tiles.value?.patches(subtree.value)) ?? []);
  const fills = chart.under.append("g").attr("class", "fills");
  const hatched = chart.under.append("path").attr("class", "hatched").attr("fill", chart.hatch);
  const cuts = chart.under.append("path").attr("class", "cut all");
  const steps = chart.over.append("path").attr("class", "line steps");

  /** @type {Map<import("./tiles.js").Patch, import("./dots.js").Layer>} */
  const drawn = new Map();

  const dispose = chart.onPlane((plane) => {
    if (!patches.value.length) return;
    const wanted = new Set(patches.value);
    for (const [patch, group] of drawn) if (!wanted.has(patch) && drawn.delete(patch)) group.remove();
    for (const patch of patches.value.filter((patch) => !drawn.has(patch))) {
      const group = fills.append("g");
      for (const [paint, path] of patch.fills) applyPaint(group.append("path"), paint).attr("d", path);
      drawn.set(patch, group);
    }
    const lines = patches.value.flatMap((patch) => patch.cuts);
    setPath(hatched, patches.value.map((patch) => patch.hatched).join(""));
    setPath(steps, patches.value[0].steps);
    setPath(cuts, lines.join(""));
    // Many cuts would drown the colours, and on a curve the steps already show them.
    const strength = (plane.curve ? 0.35 : 1) * Math.max(0.2, Math.min(0.75, 2.5 / Math.sqrt(lines.length || 1)));
    cuts.attr("stroke-opacity", strength.toFixed(2));
    fills.attr("opacity", plane.curve ? 0.45 : null);
  });
  const note = computed(() => {
    const open = patches.value.filter((patch) => patch.hatched);
    return open.length ? hatchNote([...new Set(open.flatMap((patch) => patch.others))]) : null;
  });
  return { tiles, dispose, note };
}
