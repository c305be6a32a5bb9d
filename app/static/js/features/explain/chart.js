// A numeric feature in one node: its rows above the gain of every threshold, with a threshold to drag.

import { bisector, extent, line, max, range, scaleLinear, scaleUtc, sum } from "d3";
import { html, nothing, svg } from "lit";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { classColour, paletteOf } from "../../model/colour.js";
import { kindOf, splitsOnMissing } from "../../model/describe.js";
import { date, decimal, exact } from "../../model/format.js";
import { gainName, testText } from "./figures.js";
import { stripesOf } from "./groups.js";

/** @import {Spread, Working} from "./figures.js" */
/** @typedef {import("d3-scale").ScaleLinear<number, number>} Scale */

const MOST_MARKED_POINTS = 20;
const MOST_STACKED = 100;
const SMALLEST_DOT = 2.2;

/** @param {Working} point */
const thresholdOf = (point) => point.test.threshold ?? 0;
const nearest = bisector(thresholdOf).center;

/**
 * A dot a row, in stacks (Wilkinson 1999), none of which spans the best threshold. Null where they would not fit.
 * @param {Spread} spread @param {Scale} x @param {number} height
 */
function stackedDots({ dots, curve }, x, height) {
  if (!dots || dots.x.length > MOST_STACKED) return null;
  const order = range(dots.x.length).sort((a, b) => dots.x[a] - dots.x[b]);
  const cut = curve.find(({ best }) => best)?.test.threshold ?? Infinity;
  for (let radius = Math.min(height / 9, 7); radius >= SMALLEST_DOT; radius *= 0.85) {
    /** @type {number[][]} */
    const stacks = [];
    for (const row of order) {
      const stack = stacks.at(-1) ?? [];
      const [first, value] = [dots.x[stack[0]], dots.x[row]];
      if (x(value) - x(first) < 2 * radius && (value <= cut || first > cut)) stack.push(row);
      else stacks.push([row]);
    }
    if (stacks.some(({ length }) => length * 2 * radius > height)) continue;
    return stacks.map((stack) => {
      const at = sum(stack, (row) => x(dots.x[row])) / stack.length;
      return stack
        .sort((a, b) => dots.y[a] - dots.y[b])
        .map(
          (row, level) =>
            svg`<circle data-row cx=${at} cy=${height - radius * (2 * level + 1)} fill=${classColour(dots.y[row])}
              r=${(radius - 0.3) * Math.sqrt(Math.max(0.15, dots.weight[row]))} />`,
        );
    });
  }
  return null;
}

/** @param {Tree} tree @param {Spread["bins"]} bins @param {Scale} x @param {number} height */
function bars(tree, bins, x, height) {
  const tallest = max(bins, ({ rows }) => rows.samples) ?? 1;
  return bins.map(({ low, high, rows }) => {
    const width = Math.min(28, Math.max(1, x(high) - x(low) - 1));
    const size = Math.max(1.5, (height * rows.samples) / tallest);
    let top = height;
    return stripesOf(tree, rows).map(({ colour, share }) => {
      top -= share * size;
      return svg`<rect x=${(x(low) + x(high) - width) / 2} y=${top} width=${width} height=${share * size} fill=${colour} />`;
    });
  });
}

/** The target against the feature, under the two means. @param {Tree} tree @param {NonNullable<Spread["dots"]>} dots @param {Scale} x @param {number} height */
function scatter(tree, dots, x, height) {
  const [low = 0, high = 0] = extent(dots.y);
  const y = scaleLinear([low, high], [height - 4, 4]).clamp(true);
  const radius = dots.x.length > 60 ? 1.8 : 3.2;
  const marks = dots.x.map(
    (at, row) =>
      svg`<circle data-row cx=${x(at)} cy=${y(dots.y[row])} r=${radius} fill=${paletteOf(tree).of(dots.y[row])} />`,
  );
  return { marks, y };
}

/** @param {Spread} spread @param {number} width @returns {Scale} */
function axisOf({ bins, by_rank }, width) {
  const edges = by_rank ? [bins[0].low, ...bins.map(({ high }) => high)] : [bins[0].low, bins[bins.length - 1].high];
  const places = edges.map((_, i) => 4 + (i * (width - 8)) / (edges.length - 1));
  // The widest range would overflow.
  return scaleLinear(Number.isFinite(edges[1] - edges[0]) ? edges : edges.map((edge) => edge / 2), places).clamp(true);
}

