// Draws predictions over a grid in a scatter plot: as colours, as boundaries or, for one feature, as step functions.
import { range, rgb } from "d3";
import { t } from "../../lib/text.js";
import { classColour, paletteOf, rampColour } from "../../model/colour.js";

/** @typedef {import("./cells.js").Grid} Grid */
/** @typedef {import("../regions/plane.js").Plane} Plane */

const SHADES = 128;
const RAMP = range(SHADES).map((shade) => rgb(rampColour(shade / (SHADES - 1))));
/** Opacities, of 255: of a tied vote, of a unanimous one, and of a regression's colour. */
const [TIED, UNANIMOUS, VALUE] = [10, 84, 120];

/** @param {Grid} grid @returns {import("../regions/chart.js").Note | null} */
export function averagedNote({ others }) {
  if (!others) return null;
  const short = t({ en: "other features averaged out", zh: "其他特征已取平均" });
  const text = t({
    en: "Other features are averaged out: at a split on one, a point is shared among the branches as the training rows were.",
    zh: "其他特征已取平均：遇到按这些特征的划分时，图中的点按训练样本的比例分配到各分支。",
  });
  return { text, short };
}

/** A canvas of one pixel a cell, under the chart. @param {import("../regions/chart.js").Chart} chart */
export function colourLayer(chart) {
  const canvas = chart.root.insert("canvas", ":first-child").attr("class", "grid-colours");
  /** @param {Plane} plane @param {Grid} grid @param {Float32Array | null} cells @param {Float32Array} [support] */
  return ({ tree, left, top, right, bottom }, { width, height, base }, cells, support) => {
    canvas.attr("width", width).attr("height", height);
    const box = { left, top, width: right - left, height: bottom - top };
    for (const [side, pixels] of Object.entries(box)) canvas.style(side, `${pixels}px`);
    if (!cells) return;
    const image = new ImageData(width, height);
    const classes = tree.classes.map((_, index) => rgb(classColour(index)));
    const [low, high] = paletteOf(tree).domain;
    const tie = 1 / Math.min(3, Math.max(2, classes.length));
    for (let cell = 0; cell < cells.length; cell++) {
      const share = classes.length ? 0 : Math.min(1, Math.max(0, (cells[cell] + base - low) / (high - low) || 0));
      const { r, g, b } = classes.length ? classes[cells[cell]] : RAMP[Math.round(share * (SHADES - 1))];
      const lead = Math.max(0, ((support?.[cell] ?? 1) - tie) / (1 - tie));
      const at = 4 * ((height - 1 - Math.floor(cell / width)) * width + (cell % width));
      image.data[at] = r;
      image.data[at + 1] = g;
      image.data[at + 2] = b;
      image.data[at + 3] = classes.length ? TIED + (UNANIMOUS - TIED) * lead ** 1.5 : VALUE;
    }
    canvas.node()?.getContext("2d")?.putImageData(image, 0, 0);
  };
}

/**
 * One path for each number of trees that share a stretch of boundary.
 * @param {Plane} plane @param {Grid} grid @param {ReturnType<typeof import("./cells.js").boundaries>} counts
 */
export function boundaryPaths(plane, { width, height }, { left, beneath }) {
  const xs = range(width + 1).map((i) => Math.round(plane.left + (i / width) * (plane.right - plane.left)));
  const ys = range(height + 1).map((j) => Math.round(plane.bottom - (j / height) * (plane.bottom - plane.top)));
  /** @type {Map<number, string>} */
  const paths = new Map();
  /** @param {number} length @param {(at: number) => number} trees @param {(from: number, to: number) => string} stretch */
  function trace(length, trees, stretch) {
    for (let from = 0, to = 1; from < length; to++) {
      if (to < length && trees(to) === trees(from)) continue;
      if (trees(from)) paths.set(trees(from), (paths.get(trees(from)) ?? "") + stretch(from, to));
      from = to;
    }
  }
  for (let i = 1; i < width; i++)
    trace(
      height,
      (j) => left[j * width + i],
      (from, to) => `M${xs[i]} ${ys[from]}V${ys[to]}`,
    );
  for (let j = 1; j < height; j++)
    trace(
      width,
      (i) => beneath[j * width + i],
      (from, to) => `M${xs[from]} ${ys[j]}H${xs[to]}`,
    );
  return paths;
}

/** @param {Plane} plane @param {Grid} grid @param {Float32Array} cells */
export function stepPath({ left, right, y }, { width, base }, cells) {
  const height = (/** @type {number} */ cell) => y(cells[cell] + base).toFixed(1);
  const steps = range(1, width)
    .filter((cell) => cells[cell] !== cells[cell - 1])
    .map((cell) => `H${(left + (cell / width) * (right - left)).toFixed(1)}V${height(cell)}`);
  return `M${left} ${height(0)}${steps.join("")}H${right}`;
}
