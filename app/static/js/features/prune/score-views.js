// A tree's errors on some rows, as pure functions of a Score.
import { extent, scaleLinear } from "d3";
import { html, svg } from "lit";
import { textSize } from "../../lib/appearance.js";
import { styles } from "../../lib/component.js";
import { swatch } from "../../lib/controls.js";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { classColour } from "../../model/colour.js";
import { count, number, percent, rows } from "../../model/format.js";

/** @typedef {PostAnswer<"/api/evaluation">["training"]} Score */

/** With more classes than this, columns are headed by number; with many more, only the mistakes are listed. */
const [MOST_NAMED, MOST_CLASSES, MOST_MISTAKES] = [4, 30, 50];
const ACTUAL = { en: "actual", zh: "实际" };
const PREDICTED = { en: "predicted", zh: "预测" };

/** @param {Score} score */
export function scoreText({ rows: total, error, classes, r_squared }) {
  if (!classes) {
    const fit = r_squared === undefined ? "" : ` · R² ${number(r_squared)}`;
    return t({ en: `MSE ${number(error)}${fit}`, zh: `均方误差 ${number(error)}${fit}` });
  }
  const wrong = count(Math.round(error * total));
  return t({
    en: `${wrong} of ${rows(total)} wrong (${percent(error)})`,
    zh: `${rows(total)}中错 ${wrong} 行（${percent(error)}）`,
  });
}

/** @param {string[]} classes @param {number[][]} confusion */
function mistakeList(classes, confusion) {
  const mistakes = confusion
    .flatMap((row, actual) =>
      row.flatMap((n, predicted) => (n && actual !== predicted ? { actual, predicted, n } : [])),
    )
    .sort((a, b) => b.n - a.n);
  const name = (/** @type {number} */ index) => html`<td>${swatch(classColour(index))}${classes[index]}</td>`;
  return html`<table class="table">
    <caption class="hint">${t({ en: "The commonest mistakes", zh: "最常见的错误" })}</caption>
    <thead><tr><th>${t(ACTUAL)}</th><th>${t(PREDICTED)}</th><th class="number">${t({ en: "rows", zh: "行数" })}</th></tr></thead>
    <tbody>${mistakes.slice(0, MOST_MISTAKES).map(({ actual, predicted, n }) => html`<tr>${name(actual)}${name(predicted)}<td class="number">${count(n)}</td></tr>`)}</tbody>
  </table>`;
}

/** A cell is tinted by the class predicted, as deeply as its share of the actual class. @param {Score} score */
export function confusionTable({ classes = [], confusion = [] }) {
  if (classes.length > MOST_CLASSES) return mistakeList(classes, confusion);
  const named = classes.length <= MOST_NAMED;
  /** @param {number[]} row @param {number} actual */
  function cells(row, actual) {
    const total = row.reduce((sum, n) => sum + n, 0);
    return row.map((n, predicted) => {
      const tint = `color-mix(in srgb, ${classColour(predicted)} ${n ? 10 + (40 * n) / total : 0}%, transparent)`;
      return html`<td class=${n ? (actual === predicted ? "right" : "") : "muted"} ${styles({ background: tint })}>${count(n)}</td>`;
    });
  }
  return html`<div class="scroll-x" tabindex="0"><table class="confusion ${named ? "named" : ""}" aria-label=${t({ en: "Confusion matrix", zh: "混淆矩阵" })}>
    <thead>
      <tr><td></td><th scope="colgroup" colspan=${classes.length} class="muted">${t(PREDICTED)}</th></tr>
      <tr><th scope="col" class="muted">${t(ACTUAL)}</th>
        ${classes.map((name, index) => html`<th scope="col" title=${name} aria-label=${name}>${named ? name : index + 1}</th>`)}</tr>
    </thead>
    <tbody>${confusion.map(
      (row, actual) =>
        html`<tr><th scope="row" title=${classes[actual]}>${swatch(classColour(actual))}${named ? "" : `${actual + 1} `}${classes[actual]}</th>${cells(row, actual)}</tr>`,
    )}</tbody>
  </table></div>`;
}

/**
 * Predicted against actual. A perfect tree would put every row on the diagonal.
 * @param {Score} score @param {{width?: number, height?: number}} [size] @param {(value: number) => string} [colourOf]
 */
export function fitPlot(
  { actual = [], predicted = [] },
  { width = 340, height = 190 } = {},
  colourOf = () => "currentColor",
) {
  const [low = 0, high = 0] = extent([...actual, ...predicted]);
  const x = scaleLinear(low < high ? [low, high] : [low - 1, high + 1], [0, 1]).nice(4);
  const [text, [from, to]] = [textSize.value, x.domain()];
  const digits = Math.min(15, 3 + Math.ceil(Math.log10(Math.max(Math.abs(from), Math.abs(to)) / (to - from))));
  const label = (/** @type {number} */ value) => number(value, digits);
  const widest = Math.max(...x.ticks(4).map((tick) => textWidth(label(tick), text)));
  const box = { left: widest + text * 1.9, right: width - widest / 2 - 2, top: text / 2, bottom: height - text * 2.6 };
  const y = x.range([box.left, box.right]).copy().range([box.bottom, box.top]);
  const across = x.ticks(Math.min(4, (box.right - box.left) / (2 * widest + text)));
  const radius = actual.length > 300 ? 1.8 : 2.8;
  const byLeaf = Map.groupBy(actual.keys(), (row) => colourOf(predicted[row]));
  const dots = (/** @type {number[]} */ some) =>
    some.map((row) => `M${x(actual[row]).toFixed(1)},${y(predicted[row]).toFixed(1)}h0`).join("");
  return html`<svg class="chart fit-plot" role="img" width=${width} height=${height} aria-label=${t({ en: "Predicted against actual", zh: "预测值与实际值" })}>
    <g class="axis">
      ${y.ticks(height > text * 12 ? 4 : 2).map(
        (tick) => svg`<path class="grid" d="M${box.left},${y(tick)}H${box.right}" />
          <text x=${box.left - 5} y=${y(tick) + text * 0.35} text-anchor="end">${label(tick)}</text>`,
      )}
      ${across.map((tick) => svg`<text x=${x(tick)} y=${box.bottom + text * 1.25} text-anchor="middle">${label(tick)}</text>`)}
      <path class="dashed" stroke="currentColor" d="M${box.left},${box.bottom}L${box.right},${box.top}" />
      <text x=${(box.left + box.right) / 2} y=${height - 2} text-anchor="middle">${t(ACTUAL)}</text>
      <text transform="translate(${text * 0.8},${(box.top + box.bottom) / 2}) rotate(-90)" text-anchor="middle">${t(PREDICTED)}</text>
    </g>
    ${[...byLeaf].map(([colour, some]) => svg`<path stroke=${colour} stroke-width=${2 * radius} stroke-linecap="round" opacity="0.75" d=${dots(some)} />`)}
  </svg>`;
}
