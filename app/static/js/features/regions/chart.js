// What all scatter plots share: the frame, its titles and notes, and the dots. Callers draw under and over them.
import { pointer, select } from "d3";
import { html, nothing } from "lit";
import { computed, signal } from "signals";
import { post } from "../../api.js";
import { textSize } from "../../lib/appearance.js";
import { all, redraw, sizeOf, styles, view } from "../../lib/component.js";
import { dropdown } from "../../lib/controls.js";
import { shorten, textWidth } from "../../lib/measure.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { predictionText } from "../../model/describe.js";
import { count } from "../../model/format.js";
import { fit } from "../../state.js";
import { drawDots, drawRings } from "./dots.js";
import { dotAt, isInside, planeOf } from "./plane.js";
import { axes, chooseAxis } from "./state.js";

/** @typedef {import("./plane.js").Plane} Plane */
/** @typedef {import("./dots.js").Layer} Layer */
/** @typedef {ReturnType<typeof scatterChart>} Chart */
/** @typedef {{text: string, short?: string, key?: "hatch" | "dashed"}} Note */

const TITLE_WEIGHT = 560;
/** The room that a title's menu takes for its arrow. */
const ARROW = 20;
let charts = 0;

/** The dots of a tree, on the chosen axes. @param {Readable<Fit | null>} source */
export function sampleOf(source) {
  const answer = resource(
    () => source.value && axes.value && { tree: source.value.spec, ...axes.value },
    (body, signal) => post("api/points", body, { signal }),
  );
  const value = computed(() => {
    const dots = answer.value.value;
    return dots && source.value && { tree: source.value.tree, dots };
  });
  return { value, error: answer.error };
}

export const mainSample = sampleOf(fit);

/** The axes' titles: the left end, top and width of each. @param {Plane} plane */
function titlesOf({ axes: [across, up], width, height, size }) {
  const [x, y] = [`→ ${across.name}`, `↑ ${up.name}`].map((title) => {
    const text = shorten(title, 0.46 * width - ARROW, size, TITLE_WEIGHT);
    return { text, width: textWidth(text, size, TITLE_WEIGHT) + ARROW };
  });
  return { x: { ...x, left: width - x.width, top: height - 1.5 * size }, y: { ...y, left: 0, top: 0 } };
}

/** @param {Layer} layer @param {Plane} plane */
function drawFrame(layer, plane) {
  const { left, right, top, bottom, size, x, y } = plane;
  layer.selectChildren().remove();
  const ticks = layer.append("g").attr("class", "axis");
  const marks = [
    ...plane.xTicks.map(({ at }) => `M${x(at)} ${bottom}v3`),
    ...plane.yTicks.map(({ at }) => `M${left} ${y(at)}h-3`),
  ];
  ticks
    .append("path")
    .attr("class", "border")
    .attr("d", `M${left} ${top}H${right}V${bottom}H${left}z${marks.join("")}`);
  for (const { at, label } of plane.xTicks) {
    const half = textWidth(label, size) / 2;
    const middle = Math.max(half, Math.min(plane.width - half, x(at)));
    // Pushed further in from the edge, a label would run into its neighbour.
    if (Math.abs(middle - x(at)) < size) write(ticks, label, middle, bottom + 0.5 * size + 4, "middle");
  }
  for (const { at, label } of plane.yTicks) write(ticks, label, left - 6, y(at), "end");
  for (const title of Object.values(titlesOf(plane))) {
    write(layer, title.text, title.left, title.top + 0.75 * size, "start").attr("class", "title");
  }
}

/** One line of text about a height. @param {Layer} layer @param {string} text @param {number} x @param {number} y @param {string} anchor */
export const write = (layer, text, x, y, anchor) =>
  layer.append("text").attr("x", x).attr("y", y).attr("dy", "0.35em").attr("text-anchor", anchor).text(text);

/** What the dots leave out, or the row under the pointer. @param {Plane} plane @param {number} pointed */
function readout({ tree, dots }, pointed) {
  if (pointed >= 0) {
    const [row, target] = [dots.row[pointed], dots.target[pointed]];
    const label = predictionText(tree, tree.classes[target] ?? target);
    const copies = dots.copies[pointed] > 1 ? ` ×${dots.copies[pointed]}` : "";
    return t({ en: `row ${row}${copies}: ${label}`, zh: `第 ${row} 行${copies}：${label}` });
  }
  const [shown, total, missing] = [dots.row.length, dots.total, dots.missing].map(count);
  if (dots.row.length + dots.missing < dots.total) {
    return t({ en: `${shown} of ${total} rows`, zh: `${total} 行中的 ${shown} 行` });
  }
  if (!dots.missing) return "";
  return t({ en: `${missing} with gaps not drawn`, zh: `${missing} 行有缺失值，未画出` });
}

/** A menu lies unseen over each title, so that the picture itself holds all of its text. @param {Plane} plane */
function axisMenus(plane) {
  const features = plane.tree.features.map(({ name }) => name);
  const titles = titlesOf(plane);
  /** @param {"x" | "y"} axis @param {Words} label @param {string[]} names */
  const menu = (axis, label, names) => {
    const { left, top, width } = titles[axis];
    const choices = names.map((name) => ({ value: name, label: name }));
    return html`<span class="axis-menu" ${styles({ left: `${left}px`, top: `${top}px`, width: `${width}px` })}>
      ${dropdown(label, choices, plane.axes[axis === "x" ? 0 : 1].name, (name) => chooseAxis(axis, name))}
    </span>`;
  };
  return html`${menu("y", { en: "Vertical axis", zh: "纵轴" }, [...features, plane.tree.target])}
  ${menu("x", { en: "Horizontal axis", zh: "横轴" }, features)}`;
}