/** Round values at about even steps along the axis. @param {Scale} x @param {boolean} dates @param {number} wanted */
function tickValues(x, dates, wanted) {
  const edges = x.domain();
  /** @param {number[]} span @param {number} count */
  const round = (span, count) =>
    dates
      ? scaleUtc(
          span.map((seconds) => seconds * 1000),
          [0, 1],
        )
          .ticks(count)
          .map((day) => Number(day) / 1000)
      : scaleLinear(span, [0, 1]).ticks(count);
  if (edges.length === 2) return round(edges, wanted);
  return range(wanted).flatMap((i) => {
    const middle = Math.round(((i + 0.5) * (edges.length - 1)) / wanted);
    const near = round([edges[Math.max(0, middle - 2)], edges[Math.min(edges.length - 1, middle + 2)]], 2);
    return near.length ? [near[bisector((/** @type {number} */ value) => value).center(near, edges[middle])]] : [];
  });
}

/** @param {Scale} x @param {boolean} dates @param {number} size */
function axisTicks(x, dates, size) {
  const [left = 0, right = 0] = extent(x.range());
  for (let wanted = 7; ; wanted--) {
    const values = tickValues(x, dates, wanted);
    const ticks = values
      .map((value) => ({ at: x(value), label: dates ? date(value) : exact(value) }))
      .map((tick) => ({ ...tick, half: textWidth(tick.label, size) / 2 }))
      .filter(({ at, half }) => at - half > left - size && at + half < right + size);
    const clear = ticks.every((tick, i) => !i || tick.at - tick.half > ticks[i - 1].at + ticks[i - 1].half + size);
    if (clear || wanted === 1) return clear ? ticks : ticks.slice(0, 1);
  }
}

/**
 * The gain of every threshold, between two heights. Stretches that the options rule out are faint.
 * @param {Tree} tree @param {Working[]} curve @param {Scale} x
 * @param {{top: number, bottom: number, width: number, size: number, toBeat: number}} frame
 */
function gainCurve(tree, curve, x, { top, bottom, width, size, toBeat }) {
  const [least = 0, most = 0] = extent([0, ...curve.map(({ gain }) => gain)]);
  // The winner's level is drawn only where it does not flatten this curve.
  const level = toBeat > most && toBeat < 5 * most ? toBeat : null;
  const y = scaleLinear([least, level ?? (most > least ? most : 1)], [bottom, top + 0.75 * size]).clamp(true);
  // Every threshold between two neighbouring values gains the same.
  const steps = curve.flatMap(({ test, gain }) =>
    (test.between ?? []).map((value) => /** @type {[number, number]} */ ([x(value), y(gain)])),
  );
  const whole = line()(steps);
  // The curve's name goes in whichever top corner the curve leaves free.
  const clearance = (/** @type {(at: number) => boolean} */ inCorner) =>
    Math.min(bottom, ...steps.filter(([at]) => inCorner(at)).map(([, height]) => height));
  const onLeft = clearance((at) => at < 5 * size) >= clearance((at) => at > width - 5 * size);
  const marks = svg`<path class="grid" d="M0,${top + 0.5}H${width}" />
    ${whole && svg`<path class="why-area" d="${whole}V${y(0)}H${steps[0][0]}Z" /><path class="line why-barred" d=${whole} />`}
    ${level && svg`<path class="why-to-beat" d="M0,${y(level)}H${width}" />`}
    <path class="line" d=${line().defined((_, i) => curve[i >> 1].allowed)(steps) ?? ""} />
    ${curve.map((point) => {
      const peak = point.best || point.tied;
      return peak || curve.length <= MOST_MARKED_POINTS
        ? svg`<circle class="why-point ${point.allowed ? "" : "barred"}" cx=${x(thresholdOf(point))} cy=${y(point.gain)} r=${peak ? 3.2 : 1.9} />`
        : nothing;
    })}
    <text class="why-label" x=${onLeft ? 0 : width} y=${top + 1.85 * size} text-anchor=${onLeft ? "start" : "end"}>${gainName(tree)}</text>`;
  return { marks, y };
}

