// The main tree's scatter plot. Hovering or selecting in either lights up the other.

import { html } from "lit";
import { batch, computed } from "signals";
import { all, host, redraw, view } from "../../lib/component.js";
import { iconButton } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { same } from "../../lib/records.js";
import { nearestPresent } from "../../model/subtree.js";
import { playerButtons } from "../../panels/player-buttons.js";
import { player, stepProgress } from "../../player.js";
import { active, focus, frame, hovered, mode, phase, selected, sequence, shown } from "../../state.js";
import { legend } from "../../views/legend.js";
import { pickRow, probe, setValues } from "../predict/row.js";
import { mainSample, scatterChart } from "./chart.js";
import { drawRings } from "./dots.js";
import { isInside } from "./plane.js";
import { regionsLayer } from "./regions.js";
import { spotlightLayer } from "./spotlight.js";

/** @typedef {import("./plane.js").Plane} Plane */

/** The features' values at a spot. @param {Plane} plane @param {number[]} spot */
function valuesAt({ tree, axes, x, y }, spot) {
  const values = [x.invert(spot[0]), y.invert(spot[1])];
  const cells = axes.map(({ name, kind, categories, domain }, axis) => {
    // A click is no finer than a pixel, so further digits would be noise.
    const unit = kind === "numeric" ? 10 ** Math.floor(Math.log10((domain[1] - domain[0]) / 200)) : 1;
    const value = Number((Math.round(values[axis] / unit) * unit).toPrecision(14));
    return [name, categories[Math.min(value, categories.length - 1)] ?? value];
  });
  return Object.fromEntries(cells.filter(([name]) => name !== tree.target));
}

/** @param {Plane} plane @param {import("../predict/row.js").Values | null} cells */
function spotsOf(plane, cells) {
  const [x, y] = plane.axes.map(({ name, kind, categories }) =>
    kind === "categorical" ? categories.indexOf(String(cells?.[name])) : Number(cells?.[name] ?? Number.NaN),
  );
  return [[plane.x(x), plane.y(y)]].filter((spot) => isInside(plane, spot));
}

/** The plot alone, for an element that has a size. @type {Component} */
export const plot = (element) => {
  const chart = scatterChart(element, mainSample);
  const regions = regionsLayer(chart, shown);
  const attention = computed(() => {
    const id = hovered.value ?? selected.value ?? active.value[0];
    if (id === undefined || !shown.value) return null;
    // Under the pointer, the dots stay as they are.
    const rows = id === selected.value || (id === hovered.value && !chart.spot.value);
    return { id: nearestPresent(shown.value, id), rows };
  });
  const progress = computed(() =>
    phase.value === "grow" && attention.value?.id === active.value[0] ? stepProgress.value : 1,
  );
  const spotlight = spotlightLayer(chart, shown, attention, progress);
  const marks = chart.over.append("g").attr("class", "rings marked");

  /** A dot's own leaf, or the node of the region. @param {Plane} plane @param {number[]} spot @param {number} dot */
  function nodeAt(plane, spot, dot) {
    const subtree = shown.peek();
    if (!subtree) return null;
    if (dot >= 0 && subtree.tree === plane.tree) return nearestPresent(subtree, plane.dots.node[dot]);
    return regions.tiles.peek()?.nodeAt(subtree, spot) ?? null;
  }

  chart.svg.on("pointermove.node pointerleave.node", () => {
    const [plane, spot] = [chart.plane.peek(), chart.spot.peek()];
    hovered.value = plane && spot && nodeAt(plane, spot, chart.pointed.peek());
  });
  chart.onClick((plane, spot, dot) => {
    if (mode.peek() === "predict") return dot < 0 ? setValues(valuesAt(plane, spot)) : pickRow(plane.dots.index[dot]);
    const id = nodeAt(plane, spot, dot);
    batch(() => {
      selected.value = id === selected.peek() ? null : id;
      focus.value = selected.peek() || focus.peek();
    });
  });

  return all(
    redraw(() => {
      const note = spotlight.note.value ?? regions.note.value;
      if (!same(note, chart.note.peek())) chart.note.value = note;
    }),
    chart.onPlane((plane) => drawRings(marks, plane, spotsOf(plane, probe.value))),
    spotlight.dispose,
    regions.dispose,
    chart.dispose,
  );
};

const enlarged = view(
  () => html`<div class="scatter-room large" ${host(plot)}></div>
    <div class="cluster scatter-footer">
      <div class="player">${playerButtons(player)}</div>
      <p class="sentence">${sequence.value?.sentence(frame.value)}</p>
    </div>
    ${shown.value && legend(shown.value.tree)}`,
);

const enlarge = () =>
  openDialog({ title: { en: "The data, cut into regions", zh: "数据被划分成的区域" }, kind: "wide", mount: enlarged });

export const panel = view(
  () => html`<div class="scatter-room" ${host(plot)}></div>
    <span class="scatter-enlarge">${iconButton("fit", { en: "Enlarge the plot", zh: "放大散点图" }, enlarge)}</span>`,
);
