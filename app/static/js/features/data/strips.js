// Strips under the header: a sample's own line and controls, and the notices on the data.

import { html, liveValue, nothing } from "lit";
import { computed, signal } from "signals";
import { view } from "../../lib/component.js";
import { iconButton } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { cleared } from "../../lib/records.js";
import { language, t } from "../../lib/text.js";
import { count } from "../../model/format.js";
import { changeSpec, fit, mode, spec, step } from "../../state.js";
import { generatedParts, specOf } from "./choices.js";
import { asInSample, currentSamples, openDataPanel } from "./sources.js";

const SIZES = [20, 40, 60, 100, 200, 400, 1000, 2000, 4000, 10_000];
const NOISES = [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6];
const SHOWN_NOTICES = 3;
const DISMISS = { en: "Dismiss", zh: "关闭提示" };

/** @param {Words} label @param {number[]} stops @param {number} current @param {(value: number) => void} choose */
function slider(label, stops, current, choose) {
  const at = stops.findLastIndex((stop) => stop <= current);
  return html`<label class="data-slider">${t(label)}
    <input type="range" min="0" max=${stops.length - 1} .value=${liveValue(String(at))} aria-valuetext=${current}
      @input=${(/** @type {any} */ event) => choose(stops[event.target.valueAsNumber])} />
    <b aria-hidden="true">${count(current)}</b>
  </label>`;
}

/** @param {NonNullable<ReturnType<typeof generatedParts>>} parts */
function sizeAndNoise({ shape, rows, noise }) {
  const choose = (/** @type {number} */ rows, /** @type {number} */ noise) =>
    changeSpec({ dataset: `${shape}-${rows}-${noise}` });
  return [
    slider({ en: "Size", zh: "样本数" }, SIZES, rows, (value) => choose(value, noise)),
    slider({ en: "Noise", zh: "噪声" }, NOISES, noise, (value) => choose(rows, value)),
  ];
}

/** Another tree on the same table, at the same step. @param {import("./choices.js").Sample} sample */
function siblingButton(sample) {
  function open() {
    const { dataset, ...options } = spec.peek();

    const { dataset: _, ...wanted } = specOf(sample, language.value);
    changeSpec({ ...cleared(Object.keys(options)), ...wanted, dataset });
  }
  return html`<button class="small" @click=${open}>${t(sample.title)}</button>`;
}

const dismissedSample = signal("");

export const sampleStrip = view(() => {
  const [sample, ...siblings] = currentSamples.value;
  if (!sample?.about || sample.group === "real" || sample.id === dismissedSample.value) return nothing;
  const parts = generatedParts(spec.value.dataset);
  const dismiss = () => {
    dismissedSample.value = sample.id;
  };
  return html`<div class="banner data-strip">
    <p>${parts || asInSample.value ? t(sample.about) : nothing} ${sample.credit ? html`<span class="muted">${t(sample.credit)}</span>` : nothing}</p>
    ${parts ? sizeAndNoise(parts) : [siblings.map(siblingButton), iconButton("close", DISMISS, dismiss)]}
  </div>`;
});

/** The notices already dismissed, each with the id of its table. */
const dismissedNotices = signal(/** @type {Set<string>} */ (new Set()));
const keyOf = (/** @type {string} */ message) => `${fit.value?.spec.dataset} ${message}`;
const freshNotices = computed(() =>
  (fit.value?.tree.notices ?? [])
    .map(({ message }) => message)
    .filter((text) => !dismissedNotices.value.has(keyOf(text))),
);

const hasBegun = computed(() => step.value !== 0 || mode.value !== "grow");

export const noticeStrip = view(() => {
  const notices = freshNotices.value;
  // Once work on the tree has begun, it needs the room more.
  const listed = hasBegun.value ? 1 : SHOWN_NOTICES;
  const more = notices.length - listed;
  const dismiss = () => {
    dismissedNotices.value = new Set([...dismissedNotices.value, ...notices.map(keyOf)]);
  };
  const review = more > 0 ? { en: `${more} more…`, zh: `还有 ${more} 条…` } : { en: "Review…", zh: "查看…" };
  const strip = html`<div class="banner data-strip notices">
    ${icon("info")}
    <ul>${notices.slice(0, listed).map((text) => html`<li>${text}</li>`)}</ul>
    <button class="small" @click=${() => openDataPanel()}>${t(review)}</button>
    ${iconButton("close", DISMISS, dismiss)}
  </div>`;
  return html`<div role="status">${notices.length ? strip : nothing}</div>`;
});
