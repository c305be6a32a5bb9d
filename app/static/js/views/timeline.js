// The chart that is also the slider: error and leaves along a sequence of subtrees.
import { area, curveLinear, curveStepAfter, line, max, scaleLinear, scaleSqrt } from "d3";
import { html, liveValue, nothing, svg } from "lit";
import { computed, signal } from "signals";
import { textSize } from "../lib/appearance.js";
import { host, sizeOf, view } from "../lib/component.js";
import { textWidth } from "../lib/measure.js";
import { t } from "../lib/text.js";
import { errorText } from "../model/describe.js";
import { count, leaves, number } from "../model/format.js";
import { leafTotals } from "../model/sequence.js";
import { errorTicks, timelineScale } from "../model/timeline-scale.js";

/**
 * @typedef {object} TimelineOptions
 * @property {Readable<Sequence | null>} sequence
 * @property {Readable<number>} frame
 * @property {(frame: number) => void} seek
 * @property {(sequence: Sequence) => Series[]} [series] beside the training error; may read signals
 * @property {Words} [label] of the training error
 * @property {(sequence: Sequence) => Marker[]} [markers]
 * @property {Signal<boolean>} [scrubbing] set while the slider is held
 */

/** Frames get a dot each while they are this few. */
const MOST_DOTS = 60;

/** The lines that every sequence has. @param {Sequence} sequence */
function ownLines(sequence) {
  const { tree, kind } = sequence;
  const error =
    sequence.totals?.error ?? leafTotals(sequence, (node) => node.error).map((total) => total / tree.nodes[0].samples);
  const cost = kind === "alpha" ? tree.path.map((subtree) => subtree.cost) : [];
  const differs = cost.some((value, frame) => Math.abs(value - error[frame]) > 1e-9 * (error[sequence.last] || 1));
  return { error, leafCounts: sequence.totals?.leaves ?? leafTotals(sequence, () => 1), cost: differs ? cost : null };
}

/** @param {string} kind a class of the line's */
const key = (kind) =>
  html`<svg class="key" viewBox="0 0 18 10" aria-hidden="true"><path class=${kind} d="M1,5H17" /></svg>`;