/**
 * Fills an element that has a size. While the next sample loads, `plane` is null and the last picture stays.
 * @param {HTMLElement} element @param {ReturnType<typeof sampleOf>} sample
 */
export function scatterChart(element, sample) {
  const room = sizeOf(element);
  const plane = computed(() => {
    const enough = room.value.width > 10 * textSize.value && room.value.height > 6 * textSize.value;
    return sample.value.value && enough ? planeOf(sample.value.value, room.value, textSize.value) : null;
  });
  const note = signal(/** @type {Note | null} */ (null));
  /** Where the pointer is within the frame. */
  const spot = signal(/** @type {number[] | null} */ (null));
  const pointed = computed(() => (plane.value && spot.value ? dotAt(plane.value, spot.value) : -1));

  const root = select(element).append("div").attr("class", "scatter-box");
  const svg = root.append("svg").attr("class", "chart scatter").attr("role", "img").attr("data-legend", "");
  const hatch = `hatch-${++charts}`;
  const pattern = svg.append("pattern").attr("id", hatch).attr("patternUnits", "userSpaceOnUse");
  pattern.attr("width", 6).attr("height", 6).attr("patternTransform", "rotate(45)");
  pattern.append("path").attr("class", "hatch-line").attr("d", "M3 0v6");
  const layer = (/** @type {string} */ name) => svg.append("g").attr("class", name);
  const [under, frame, dots, over] = ["under", "frame", "dots", "over"].map(layer);
  const [ring, notes] = ["rings", "notes"].map(layer);

  /** Draws whenever there is a plane, and again when a signal that `draw` reads changes. @param {(plane: Plane) => void} draw */
  const onPlane = (draw) => redraw(() => plane.value && draw(plane.value));

  /** @param {Plane} now */
  function drawNotes(now) {
    const { width, height, size } = now;
    const titles = titlesOf(now);
    notes.selectChildren().remove();
    const above = shorten(readout(now, pointed.value), width - titles.y.width - 6, size);
    write(notes, above, width, 0.75 * size, "end").attr("class", "readout");
    if (!note.value) return;
    const { text, short = text, key } = note.value;
    const [indent, middle] = [key ? 1.6 * size : 0, height - 0.75 * size];
    const sample = notes.append("path").attr("transform", `translate(0 ${middle})`);
    if (key === "dashed") sample.attr("class", "cut dashed").attr("d", `M0 0h${1.25 * size}`);
    if (key === "hatch") {
      sample.attr("class", "hatch-key").attr("fill", `url(#${hatch})`);
      sample.attr("d", `M0.5 ${-size / 2}h${1.15 * size}v${size}H0.5z`);
    }
    const room = titles.x.left - indent - 8;
    const line = write(
      notes,
      shorten(textWidth(text, size) > room ? short : text, room, size),
      indent,
      middle,
      "start",
    );
    line.attr("class", "key").append("title").text(text);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const [now, at] = [plane.peek(), pointer(event)];
    spot.value = now && event.type !== "pointerleave" && isInside(now, at) ? at : null;
  }
  svg.on("pointermove pointerdown pointerleave", follow);

  // The menus outlast a change of axis, and so keep the keyboard's focus.
  const drawn = signal(/** @type {Plane | null} */ (null));
  const overlay = view(
    () => html`${drawn.value ? axisMenus(drawn.value) : nothing}
    ${sample.error.value ? html`<p class="empty">${sample.error.value}</p>` : nothing}`,
  );

  const stop = all(
    onPlane((now) => {
      const [x, y] = now.axes.map(({ name }) => name);
      svg.attr("width", now.width).attr("height", now.height).attr("viewBox", `0 0 ${now.width} ${now.height}`);
      svg.attr("aria-label", t({ en: `Scatter plot of ${y} against ${x}`, zh: `${y} 对 ${x} 的散点图` }));
      drawFrame(frame, now);
      drawDots(dots, now);
      drawn.value = now;
    }),
    onPlane(drawNotes),
    onPlane((now) =>
      drawRings(ring, now, pointed.value < 0 ? [] : [[now.dotX[pointed.value], now.dotY[pointed.value]]]),
    ),
    redraw(() => svg.classed("stale", !plane.value).attr("data-ready", plane.value ? "" : null)),
    overlay(/** @type {HTMLElement} */ (root.append("div").node())),
  );

  return {
    ...{ root, svg, under, dots, over, plane, note, spot, pointed, onPlane },
    hatch: `url(#${hatch})`,
    /** @param {(plane: Plane, spot: number[], dot: number) => void} act */
    onClick: (act) =>
      svg.on("click", (event) => {
        const [now, at] = [plane.peek(), pointer(event)];
        // A finger is blunter than a mouse.
        if (now && isInside(now, at)) act(now, at, dotAt(now, at, event.pointerType === "touch" ? 16 : undefined));
      }),
    dispose: all(stop, () => root.remove()),
  };
}
