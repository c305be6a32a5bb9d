// What is on screen: a function of the tree, the step or alpha, and the selection. Nothing here asks the server.

import { batch, computed, signal } from "signals";
import { withoutUnset } from "./lib/records.js";
import { field, isCount, isRecord, isString, oneOf } from "./lib/url.js";
import { alphaSequence, frameOfAlpha, GROWTH_ORDERS, growthSequence } from "./model/sequence.js";
import { nearestPresent } from "./model/subtree.js";

/** @type {Spec} */
export const FIRST_SPEC = { dataset: "penguins" };

const FEW_SPLITS = 24;

/** The tree that is asked for. */
export const spec = field("spec", FIRST_SPEC, (value) => isRecord(value) && isString(value.dataset));
/** The last tree that arrived, with its own spec: ask the server about this one. */
export const fit = signal(/** @type {Fit | null} */ (null));
export const tree = computed(() => fit.value?.tree ?? null);

export const mode = field("mode", "grow", isString);
/** Whether the other modes show the tree as Grow or as Prune left it. */
const cameFrom = field("from", /** @type {"grow" | "prune"} */ ("grow"), oneOf("grow", "prune"));
export const phase = computed(() => (mode.value === "grow" || mode.value === "prune" ? mode.value : cameFrom.value));

export const order = field("order", /** @type {(typeof GROWTH_ORDERS)[number]} */ ("best"), oneOf(...GROWTH_ORDERS));
/** "all" stays at the end when an option changes the number of splits. */
export const step = field("step", /** @type {number | "all"} */ (0), (value) => value === "all" || isCount(value));
export const alpha = field("alpha", 0, (value) => Number.isFinite(value) && value >= 0);
/** Another pruning method's sequence, which then takes the place of alpha's, and the frame reached in it. */
export const pruning = signal(/** @type {Sequence | null} */ (null));
export const verdict = field(
  "verdict",
  /** @type {number | "all"} */ (0),
  (value) => value === "all" || isCount(value),
);

export const selected = field("node", /** @type {number | null} */ (null), isCount);
/** The node around which a tree too large for the screen is drawn. */
export const focus = field("focus", /** @type {number | null} */ (null), isCount);
export const hovered = signal(/** @type {number | null} */ (null));
/** Nodes from the root down that a row passes through. */
export const trail = signal(/** @type {number[]} */ ([]));
/** True while the timeline is being dragged. */
export const scrubbing = signal(false);

export const growth = computed(() => tree.value && growthSequence(tree.value, order.value));
const weakestLinks = computed(() => tree.value && alphaSequence(tree.value));

export const sequence = computed(() => {
  if (phase.value === "grow") return growth.value;
  return pruning.value?.tree === tree.value && pruning.value ? pruning.value : weakestLinks.value;
});

export const frame = computed(() => {
  if (!sequence.value) return 0;
  const { kind, last, tree } = sequence.value;
  if (kind === "alpha") return frameOfAlpha(tree, alpha.value);
  const reached = (kind === "grow" ? step : verdict).value;
  return reached === "all" ? last : Math.min(reached, last);
});

/** The tree on screen. */
export const shown = computed(() => sequence.value?.at(frame.value) ?? null);
/** After a jump to the end of a long growth, the news is the whole tree and not its last, slightest split. */
export const atFullSize = computed(
  () => phase.value === "grow" && step.value === "all" && !focus.value && frame.value > FEW_SPLITS,
);
/** The nodes just split or cut. */
export const active = computed(
  () => (mode.value === phase.value && !atFullSize.value && sequence.value?.active(frame.value)) || [],
);

/** The node that side panels talk about: the selected one, else the one just split or cut, else the root. */
export const subject = computed(() => {
  if (!shown.value) return null;
  return shown.value.tree.nodes[nearestPresent(shown.value, selected.value ?? active.value[0] ?? 0)];
});

/** Moves the timeline. A move of one frame brings its node into view. @param {number} wanted */
export function goTo(wanted) {
  const played = sequence.peek();
  const from = frame.peek();
  const to = Math.max(0, Math.min(played?.last ?? 0, wanted));
  if (!played || to === from) return;
  batch(() => {
    if (played.kind === "alpha") alpha.value = played.x[to];
    else (played.kind === "grow" ? step : verdict).value = to === played.last ? "all" : to;
    if (mode.peek() === phase.peek()) selected.value = null;
    if (!scrubbing.peek()) focus.value = Math.abs(to - from) === 1 ? played.active(to)[0] || null : null;
  });
}

/** @param {string} id */
export function setMode(id) {
  batch(() => {
    cameFrom.value = id === "grow" || id === "prune" ? "grow" : phase.peek();
    mode.value = id;
    focus.value = null;
  });
}

/** Starts afresh on other data, at the root. @param {Spec} next */
export function openSpec(next) {
  batch(() => {
    spec.value = next;
    step.value = alpha.value = verdict.value = 0;
    selected.value = focus.value = hovered.value = null;
    if (mode.peek() === "prune") setMode("grow");
  });
}

/**
 * Changes some options and keeps the place on the timeline. `undefined` restores a default.
 * @param {Partial<Spec>} changes
 */
export function changeSpec(changes) {
  const otherData = ["dataset", "reading", "target", "task", "features"].some((name) => name in changes);
  const next = {
    ...spec.peek(),
    ...(otherData && { forced: undefined, without_rows: undefined, resample: undefined }),
    ...changes,
  };
  batch(() => {
    spec.value = withoutUnset(next);
    selected.value = focus.value = hovered.value = null;
    if (["dataset", "target", "task", "ccp_cost"].some((name) => name in changes)) alpha.value = 0;
  });
}
