// The part of a timeline that does not move with its slider: axes, lines and markers.
import { area, curveLinear, curveStepAfter, line, max, scaleLinear, scaleSqrt } from "d3";
import { nothing, svg } from "lit";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { errorText } from "../../model/describe.js";
import { leafTotals } from "../../model/sequence.js";
import { errorTicks, timelineScale } from "../../model/timeline-scale.js";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
/** @typedef {ReturnType<typeof totalsOf>} Totals */

/** Frames get a dot each while they are this few. */
const MOST_DOTS = 60;
/** A cost up to this many times the error shares its axis. Total bits, which are far more, are scaled to fit. */
const COMPARABLE = 2;
const ROOTED = { en: "square-root scale", zh: "纵轴为平方根刻度" };

/** The lines that every sequence has. The cost is left out where it is the error. @param {Sequence} sequence */
export function totalsOf(sequence) {
  const { tree, kind, totals, last } = sequence;
  const error = totals?.error ?? leafTotals(sequence, (node) => node.error).map((sum) => sum / tree.nodes[0].samples);
  const cost = kind === "alpha" ? tree.path.map((subtree) => subtree.cost) : [];
  const differs = cost.some((value, frame) => Math.abs(value - error[frame]) > 1e-9 * (error[last] || 1));
  return { error, leaves: totals?.leaves ?? leafTotals(sequence, () => 1), cost: differs ? cost : null };
}

/** @param {ArrayLike<number>} values */
const highest = (values) => max(Array.from(values)) || 0;

/**
 * Lines and areas through a value of each frame.
 * @param {Sequence} sequence @param {number[]} positions @param {Box} box
 */
function shapesAlong({ log, last }, positions, box) {
  // One point a pixel is all that shows.
  const points = positions.flatMap((x, frame) =>
    frame && Math.floor(x) === Math.floor(positions[frame + 1]) ? [] : [{ x, frame }],
  );
  // A subtree on the alpha axis holds until the next, and the last one to the edge.
  if (log) points.push({ x: box.right, frame: last });
  const curve = log ? curveStepAfter : curveLinear;
  /** @typedef {(frame: number) => number} Height */
  const at = (/** @type {Height} */ height) => (/** @type {{frame: number}} */ point) => height(point.frame);
  const across = (/** @type {(typeof points)[number]} */ point) => point.x;
  return {
    lineOf: (/** @type {Height} */ y) =>
      line(across, at(y))
        .curve(curve)
        .defined(({ frame }) => Number.isFinite(y(frame)))(points),
    areaOf: (/** @type {Height} */ low, /** @type {Height} */ high) =>
      area(across, at(low), at(high)).curve(curve)(points),
  };
}

/**
 * Labels stand above the plot, one after the other where two would meet.
 * @param {Marker[]} markers @param {number[]} positions @param {Box} box @param {number} text its size
 */
function drawMarkers(markers, positions, box, text) {
  const byFrame = [...Map.groupBy(markers, (marker) => marker.frame)].sort(([a], [b]) => a - b);
  let taken = 0;
  return byFrame.map(([frame, here], index) => {
    const label = here.map((marker) => t(marker.label)).join(" · ");
    const [x, room] = [positions[frame], textWidth(label, text) + 6];
    const toLeft = x + room > box.right || (index === 0 && byFrame.length > 1 && x > room);
    const start = Math.max(taken, toLeft ? x - room : x + 5);
    const top = box.top - (x < taken ? 0 : text);
    taken = start + room;
    return svg`<g class="marker">
      <path d="M${x},${top}V${box.bottom}" />
      <text x=${start} y=${box.top - text * 0.35}>${label}</text>
    </g>`;
  });
}

/**
 * @param {Sequence} sequence @param {Totals} totals @param {Series[]} series @param {Marker[]} markers
 * @param {{width: number, height: number}} size @param {number} text its size
 */
export function timelineChart(sequence, { error, leaves, cost }, series, markers, { width, height }, text) {
  const { tree, last } = sequence;
  const growing = sequence.kind === "grow";
  const sharesAxis = cost && highest(cost) <= COMPARABLE * highest(error);
  const tallest = max([error, sharesAxis ? cost : [], ...series.map(({ y, high }) => high ?? y)], highest) || 1;
  const box = {
    left: Math.max(text * 3.4, textWidth(errorText(tree, tallest), text) + 10),
    right: width - text * 1.5,
    top: growing ? 10 : text * 1.6,
    bottom: height - text * 1.8,
  };
  const scale = timelineScale(sequence, box.left, box.right, text * 5.5);
  const range = [box.bottom, box.top];
  // Along alpha the errors worth comparing are a small part of the root's, so a square-root scale spreads them out.
  const rooted = sequence.kind === "alpha" && tree.task !== "regression";
  const y = (rooted ? scaleSqrt : scaleLinear)([0, tallest], range);
  /** @param {ArrayLike<number>} values */
  const onAxis = (values) => (/** @type {number} */ frame) => y(Math.max(0, values[frame]));
  /** @param {ArrayLike<number>} values */
  const toFit = (values) => {
    const own = scaleLinear([0, highest(values) || 1], range);
    return (/** @type {number} */ frame) => own(values[frame]);
  };
  const { lineOf, areaOf } = shapesAlong(sequence, scale.positions, box);
  const tickMarks = scale.ticks.map(({ x }) => `M${x},${box.bottom}v4`).join("");
  const hasCorner = markers.every(({ frame }) => scale.positions[frame] < box.right - text * 17);
  const stops = last <= MOST_DOTS ? scale.positions.map((x) => `M${x},${box.bottom}h0`).join("") : "";

  // Growth adds a leaf a step, which is no news, so there the shading is the error's and not the leaves'.
  const drawing = svg`
    <path class="leaf-area" d=${areaOf(() => box.bottom, growing ? onAxis(error) : toFit(leaves))} />
    ${series.map(({ low, high }) => low && high && svg`<path class="band" d=${areaOf(onAxis(low), onAxis(high))} />`)}
    <g class="axis">
      <path stroke="currentColor" d="M${box.left},${box.bottom}H${box.right}${tickMarks}" />
      ${scale.ticks.map((tick) => svg`<text x=${tick.x} y=${box.bottom + text * 1.45} text-anchor="middle">${tick.text}</text>`)}
      ${errorTicks(y, rooted, text * 1.9).map(
        (value) => svg`<path class="grid" d="M${box.left},${y(value)}H${box.right}" />
          <text x=${box.left - 8} y=${y(value) + text * 0.35} text-anchor="end">${errorText(tree, value)}</text>`,
      )}
    </g>
    ${cost ? svg`<path class="line cost" d=${lineOf(sharesAxis ? onAxis(cost) : toFit(cost))} />` : nothing}
    ${series.map((one) => svg`<path class="line ${one.dash ?? "dashed"}" d=${lineOf(onAxis(one.y))} />`)}
    <path class="line" d=${lineOf(onAxis(error))} />
    <path class="stops" d=${stops} />
    ${rooted && hasCorner ? svg`<text class="aside" x=${box.right} y=${box.top - text * 0.35} text-anchor="end">${t(ROOTED)}</text>` : nothing}
    ${drawMarkers(markers, scale.positions, box, text)}`;
  return { box, scale, y, drawing };
}
