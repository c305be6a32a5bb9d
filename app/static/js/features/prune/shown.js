// How a request names the tree on screen.
import { computed } from "signals";
import { fit, frame, order, sequence } from "../../state.js";

/** @typedef {PostBody<"/api/evaluation">} Shown */
/** @typedef {NonNullable<Shown["pruning"]>} Pruning */

/** One frame of the present tree's timeline. @param {Sequence} played @param {number} at @returns {Shown | null} */
export function requestFor(played, at) {
  const tree = fit.value?.spec;
  if (!tree) return null;
  if (played.kind === "grow") return { tree, step: at, order: order.value };
  if (played.kind === "alpha") return { tree, alpha: played.x[at] };
  return played.pruning ? { tree, pruning: played.pruning, verdicts: at } : { tree };
}

/** Spread it into the body of any request about the tree on screen. */
export const shownRequest = computed(() => sequence.value && requestFor(sequence.value, frame.value));
