// Where a timeline's frames and ticks lie along its width.
import { bisector, scaleLinear, scaleLog } from "d3";
import { count, number } from "./format.js";

/** On an even axis the first steps of a longer run, which matter most, would share a few pixels. */
const EVEN_UP_TO = 150;

/** @param {number} value */
const isRound = (value) => /^[125]/.test(value.toExponential(0));

/**
 * @param {Sequence} sequence @param {number} left @param {number} right
 * @param {number} tickRoom pixels that a tick's label needs
 */
export function timelineScale({ x, last, log }, left, right, tickRoom) {
  const values = Array.from(x);
  const [least, most] = [values.find((value) => value > 0) ?? 1, values[last] || 1];
  const tickCount = Math.max(2, Math.floor((right - left) / tickRoom));
  const isLog = log || last > EVEN_UP_TO;
  // Zero has no place on a log axis, so it stands apart at the left. The last subtree lasts for ever, and gets a stretch too.
  const apart = Math.min(44, (right - left) / 10);
  const scale = isLog
    ? scaleLog([least < most ? least : most / 2, most], [left + apart, right - (log ? apart : 0)])
    : scaleLinear([0, most], [left, right]);
  const at = (/** @type {number} */ value) => (value > 0 ? scale(value) : left);

  const candidates = scale
    .ticks(isLog ? Math.max(tickCount, 10) : tickCount)
    .filter((value) => value > 0 && (log || Number.isInteger(value)));
  const powers = candidates.filter((value) => value.toExponential(0)[0] === "1");
  const narrow = most / least < 4;
  const wanted =
    !isLog || narrow
      ? candidates
      : candidates.filter(isRound).length <= tickCount
        ? candidates.filter(isRound)
        : powers;
  const ticks = [{ x: left, text: "0" }];
  for (const value of last ? wanted : []) {
    const needs = ticks.length > 1 ? tickRoom * 0.7 : tickRoom * 0.45;
    if (at(value) - ticks[ticks.length - 1].x >= needs)
      ticks.push({ x: at(value), text: log ? number(value) : count(value) });
  }

  const positions = values.map(at);
  const nearest = bisector((/** @type {number} */ position) => position).center;
  return {
    positions,
    ticks,
    /** @param {number} pixel */
    frameAt: (pixel) => (pixel >= positions[last] ? last : pixel <= left ? 0 : nearest(positions, pixel)),
  };
}

/**
 * Round errors to label, from the top down, at least `room` pixels apart.
 * @param {import("d3-scale").ScaleContinuousNumeric<number, number>} y
 * @param {boolean} rooted whether it is a square-root scale @param {number} room
 */
export function errorTicks(y, rooted, room) {
  const most = y.domain()[1];
  const candidates = rooted
    ? scaleLog([most / 500, most], [0, 1])
        .ticks()
        .filter(isRound)
    : y.ticks((y(0) - y(most)) / room);
  /** @type {number[]} */
  const kept = [];
  for (const value of candidates.reverse()) {
    const above = kept.at(-1);
    if (y(0) - y(value) >= room / 2 && (above === undefined || y(value) - y(above) >= room * 0.75)) kept.push(value);
  }
  return kept;
}
