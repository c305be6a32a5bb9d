// The chart that is also the slider: error and leaves along a sequence of subtrees.
import { html, liveValue, nothing, svg } from "lit";
import { computed, signal } from "signals";
import { textSize } from "../lib/appearance.js";
import { host, sizeOf, view } from "../lib/component.js";
import { t } from "../lib/text.js";
import { errorName, errorText } from "../model/describe.js";
import { count, leaves, number } from "../model/format.js";
import { timelineChart, totalsOf } from "./timeline/chart.js";

/**
 * @typedef {object} TimelineOptions
 * @property {Readable<Sequence | null>} sequence
 * @property {Readable<number>} frame
 * @property {(frame: number) => void} seek
 * @property {(sequence: Sequence) => Series[]} [series] beside the training error; may read signals
 * @property {(sequence: Sequence) => Marker[]} [markers]
 * @property {Signal<boolean>} [scrubbing] set while the slider is held
 */

/** @param {Words} measure */
const onTraining = (measure) => ({ en: `training ${measure.en}`, zh: `训练${measure.zh}` });

/** @param {string} kind a class of the line's */
const key = (kind) =>
  html`<svg class="key" viewBox="0 0 18 10" aria-hidden="true"><path class=${kind} d="M1,5H17" /></svg>`;

/** @param {string} kind @param {Words} label @param {string} value */
const reading = (kind, label, value) => html`<span>${key(kind)}${t(label)} <b>${value}</b></span>`;

/** @param {ReturnType<typeof timelineChart>} chart @param {number} frame @param {number} error */
function handle({ box, scale, y }, frame, error) {
  const x = scale.positions[frame];
  return svg`<rect class="ahead" x=${x} y=${box.top - 2} width=${box.right + 2 - x} height=${Math.max(0, box.bottom - box.top - 1)} />
    <g class="handle" transform="translate(${x},0)">
      <path d="M0,${box.top - 4}V${box.bottom}" />
      <circle class="reading" cy=${y(error)} r="3" />
      <circle class="knob" cy=${box.bottom} r="6.5" />
    </g>`;
}

/** @param {TimelineOptions} options @returns {Component} */
export const timelineView = (options) => (element) => {
  const { sequence, frame, seek, scrubbing = signal(false) } = options;
  element.classList.add("timeline");
  const size = signal({ width: 0, height: 0 });
  /** @type {Component} */
  const measure = (plot) =>
    sizeOf(plot).subscribe((measured) => {
      size.value = measured;
    });
  const totals = computed(() => sequence.value && totalsOf(sequence.value));
  const series = computed(() => (sequence.value && options.series?.(sequence.value)) || []);
  const chart = computed(() => {
    if (!sequence.value || !totals.value || !size.value.width) return null;
    const markers = options.markers?.(sequence.value) ?? [];
    return timelineChart(sequence.value, totals.value, series.value, markers, size.value, textSize.value);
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
    if (scrubbing.peek() && chart.value)
      seek(chart.value.scale.frameAt(event.clientX - slider.getBoundingClientRect().left));
  }
  const release = () => {
    scrubbing.value = false;
  };
  /**
   * The browser's own handling of a drag knows nothing of the log scale, so only its keys are heard.
   * @param {Event} event
   */
  const input = ({ target }) => {
    const slider = /** @type {HTMLInputElement} */ (target);
    if (scrubbing.peek()) slider.value = String(frame.peek());
    else seek(slider.valueAsNumber);
  };

  return view(() => {
    const [played, own, drawn, at] = [sequence.value, totals.value, chart.value, frame.value];
    if (!played || !own) return nothing;
    const { tree, log, last } = played;
    const place = log ? number(played.x[at]) : count(at);
    return html`<div class="readings">
        <span class="place">${t(played.axis)} ${log ? "= " : ""}<b>${place}</b>${log ? "" : ` / ${count(last)}`}</span>
        <span>${played.kind === "grow" ? nothing : key("leaf-key")}<b>${leaves(own.leaves[at])}</b></span>
        ${reading("line", onTraining(errorName(tree)), errorText(tree, own.error[at]))}
        ${series.value.map(({ label, y, dash = "dashed" }) => reading(`line ${dash}`, label, errorText(tree, y[at])))}
        ${own.cost && reading("line cost", { en: "cost R(T)", zh: "代价 R(T)" }, number(own.cost[at]))}
      </div>
      <div class="plot" data-kind=${played.kind} ${host(measure)}>
        <svg class="chart" aria-hidden="true" width=${size.value.width} height=${size.value.height}>
          ${drawn?.drawing}${drawn && handle(drawn, at, own.error[at])}
        </svg>
        <input type="range" min="0" max=${last} step="1" .value=${liveValue(String(at))}
          aria-label=${t(played.name)} aria-valuetext="${place}, ${leaves(own.leaves[at])}"
          @input=${input} @pointerdown=${drag} @pointermove=${drag} @lostpointercapture=${release}
          @mousedown=${(/** @type {Event} */ event) => event.preventDefault()} />
      </div>`;
  })(element);
};
