// Scatter plots of many trees: one prediction with its boundary, or all of their boundaries laid over each other.
import { computed } from "signals";
import { all, redraw } from "../../lib/component.js";
import { sampleOf, scatterChart } from "../regions/chart.js";
import { boundaries, cellsOf } from "./cells.js";
import { averagedNote, boundaryPaths, colourLayer, stepPath } from "./grid-layers.js";
import { base } from "./state.js";

/** @typedef {import("./requests.js").Pictures} Pictures */
/** @typedef {import("../regions/plane.js").Plane} Plane */

export const baseSample = sampleOf(base);

/** How dark one tree's boundary is. Where several coincide they add up, as ink would. */
const ONE_TREE = 0.075;

/** A scatter plot that shows only its dots until the pictures arrive. @param {HTMLElement} element @param {Readable<Pictures | null>} pictures */
function chartOf(element, pictures) {
  const chart = scatterChart(element, baseSample);
  const hide = redraw(() => {
    chart.root.classed("awaiting", !pictures.value || !chart.plane.value);
    chart.note.value = pictures.value && averagedNote(pictures.value.grid);
  });
  return { ...chart, dispose: all(hide, chart.dispose) };
}

/** @param {Plane} plane @param {import("./cells.js").Grid} grid @param {Float32Array} cells */
const outline = (plane, grid, cells) =>
  plane.curve
    ? stepPath(plane, grid, cells)
    : (boundaryPaths(plane, grid, boundaries(grid, [cells], plane.tree.task !== "regression")).get(1) ?? "");

/**
 * @param {Readable<Pictures | null>} pictures
 * @param {Readable<{cells: Float32Array, support?: Float32Array} | null>} prediction @returns {Component}
 */
export const predictionPlot = (pictures, prediction) => (element) => {
  const chart = chartOf(element, pictures);
  const colour = colourLayer(chart);
  const border = chart.under.append("path").attr("class", "cut boundary");
  const curve = chart.over.append("path").attr("class", "line steps");
  return all(
    chart.onPlane((plane) => {
      const [grid, now] = [pictures.value?.grid, prediction.value];
      if (!grid || !now) return;
      colour(plane, grid, plane.curve ? null : now.cells, now.support);
      border.attr("d", plane.tree.task === "regression" ? "" : outline(plane, grid, now.cells));
      curve.attr("d", plane.curve ? outline(plane, grid, now.cells) : "");
    }),
    chart.dispose,
  );
};

/** @param {Readable<Pictures | null>} pictures @param {Readable<number | null>} chosen the index of a member to pick out @returns {Component} */
export const overlayPlot = (pictures, chosen) => (element) => {
  const chart = chartOf(element, pictures);
  const [crowd, one] = [chart.under.append("g").attr("class", "cut crowd"), chart.over.append("path")];
  one.attr("class", "cut chosen");
  const isClasses = computed(() => base.value?.tree.task !== "regression");
  const counts = computed(() => {
    if (!pictures.value) return null;
    const { grid, members } = pictures.value;
    return boundaries(
      grid,
      members.map(({ runs }) => cellsOf(grid, runs)),
      isClasses.value,
    );
  });
  return all(
    chart.onPlane((plane) => {
      if (!pictures.value || !counts.value) return;
      const { grid, members } = pictures.value;
      /** @type {[number, string][]} */
      const paths = plane.curve
        ? members.map(({ runs }) => [1, stepPath(plane, grid, cellsOf(grid, runs))])
        : [...boundaryPaths(plane, grid, counts.value)];
      crowd
        .selectAll("path")
        .data(paths)
        .join("path")
        .attr("d", ([, path]) => path)
        .attr("stroke-opacity", ([trees]) => (1 - (1 - ONE_TREE) ** trees).toFixed(3));
    }),
    chart.onPlane((plane) => {
      const [grid, member] = [pictures.value?.grid, pictures.value?.members[chosen.value ?? -1]];
      one.attr("d", grid && member ? outline(plane, grid, cellsOf(grid, member.runs)) : "");
      crowd.attr("opacity", member ? 0.35 : null);
    }),
    chart.dispose,
  );
};
