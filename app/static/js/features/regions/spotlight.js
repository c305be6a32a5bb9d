// Picks out one node in a scatter plot: its box, its cut and its rows.
import { computed } from "signals";
import { all } from "../../lib/component.js";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { splitsOnMissing, thresholdText } from "../../model/describe.js";
import { parentsOf } from "../../model/subtree.js";
import { axisOfSplit, boxesOf, divide } from "./boxes.js";
import { write } from "./chart.js";
import { drawDots } from "./dots.js";
import { rectangle } from "./plane.js";
import { applyPaint } from "./regions.js";
import { cutsBetween, paintOf } from "./tiles.js";

/** @typedef {import("./plane.js").Plane} Plane */
/** @typedef {{id: number, rows: boolean}} Focus `rows`: fade the dots of all other nodes */

/** The share of a step's motion in which the cut is drawn. Its two sides then take their colours. */
const CUTTING = 0.35;
/** A box is outlined at least this large, so that a deep node can still be found. */
const SMALLEST = 7;

/** @param {number[]} edges */
function findable([left, top, right, bottom]) {
  const [x, y] = [right - left, bottom - top].map((extent) => Math.max(0, SMALLEST - extent) / 2);
  return [left - x, top - y, right + x, bottom + y];
}

/** 1 for a node and all beneath it. @param {Tree} tree @param {number} id */
function family(tree, id) {
  const parents = parentsOf(tree);
  const member = new Uint8Array(parents.length);
  member[id] = 1;
  for (let other = id + 1; other < parents.length; other++) member[other] = member[parents[other]];
  return member;
}

/** The threshold, beside the start of its cut. @param {import("./dots.js").Layer} layer @param {Plane} plane @param {string} text @param {number[]} edges of the upper side @param {number} axis */
function labelCut(layer, plane, text, [left, top, , bottom], axis) {
  const { size } = plane;
  const width = textWidth(text, size, 620) + 6;
  const x = left + width > plane.right ? Math.min(left, plane.right) - width : left + 4;
  const y = axis ? bottom - 0.75 * size : top + 0.8 * size;
  write(layer, text, x, Math.max(plane.top + 0.7 * size, Math.min(plane.bottom - 0.7 * size, y)), "start");
}

/**
 * @param {import("./chart.js").Chart} chart @param {Readable<Subtree | null>} subtree
 * @param {Readable<Focus | null>} focus @param {Readable<number>} progress of the focused node's split, to 1
 */
export function spotlightLayer(chart, subtree, focus, progress) {
  const veil = chart.under.append("g").attr("class", "veil");
  const [blank, before] = [veil.append("path").attr("class", "blank"), veil.append("path")];
  const lit = chart.over.insert("g", ":first-child").attr("class", "dots lit");
  const outline = chart.over.append("path").attr("class", "outline");
  const cut = chart.over.append("path").attr("class", "cut chosen");
  const label = chart.over.append("g").attr("class", "cut-label");

  const target = computed(() => {
    const [plane, now] = [chart.plane.value, subtree.value];
    const node = focus.value && now?.tree.nodes[focus.value.id];
    if (!plane || !now || !node) return null;
    const { boxes, shared } = boxesOf(now.tree, node.id, plane.axes);
    const axis = now.open[node.id] ? axisOfSplit(node, plane.axes) : -1;
    const sides = axis < 0 ? [] : boxes.map((box) => divide(node, box, plane.axes) ?? []);
    return { tree: now.tree, node, boxes, shared, axis, sides };
  });
  /** Such a cut holds only for some of the rows in its box, so those are the ones shown. */
  const partial = computed(() => Boolean(target.value?.shared && target.value.sides.length));
  const litNode = computed(() => {
    // The dots know their leaves only in the tree that they were asked for.
    const known = target.value?.tree === chart.plane.value?.tree;
    return known && (focus.value?.rows || partial.value) ? target.value?.node.id : undefined;
  });

  const dispose = all(
    chart.onPlane((plane) => {
      const id = litNode.value;
      const member = id ? family(plane.tree, id) : null;
      chart.dots.classed("faded", Boolean(member));
      drawDots(lit, plane, (i) => member?.[plane.dots.node[i]] === 1);
    }),
    chart.onPlane((plane) => {
      const now = target.value;
      const edges = now?.boxes.map(plane.edges) ?? [];
      // Beside a step function, a box would read as more steps.
      const boxed = now?.node.id && (!plane.curve || focus.value?.rows);
      outline.attr("d", boxed ? edges.map(findable).map(rectangle).join("") : "");
      outline.classed("dotted", Boolean(now?.shared));
      cut.attr("d", now?.sides.map((parts) => cutsBetween(plane, parts, now.axis)).join("") ?? "");
      cut.classed("dashed", partial.value);
      veil.selectAll("path").attr("d", now?.sides.length && !now.shared ? edges.map(rectangle).join("") : "");
      label.selectChildren().remove();
      const split = now?.node.split;
      if (!split || !now.sides.length) return;
      applyPaint(before, paintOf(now.tree, now.node));
      if (split.groups || splitsOnMissing(split)) return;
      labelCut(label, plane, thresholdText(now.tree, split), plane.edges(now.sides[0][1].box), now.axis);
    }),
    chart.onPlane(() => {
      const [drawn, coloured] = [progress.value / CUTTING, (progress.value - CUTTING) / (1 - CUTTING)];
      const growing = drawn < 1 && !partial.value;
      cut.attr("pathLength", growing ? 1 : null).attr("stroke-dasharray", growing ? `${drawn} 1` : null);
      label.attr("opacity", Math.min(1, drawn));
      veil.attr("opacity", Math.min(1, 1 - coloured));
      blank.attr("display", coloured < 1 ? null : "none");
    }),
  );
  /** @type {Readable<import("./chart.js").Note | null>} */
  const note = computed(() =>
    partial.value ? { key: "dashed", text: t({ en: "cuts only the bright rows", zh: "只划分高亮的样本" }) } : null,
  );
  return { dispose, note };
}