/**
 * Lays the chart out once, and returns what draws it with the threshold at a given split.
 * @param {Tree} tree @param {Spread} spread
 * @param {{width: number, height: number, size: number, toBeat?: number, blind?: boolean, pick?: (point: Working) => void}} options
 *   `size` is the text's, `toBeat` the winner's gain, `blind` hides every gain, and `pick` hears of each threshold dragged to
 */
export function thresholdChart(tree, spread, { width, height, size, toBeat = 0, blind = false, pick }) {
  const { feature, curve, bins, dots } = spread;
  const plot = height - 1.5 * size;
  const rowsHeight = blind ? plot : Math.round(plot * (tree.task === "regression" ? 0.55 : 0.5));
  const x = axisOf(spread, width);
  const cloud = dots && tree.task === "regression" ? scatter(tree, dots, x, rowsHeight) : null;
  const marks = cloud?.marks ?? stackedDots(spread, x, rowsHeight) ?? bars(tree, bins, x, rowsHeight);
  const gains = blind ? null : gainCurve(tree, curve, x, { top: rowsHeight, bottom: plot, width, size, toBeat });
  const dates = kindOf(tree, feature) === "date";
  const backdrop = svg`<g>${marks}</g>${gains?.marks}
    <g class="axis">
      <path stroke="currentColor" d="M0,${(gains?.y(0) ?? plot) + 0.5}H${width}" />
      ${axisTicks(x, dates, size).map(
        ({ at, label }) =>
          svg`<path stroke="currentColor" d="M${at},${plot}v4" /><text x=${at} y=${height - 0.15 * size} text-anchor="middle">${label}</text>`,
      )}
    </g>`;

  /** @param {PointerEvent} event */
  function drag(event) {
    const chart = /** @type {SVGElement} */ (event.currentTarget);
    if (event.type === "pointerdown") chart.setPointerCapture(event.pointerId);
    if (!chart.hasPointerCapture(event.pointerId) || !curve.length) return;
    pick?.(curve[nearest(curve, x.invert(event.clientX - chart.getBoundingClientRect().left))]);
  }

  /** @param {number} index @returns {(event: KeyboardEvent) => void} */
  const press = (index) => (event) => {
    const moves = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };
    const by = { ...moves, Home: -curve.length, End: curve.length }[event.key];
    if (!by || !curve.length) return;
    event.preventDefault();
    pick?.(curve[Math.max(0, Math.min(curve.length - 1, index + by))]);
  };

  /** @param {Working} working */
  function marker(working) {
    const at = x(thresholdOf(working));
    const means = working.branches.map(({ mean }, side) =>
      cloud && mean !== null ? svg`<path class="why-mean" d="M${side ? width : 0},${cloud.y(mean)}H${at}" />` : nothing,
    );
    return svg`${means}<path class="why-cut" d="M${at},0V${plot}" />
      <circle class="why-handle" cx=${at} cy=${gains?.y(working.gain) ?? plot} r=${size / 2.2} />`;
  }

  /** @param {Working | null} working @param {number} [swept] how far the threshold has come from the left, 0 to 1 */
  return (working, swept = 1) => {
    const placed = working && !splitsOnMissing(working.test) ? working : null;
    const index = placed && curve.length ? nearest(curve, thresholdOf(placed)) : 0;
    const passing = placed && swept < 1 && curve[nearest(curve, x.invert(x(thresholdOf(placed)) * swept))];
    const name = t({ en: `Threshold of ${feature}`, zh: `${feature} 的阈值` });
    const gain = working && !blind ? `, ${gainName(tree)} ${decimal(working.gain)}` : "";
    const value = working ? testText(tree, working.test) + gain : t({ en: "none yet", zh: "尚未选择" });
    const title = blind
      ? t({ en: `Rows by ${feature}`, zh: `${feature} 上的样本分布` })
      : t({ en: `Gain by threshold of ${feature}`, zh: `${feature} 各阈值的增益` });
    const picture = html`<svg class="chart" width=${width} height=${height} role="img" data-legend
      aria-label=${title}>
      ${backdrop}${placed ? marker(passing || placed) : nothing}
    </svg>`;
    if (!pick || !curve.length) return picture;
    return html`<div class="why-slider" role="slider" tabindex="0" aria-label=${name} aria-valuemin="1"
      aria-valuemax=${curve.length} aria-valuenow=${index + 1} aria-valuetext=${value}
      @pointerdown=${drag} @pointermove=${drag} @keydown=${press(index)}>${picture}</div>`;
  };
}