/** @param {TimelineOptions} options @returns {Component} */
export const timelineView = (options) => (element) => {
  const { sequence, frame, seek, scrubbing = signal(false) } = options;
  element.classList.add("timeline");
  const plot = signal({ width: 0, height: 0 });
  /** @type {Component} */
  const measure = (box) =>
    sizeOf(box).subscribe((size) => {
      plot.value = size;
    });
  const lines = computed(() => sequence.value && ownLines(sequence.value));
  const extra = computed(() => (sequence.value && options.series?.(sequence.value)) || []);

  /** Everything that does not move with the frame. */
  const chart = computed(() => {
    const [played, own, text] = [sequence.value, lines.value, textSize.value];
    if (!played || !own || !plot.value.width) return null;
    const { width } = plot.value;
    const costs = own.cost && own.cost[played.last] <= 2 * own.error[played.last] ? [own.cost] : [];
    const tallest =
      max([own.error, ...costs, ...extra.value.map(({ y, high }) => high ?? y)], (values) => max(Array.from(values))) ||
      1;
    const topLabel = errorText(played.tree, tallest);
    const box = {
      left: Math.max(text * 3.4, textWidth(topLabel, text) + 10),
      right: width - text * 1.5,
      top: played.kind === "grow" ? 10 : text * 1.6,
      bottom: plot.value.height - text * 1.8,
    };
    const scale = timelineScale(played, box.left, box.right, text * 5.5);
    const range = [box.bottom, box.top];
    // The errors worth comparing are a small part of the root's, so a root scale spreads them out.
    const rooted = played.kind !== "grow" && played.tree.task !== "regression";
    const y = (rooted ? scaleSqrt : scaleLinear)([0, tallest], range);
    const levels = errorTicks(y, rooted, text * 1.9);

    // One point a pixel is all that shows. A subtree on the alpha axis holds until the next, and the last to the edge.
    const frames = scale.positions.flatMap((x, index) =>
      Math.floor(x) === Math.floor(scale.positions[index + 1]) && index ? [] : index,
    );
    const points = frames.map((index) => [scale.positions[index], index]);
    if (played.log) points.push([box.right, played.last]);
    const curve = played.log ? curveStepAfter : curveLinear;
    /** @param {ArrayLike<number>} values */
    const lineOf = (values, to = y) =>
      line()
        .curve(curve)
        .defined(([, index]) => Number.isFinite(values[index]))
        .y(([, index]) => to(values[index]))(/** @type {any} */ (points));
    /** @param {(frame: number) => number} low @param {(frame: number) => number} high */
    const areaOf = (low, high) =>
      area()
        .curve(curve)
        .y0(([, index]) => low(index))
        .y1(([, index]) => high(index))(/** @type {any} */ (points));
    const ownScale = (/** @type {ArrayLike<number>} */ values) => scaleLinear([0, max(Array.from(values)) || 1], range);
    const leafScale = ownScale(own.leafCounts);
    // Growth adds a leaf a step, which is no news, so there the shading is the error's.
    const shade = (/** @type {number} */ index) =>
      played.kind === "grow" ? y(own.error[index]) : leafScale(own.leafCounts[index]);

    const markers = Map.groupBy(options.markers?.(played) ?? [], (marker) => marker.frame);
    let taken = 0;
    const drawing = svg`
      <path class="leaf-area" d=${areaOf(() => box.bottom, shade)} />
      ${extra.value.map(
        ({ low, high }) =>
          low &&
          high &&
          svg`<path class="band" d=${areaOf(
            (index) => y(Math.max(0, low[index])),
            (index) => y(high[index]),
          )} />`,
      )}
      <g class="axis">
        <path stroke="currentColor" d="M${box.left},${box.bottom}H${box.right}${scale.ticks.map(({ x }) => `M${x},${box.bottom}v4`).join("")}" />
        ${scale.ticks.map(({ x, text: label }) => svg`<text x=${x} y=${box.bottom + text * 1.45} text-anchor="middle">${label}</text>`)}
        ${levels.map(
          (value) => svg`<path class="grid" d="M${box.left},${y(value)}H${box.right}" />
            <text x=${box.left - 8} y=${y(value) + text * 0.35} text-anchor="end">${errorText(played.tree, value)}</text>`,
        )}
      </g>
      ${own.cost ? svg`<path class="line cost" d=${lineOf(own.cost, costs.length ? y : ownScale(own.cost))} />` : nothing}
      ${extra.value.map(({ y: values, dash }) => svg`<path class="line ${dash ?? "dashed"}" d=${lineOf(values)} />`)}
      <path class="line" d=${lineOf(own.error)} />
      ${played.last <= MOST_DOTS ? svg`<path class="stops" d=${scale.positions.map((x) => `M${x},${box.bottom}h0`).join("")} />` : nothing}
      ${[...markers]
        .sort(([a], [b]) => a - b)
        .map(([at, here], index, sorted) => {
          const label = here.map((marker) => t(marker.label)).join(" · ");
          const [x, room] = [scale.positions[at], textWidth(label, text) + 6];
          const toLeft = x + room > box.right || (index === 0 && sorted.length > 1 && x - room > 0);
          const [from, to] = toLeft ? [x - room, x] : [x, x + room];
          const sharesRow = from < taken;
          if (!sharesRow) taken = to;
          return svg`<g class="marker"><path d="M${x},${box.top + (sharesRow ? 0 : -text)}V${box.bottom}" />
          <text x=${x + (toLeft ? -5 : 5)} y=${box.top - text * 0.35 + (sharesRow ? text * 1.25 * index : 0)} text-anchor=${toLeft ? "end" : "start"}>${label}</text></g>`;
        })}`;
    return { box, scale, y, drawing };
  });

  /** @param {PointerEvent} event */
  function drag(event) {
    const slider = /** @type {HTMLElement} */ (event.currentTarget);
    if (event.type === "pointerdown" && event.button === 0) {
      event.preventDefault();
      slider.setPointerCapture(event.pointerId);
      slider.focus({ preventScroll: true });
      scrubbing.value = true;
    }
    const at = chart.peek()?.scale.frameAt(event.clientX - element.getBoundingClientRect().left);
    if (scrubbing.peek() && at !== undefined) seek(at);
  }
  const release = () => {
    scrubbing.value = false;
  };
  /** The browser's own handling of a touch knows nothing of the log scale, so only its keys are heard. @param {Event} event */
  const input = ({ target }) => {
    const slider = /** @type {HTMLInputElement} */ (target);
    if (scrubbing.peek()) slider.value = String(frame.peek());
    else seek(slider.valueAsNumber);
  };

  const readings = view(() => {
    const [played, own, at] = [sequence.value, lines.value, frame.value];
    if (!played || !own) return nothing;
    const error = (/** @type {number} */ value) => errorText(played.tree, value);
    const training =
      played.tree.task === "regression"
        ? { en: "training MSE", zh: "训练均方误差" }
        : { en: "training error", zh: "训练误差" };
    return html`<span class="place">${played.log ? html`${t(played.axis)} = <b>${number(played.x[at])}</b>` : html`${t(played.axis)} <b>${count(at)}</b> / ${count(played.last)}`}</span>
      <span>${played.kind === "grow" ? nothing : key("leaf-key")}<b>${leaves(own.leafCounts[at])}</b></span>
      <span>${key("line")}${t(options.label ?? training)} <b>${error(own.error[at])}</b></span>
      ${extra.value.map(({ label, y, dash }) => html`<span>${key(`line ${dash ?? "dashed"}`)}${t(label)} <b>${error(y[at])}</b></span>`)}
      ${own.cost ? html`<span>${key("line cost")}${t({ en: "cost R(T)", zh: "代价 R(T)" })} <b>${number(own.cost[at])}</b></span>` : nothing}`;
  });

  return view(() => {
    const [played, own, drawn, at] = [sequence.value, lines.value, chart.value, frame.value];
    if (!played || !own) return nothing;
    const x = drawn?.scale.positions[at];
    const place = played.log ? number(played.x[at]) : count(at);
    return html`<div class="readings" ${host(readings)}></div>
      <div class="plot" data-kind=${played.kind} ${host(measure)}>
        <svg class="chart" aria-hidden="true" width=${plot.value.width} height=${plot.value.height}>
          ${drawn?.drawing}
          ${
            drawn &&
            svg`<rect class="ahead" x=${x} y="0" width=${drawn.box.right + 2 - (x ?? 0)} height=${drawn.box.bottom - 3} />
            <g class="handle" transform="translate(${x},0)">
              <path d="M0,${drawn.box.top - 4}V${drawn.box.bottom}" />
              <circle class="reading" cy=${drawn.y(own.error[at])} r="3" />
              <circle class="knob" cy=${drawn.box.bottom} r="6.5" />
            </g>`
          }
        </svg>
        <input type="range" min="0" max=${played.last} step="1" .value=${liveValue(String(at))} aria-label=${t(played.name)}
          aria-valuetext="${place}, ${leaves(own.leafCounts[at])}" @input=${input} @pointerdown=${drag} @pointermove=${drag}
          @lostpointercapture=${release} @mousedown=${(/** @type {Event} */ event) => event.preventDefault()} />
      </div>`;
  })(element);
};
