// Numbers and dates as the page writes them.
import { t } from "../lib/text.js";

/** Lifts a half that floating point left just short, so that it rounds up as it does by hand. */
const halfUp = (/** @type {number} */ value) => value * (1 + 1e-13);
const DAY = 86_400;
const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {string} text */
const withMinus = (text) => text.replaceAll("-", "−");

/** @param {number} value */
const scientific = (value) => withMinus(value.toExponential().replace("+", ""));

/** A value with all of its digits. @param {number} value */
export function exact(value) {
  const size = Math.abs(value);
  return size >= 1e15 || (size > 0 && size < 1e-5) ? scientific(value) : withMinus(String(value));
}

/** A value to a few significant digits; its whole part is never rounded away. @param {number} value */
export function number(value, digits = 3) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : withMinus(value > 0 ? "∞" : "-∞");
  const size = Math.abs(value);
  if (size >= 10 ** (digits - 1) && size < 1e12) return withMinus(grouped.format(Math.round(value)));
  const rounded = Number((digits < 12 && size < 1e300 ? halfUp(value) : value).toPrecision(digits));
  return size >= 1e12 ? scientific(rounded) : exact(rounded);
}

/**
 * A score in four decimal places, as worked examples print it, or in four digits if it is very small or large.
 * @param {number} value @param {number} [largest] in its column, whose style a smaller number follows
 */
export function decimal(value, largest = 0) {
  const size = Math.abs(value);
  const isWhole = Number.isInteger(Number(value.toPrecision(13)));
  if ((size < 1e-3 && largest < 0.01) || Math.max(size, largest) >= 1e4 || isWhole) return number(value, 4);
  return withMinus(halfUp(value).toFixed(4));
}

/**
 * A cost, which is divided further and so keeps four digits however small it is. It fits a narrow table.
 * @param {number} value
 */
export function figure(value) {
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-3)) return scientific(Number(halfUp(value).toPrecision(4)));
  return number(value, size < 1 ? 4 : size < 1000 ? 5 + Math.floor(Math.log10(size)) : 6);
}

/** A number for a list, whose commas its own would be taken for. @param {string} text */
export const ungrouped = (text) => text.replaceAll(",", "");

/** "[19612, 6238]". @param {string[]} counts */
export const countList = (counts) => `[${counts.map(ungrouped).join(", ")}]`;

/** A count of rows, which shared rows can make fractional. @param {number} value */
export const count = (value) => (value > 0 && value < 0.01 ? number(value, 1) : grouped.format(value));

/** @param {number} share from 0 to 1 */
export const percent = (share) =>
  `${share > 0 && share < 0.001 ? number(share * 100, 1) : Number(halfUp(share * 100).toFixed(1))}%`;

/** @param {number} value */
export const rows = (value) => t({ en: `${count(value)} ${value === 1 ? "row" : "rows"}`, zh: `${count(value)} 行` });

/** @param {number} value */
export const leaves = (value) =>
  t({ en: `${count(value)} ${value === 1 ? "leaf" : "leaves"}`, zh: `${count(value)} 个叶结点` });

/** A date, with as much of the time of day as it has. @param {number} seconds since 1970, UTC */
export function date(seconds) {
  const moment = new Date(seconds * 1000);
  if (Number.isNaN(moment.getTime())) return number(seconds);
  return moment
    .toISOString()
    .replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, "")
    .replace("T", " ");
}

/**
 * A threshold in as few digits as tell it from the values on either side.
 * @param {number} value @param {readonly number[] | null} [between] the neighbouring values
 * @param {string} [kind] the feature's
 */
export function threshold(value, between, kind) {
  const [below, above] = between ?? [value, value];
  if (kind === "date") {
    const rounded = [DAY, 60, 1].map((unit) => Math.floor(value / unit) * unit).find((at) => at >= below);
    return date(rounded ?? value);
  }
  // Twelve digits drop the noise of a midpoint. One that is short anyway stays, as a hand calculation would give it.
  const clean = value === -Number.MIN_VALUE ? 0 : Number(value.toPrecision(12));
  const separates = (/** @type {number} */ at) => (at > below && at < above) || at === value;
  if (!between || (clean === Number(clean.toPrecision(5)) && separates(clean))) return exact(clean);
  const wholeDigits = Math.abs(value) < 1e15 ? String(Math.trunc(Math.abs(value))).length : 1;
  for (let digits = Math.max(2, wholeDigits); digits < 17; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (separates(rounded)) return exact(rounded);
  }
  return exact(value);
}
