// The picture of a node's rows on a large card: a stacked histogram, a scatter with the means, or a dot a row.

import { max, scaleLinear } from "d3";
import { shorten, textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { classColour, paletteOf } from "../../model/colour.js";
import { kindOf } from "../../model/describe.js";
import { date, number, rows } from "../../model/format.js";
import { add } from "./card.js";

/** @typedef {Required<PostAnswer<"/api/node-pictures">["pictures"][number]>} Picture */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const MOST_DOTS = 360;
/** More lines than this would hide the bars between them. */
const MOST_CUTS = 6;

const rowsPerDotOf = (/** @type {Tree} */ tree) => Math.ceil(tree.nodes[0].samples / MOST_DOTS);
/** Width over height of the narrowest leaf's picture. */
const LEAF_SHAPE = 1.9;

/**
 * Many dots as one path, which costs the browser far less than a circle each.
 * @param {Element} group @param {number[][]} points @param {number} diameter @param {string} colour
 */
function dots(group, points, diameter, colour) {
  const d = points.map(([x, y]) => `M${x.toFixed(1)},${y.toFixed(1)}h0`).join("");
  if (d) add(group, "path", { class: "dots", d, stroke: colour, "stroke-width": diameter });
}

/**
 * A leaf's rows by class. In a large table a dot stands for several rows, the same number in every leaf.
 * @param {Element} group @param {Tree} tree @param {number[]} counts @param {Box} box
 */
function drawWaffle(group, tree, counts, box) {
  const rowsPerDot = rowsPerDotOf(tree);
  const shown = counts.map((n) => (n > 0 ? Math.max(1, Math.round(n / rowsPerDot)) : 0));
  const total = shown.reduce((sum, n) => sum + n);
  // Dots are of one size in all leaves, at which the largest there can be still fits.
  const largest = max(tree.nodes[0].children, (id) => tree.nodes[id].samples) ?? 0;
  const most = Math.max(total, largest / rowsPerDot);
  let lines = 5;
  while (
    Math.ceil(most / lines) * (box.height / lines) >
    (total > largest / rowsPerDot + counts.length ? box.width : box.height * LEAF_SHAPE)
  )
    lines++;
  const pitch = box.height / lines;
  const tall = Math.min(lines, Math.ceil(Math.sqrt(total / 1.5)));
  const used = Math.ceil(total / tall) * pitch > box.width ? lines : tall;
  const left = box.x + (box.width - Math.ceil(total / used) * pitch) / 2;
  const top = box.y + (box.height - used * pitch) / 2;
  let at = 0;
  shown.forEach((n, index) => {
    const places = Array.from({ length: n }, (_, i) => at + i);
    const points = places.map((i) => [left + (Math.floor(i / used) + 0.5) * pitch, top + ((i % used) + 0.5) * pitch]);
    dots(group, points, pitch * 0.8, classColour(index));
    at += n;
  });
}

/** @param {Element} group @param {number[][]} bars rows of each class in each bin @param {Box} box */
function drawBars(group, bars, box) {
  const tallest = max(bars, (counts) => counts.reduce((sum, n) => sum + n)) || 1;
  const pitch = box.width / bars.length;
  const width = Math.min(pitch * 0.88, box.height);
  /** @type {string[]} */
  const paths = [];
  bars.forEach((counts, bin) => {
    let y = box.y + box.height;
    counts.forEach((n, index) => {
      const height = (n / tallest) * box.height;
      if (n)
        paths[index] =
          `${paths[index] ?? ""}M${box.x + (bin + 0.5) * pitch - width / 2},${y}h${width}v${-height}h${-width}z`;
      y -= height;
    });
  });
  paths.forEach((d, index) => void add(group, "path", { d, fill: classColour(index) }));
}

/**
 * Every node's scatter has the same y-axis.
 * @param {Element} group @param {Tree} tree @param {TreeNode[]} parts @param {Picture} picture @param {Box} box
 * @param {number} unit
 */
function drawScatter(group, tree, parts, { points, cuts, targets }, box, unit) {
  const y = scaleLinear(targets, [box.y + box.height - 2 * unit, box.y + 2 * unit]);
  const edges = [0, ...(parts.length > 1 ? cuts : []), 1];
  parts.forEach((part, index) => {
    const [from, to] = [edges[index], edges[index + 1]];
    if (to === undefined || to <= from) return;
    const inside = points.filter(([x]) => x >= from && (x < to || to === 1));
    const placed = inside.map(([x, value]) => [box.x + x * box.width, y(value)]);
    dots(group, placed, 3 * unit, paletteOf(tree).of(part.prediction));
    const d = `M${box.x + from * box.width},${y(Number(part.prediction))}H${box.x + to * box.width}`;
    add(group, "path", { class: "mean", d });
  });
}

/**
 * The ends of a numeric axis, or the names of the categories where each has room.
 * @param {Element} group @param {Picture} picture @param {boolean} dates @param {Box} box @param {number} size
 */
function drawAxis(group, { ends, categories }, dates, box, size) {
  const y = box.y + box.height;
  const pitch = box.width / categories.length;
  if (pitch > size * 2.4) {
    categories.forEach((name, index) => {
      add(group, "text", { class: "tick", x: box.x + (index + 0.5) * pitch, y }, shorten(name, pitch - 3, size));
    });
  }
  const texts = ends.map((end) => (dates ? date(end).slice(0, 10) : number(end)));
  if (texts[0] === texts[1] || texts.some((text) => textWidth(text, size) > box.width * 0.48)) return;
  add(group, "text", { class: "tick start", x: box.x, y }, texts[0]);
  add(group, "text", { class: "tick end", x: box.x + box.width, y }, texts[1]);
}

/**
 * @param {Element} group @param {Tree} tree @param {TreeNode} node @param {boolean} isLeaf
 * @param {Picture | undefined} picture @param {Box} box @param {number} size
 */
export function drawPicture(group, tree, node, isLeaf, picture, box, size) {
  group.replaceChildren();
  if (isLeaf && node.counts) {
    const each = rowsPerDotOf(tree);
    const key = t({ en: `1 dot = ${rows(each)}`, zh: `每点 ${rows(each)}` });
    if (each > 1) add(group, "text", { class: "tick", y: box.y + box.height }, shorten(key, box.width, size));
    return drawWaffle(group, tree, node.counts, { ...box, height: box.height - (each > 1 ? size * 1.1 : 0) });
  }
  if (!picture) return;
  const unit = size / 12;
  if (isLeaf) return drawScatter(group, tree, [node], picture, box, unit);

  const plot = { ...box, height: box.height - 13 * unit };
  const children = node.children.map((id) => tree.nodes[id]);
  if (node.counts) drawBars(group, picture.bars, plot);
  else drawScatter(group, tree, children, picture, plot, unit);
  add(group, "path", { class: "baseline", d: `M${box.x},${plot.y + plot.height}h${box.width}` });
  const d = picture.cuts.map((cut) => `M${box.x + cut * box.width},${box.y - unit}v${plot.height + 3 * unit}`).join("");
  if (d && picture.cuts.length <= MOST_CUTS) add(group, "path", { class: "cut", d });
  const dates = kindOf(tree, node.split?.feature ?? "") === "date";
  drawAxis(group, picture, dates, box, size);
}
