// Where everything of a scatter plot stands, in pixels: the frame, the ticks and the dots.
import { max, range, scaleLinear, scaleUtc } from "d3";
import { shorten, textWidth } from "../../lib/measure.js";
import { date, exact } from "../../model/format.js";

/** @typedef {import("./boxes.js").Axis} Axis */
/** @typedef {import("./boxes.js").Box} Box */
/** @typedef {{tree: Tree, dots: import("./boxes.js").Dots}} Sample a tree, and the dots that were asked for it */
/** @typedef {ReturnType<typeof planeOf>} Plane */
/** @typedef {{at: number, label: string}} Tick */

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 12 });

/** @param {number} value */
function tickText(value) {
  const size = Math.abs(value);
  return size >= 1e4 && size < 1e15 ? grouped.format(value).replace("-", "−") : exact(Number(value.toPrecision(14)));
}

/** @param {Axis} axis @param {number} wanted @returns {Tick[]} */
function roundTicks({ kind, domain }, wanted) {
  if (kind !== "date") {
    const values = scaleLinear().domain(domain).ticks(wanted);
    return values.map((at) => ({ at, label: tickText(at) }));
  }
  const moments = scaleUtc()
    .domain(domain.map((seconds) => seconds * 1000))
    .ticks(wanted);
  const labels = moments.map((moment) => date(Number(moment) / 1000));
  const needless = ["-01-01", "-01"].find((end) => labels.every((label) => label.endsWith(end))) ?? "";
  return moments.map((moment, i) => ({
    at: Number(moment) / 1000,
    label: labels[i].slice(0, labels[i].length - needless.length),
  }));
}

/** Every category that has `least` pixels to itself, named in at most `widest`. @param {Axis} axis @param {number} length @param {number} least @param {(room: number) => number} widest @param {number} size */
function categoryTicks({ categories }, length, least, widest, size) {
  const band = length / Math.max(1, categories.length);
  const stride = Math.ceil(least / band);
  return range(0, categories.length, stride).map((at) => ({
    at,
    label: shorten(categories[at], widest(band * stride), size),
  }));
}

/** @param {Tick[]} ticks @param {number} size */
const widestLabel = (ticks, size) => max(ticks, ({ label }) => textWidth(label, size)) ?? 0;

/** @param {Axis} axis @param {number} length @param {number} size */
function ticksAcross(axis, length, size) {
  if (axis.kind === "categorical") {
    // Where only some can be named, those are named in full.
    const whole = (max(axis.categories, (name) => textWidth(name, size)) ?? 0) + size;
    const least = length / axis.categories.length >= 3.4 * size ? 1 : Math.min(whole, 8 * size);
    return categoryTicks(axis, length, least, (room) => room - 6, size);
  }
  for (let wanted = Math.min(8, Math.ceil(length / (5 * size))); wanted > 1; wanted--) {
    const ticks = roundTicks(axis, wanted);
    if (ticks.length * (widestLabel(ticks, size) + size) <= length) return ticks;
  }
  return roundTicks(axis, 1).slice(0, 1);
}

/** Rows of one category are spread within its band, each always to the same place. @param {Axis} axis @param {number} row @param {number} stride an irrational number */
const jitter = (axis, row, stride) => (axis.kind === "categorical" ? (((row * row * stride) % 1) - 0.5) * 0.66 : 0);

/** @param {Sample} sample @param {{width: number, height: number}} room @param {number} size of the text */
export function planeOf({ tree, dots }, { width, height }, size) {
  const [across, up] = dots.axes;
  const [top, bottom, right] = [Math.round(1.8 * size), Math.round(height - 3.1 * size), width - 1];
  const yTicks =
    up.kind === "categorical"
      ? categoryTicks(up, bottom - top, 1.3 * size, () => Math.round(width / 4.5), size)
      : roundTicks(up, Math.max(2, Math.min(7, (bottom - top) / (3.4 * size))));
  const left = Math.ceil(widestLabel(yTicks, size)) + 7;
  const x = scaleLinear().domain(across.domain).range([left, right]);
  const y = scaleLinear().domain(up.domain).range([bottom, top]);
  const roomPerDot = ((right - left) * (bottom - top)) / Math.max(1, dots.row.length);
  return {
    ...{ tree, dots, width, height, size, left, right, top, bottom, x, y, yTicks },
    axes: dots.axes,
    xTicks: ticksAcross(across, right - left, size),
    /** The second axis is a number to predict, so a prediction is a height. */
    curve: tree.task === "regression" && up.name === tree.target,
    radius: Math.min(0.42 * size, Math.max(1.2, Math.sqrt(roomPerDot) / 5.2)),
    dotX: dots.x.map((value, i) => x(value + jitter(across, dots.row[i], 0.7548776662))),
    dotY: dots.y.map((value, i) => y(value + jitter(up, dots.row[i], 0.569840291))),
    /** A box's left, top, right and bottom, in whole pixels. @param {Box} box */
    edges: ([xs, ys]) => [x(xs[0]), y(ys[1]), x(xs[1]), y(ys[0])].map(Math.round),
  };
}

/** The dot within reach of a spot, or -1. @param {Plane} plane @param {number[]} spot */
export function dotAt({ dotX, dotY, radius }, [x, y], reach = radius + 3) {
  let [nearest, least] = [-1, reach ** 2];
  for (let i = 0; i < dotX.length; i++) {
    const distance = (dotX[i] - x) ** 2 + (dotY[i] - y) ** 2;
    if (distance < least) [nearest, least] = [i, distance];
  }
  return nearest;
}

/** @param {Plane} plane @param {number[]} spot */
export const isInside = ({ left, right, top, bottom }, [x, y]) => x >= left && x <= right && y >= top && y <= bottom;

/** The path of a rectangle. @param {number[]} edges */
export const rectangle = ([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}z`;
