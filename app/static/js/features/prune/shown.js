// How a request names the tree on screen.
import { computed } from "signals";
import { fit, frame, order, sequence } from "../../state.js";

/** @typedef {PostBody<"/api/evaluation">} Shown */
/** @typedef {NonNullable<Shown["pruning"]>} Pruning */
/** A pruning method's sequence, with the question that it answers. @typedef {Sequence & {pruning?: Pruning}} Played */

/** One frame of the present tree's timeline. @param {Played} played @param {number} at @returns {Shown | null} */
export function requestFor(played, at) {
  const tree = fit.value?.spec;
  if (!tree) return null;
  if (played.pruning) return { tree, pruning: played.pruning, verdicts: at };
  return played.kind === "alpha" ? { tree, alpha: played.x[at] } : { tree, step: at, order: order.value };
}

/** Spread it into the body of any request about the tree on screen. */
export const shownRequest = computed(() => sequence.value && requestFor(sequence.value, frame.value));
