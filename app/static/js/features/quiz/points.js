// A guess's points: its share of the best, from the server's own figures. Only the best, or a tie with it, gets them all.

/** @import {Explanation, Working} from "../explain/figures.js" */

export const FULL = 100;

/** @param {number} share */
const shortOfFull = (share) => Math.max(0, Math.min(FULL - 1, Math.round(FULL * share) || 0));

/**
 * Why a split with a good gain ratio was never in the running.
 * @param {Explanation} answer @param {Working} guess @returns {"below_average" | "not_by_gain" | null}
 */
export function ruledOut({ ranking }, { test, shortfall, best, tied }) {
  if (ranking.some(({ feature, verdict }) => feature === test.feature && verdict === "below_average")) {
    return "below_average";
  }
  return shortfall !== null && shortfall < 0 && !best && !tied ? "not_by_gain" : null;
}

/** A split that is ruled out is judged on its gain as well, or it could beat the best. @param {Explanation} answer @param {Working} guess */
export function splitPoints(answer, guess) {
  const { best } = answer;
  if (!best || !guess.allowed) return 0;
  // Under sigma even the best can lose, and a greater loss is no greater share.
  const share = best.score > 0 ? guess.score / best.score : 0;
  if (ruledOut(answer, guess)) return shortOfFull(Math.min(share, guess.gain / best.gain));
  return guess.shortfall === 0 ? FULL : shortOfFull(share);
}

/** @typedef {PostAnswer<"/api/weakest-links">["candidates"][number]} Link */

/** @param {Link} weakest @param {Link} guess */
export const linkPoints = (weakest, guess) => (guess.weakest ? FULL : shortOfFull(weakest.g / guess.g));
