// Error against the number of trees. As on the main timeline, the chart is the slider.
import { line, max, scaleLinear } from "d3";
import { html, liveValue, nothing, svg } from "lit";
import { computed } from "signals";
import { textSize } from "../../lib/appearance.js";
import { sizeOf, styles, view } from "../../lib/component.js";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { errorText } from "../../model/describe.js";
import { base, FOREST_SIZE } from "./state.js";

/** `kind` is a class of the line's. @typedef {{kind: string, label: string, y: (number | null)[]}} Line */

/** `--plot` in compare.css. */
const HEIGHT = 128;
/** Half the width of the slider's unseen thumb, which stops that far short of either end. */
const THUMB = 8;

/** @param {{lines: Readable<Line[]>, count: Readable<number>, seek: (count: number) => void}} options @returns {Component} */
export const errorChart =
  ({ lines, count, seek }) =>
  (element) => {
    const room = sizeOf(element);
    const chart = computed(() => {
      const [tree, text] = [base.value?.tree, textSize.value];
      if (!tree || !room.value.width || !lines.value.length) return null;
      const tallest = max(lines.value, ({ y }) => max(y, (error) => error ?? 0)) || 1;
      const [top, bottom] = [8, HEIGHT - 1.9 * text];
      const y = scaleLinear([0, tallest], [bottom, top]);
      const ticks = y.ticks(36 / text).map((value) => ({ at: y(value), label: errorText(tree, value) }));
      const left = 16 + (max(ticks, ({ label }) => textWidth(label, text)) ?? 0);
      const x = scaleLinear([1, FOREST_SIZE], [left, room.value.width - 1.5 * text]);
      const path = /** @type {import("d3-shape").Line<number | null>} */ (/** @type {unknown} */ (line()))
        .defined((error) => error !== null)
        .x((_, index) => x(index + 1))
        .y((error) => y(error ?? 0));
      const drawing = svg`<g class="axis">
          ${ticks.map(
            ({ at, label }) => svg`<path class="grid" d="M${left},${at}H${x(FOREST_SIZE)}" />
              <text x=${left - 9} y=${at} dy="0.35em" text-anchor="end">${label}</text>`,
          )}
          ${[1, ...x.ticks(room.value.width / (8 * text))].map(
            (trees) => svg`<text x=${x(trees)} y=${bottom + 1.5 * text} text-anchor="middle">${trees}</text>`,
          )}
        </g>
        ${lines.value.toReversed().map(({ kind, y }) => svg`<path class="line ${kind}" d=${path(y)} />`)}`;
      return { tree, x, y, top, bottom, drawing };
    });

    return view(() => {
      if (!chart.value) return nothing;
      const { tree, x, y, top, bottom, drawing } = chart.value;
      const [left, right] = x.range();
      const errors = lines.value.map((one) => one.y[count.value - 1]);
      const name = t({ en: "Trees", zh: "树的数量" });
      return html`<div class="readings">
          <span>${name.toLowerCase()} <b>${count.value}</b> / ${FOREST_SIZE}</span>
          ${lines.value.map(
            ({ kind, label }, index) => html`<span data-line=${kind}>
              <svg class="key" viewBox="0 0 18 10" aria-hidden="true"><path class="line ${kind}" d="M1,5H17" /></svg>${label}
              <b>${errors[index] === null ? "–" : errorText(tree, errors[index])}</b>
            </span>`,
          )}
        </div>
        <div class="plot">
          <svg class="chart" role="img" width=${room.value.width} height=${HEIGHT}
            aria-label=${t({ en: "Error by number of trees", zh: "误差与树的数量" })}>
            ${drawing}
            <g class="handle" transform="translate(${x(count.value)},0)">
              <path d="M0,${top - 4}V${bottom}" /><circle cy=${y(errors[0] ?? 0)} r="3" /><circle class="knob" cy=${bottom} r="6.5" />
            </g>
          </svg>
          <input type="range" min="1" max=${FOREST_SIZE} .value=${liveValue(String(count.value))} aria-label=${name}
            ${styles({ left: `${left - THUMB}px`, width: `${right - left + 2 * THUMB}px` })}
            @input=${(/** @type {any} */ { target }) => seek(target.valueAsNumber)} />
        </div>`;
    })(element);
  };
