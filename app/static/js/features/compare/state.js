// What the Compare tab keeps in the URL.
import { batch, computed } from "signals";
import { field, isCount, isRecord, isString, oneOf } from "../../lib/url.js";
import { alpha, changeSpec, fit, setMode, spec, step } from "../../state.js";

export const FOREST_SIZE = 100;
export const MOST_REMOVED = 200;

/** @typedef {"pair" | "instability" | "forest"} ViewName */
export const viewName = field("view", /** @type {ViewName} */ ("pair"), oneOf("pair", "instability", "forest"));

/** The tree that the other tabs show, unless that is a member of a forest. */
export const base = computed(() => (fit.value?.spec.resample ? null : fit.value));

/**
 * A field that lapses when the data changes. The URL holds `{of: "dataset/target", is: value}`.
 * @template T @param {string} name @param {(value: any) => boolean} accepts
 */
function fieldOfData(name, accepts) {
  const stored = field(
    name,
    /** @type {{of: string, is: T} | null} */ (null),
    (value) => isRecord(value) && isString(value.of) && accepts(value.is),
  );
  const data = computed(() => `${base.value?.spec.dataset}/${base.value?.tree.target}`);
  return {
    get: () => (stored.value?.of === data.value ? stored.value.is : null),
    /** @param {T | null} is */
    set(is) {
      stored.value = is === null ? null : { of: data.peek(), is };
    },
  };
}

/** One tree's own options. @typedef {Partial<Spec> & {pruning?: PostBody<"/api/comparisons">["left"]["pruning"]}} Side */

/** Which of the ready-made pairs is shown; blank picks one for the tree. */
export const pairName = field("pair", "", isString);
/** Both sides' options, once the user has changed any. @type {ReturnType<typeof fieldOfData<Side[]>>} */
export const ownSides = fieldOfData(
  "sides",
  (sides) => Array.isArray(sides) && sides.length === 2 && sides.every(isRecord),
);
/** The steps that both trees have taken; null is as far as their first disagreement. */
export const pairStep = field(
  "together",
  /** @type {number | "all" | null} */ (null),
  (value) => value === "all" || isCount(value),
);

export const shake = field("shake", /** @type {"resample" | "remove"} */ ("resample"), oneOf("resample", "remove"));
/** Numbers of the rows removed by hand. @type {ReturnType<typeof fieldOfData<number[]>>} */
export const removed = fieldOfData(
  "removed",
  (rows) => Array.isArray(rows) && rows.length <= MOST_REMOVED && rows.every(isCount),
);

/** The seed of the resamples. */
export const draw = field("draw", 0, isCount);
export const method = field("ensemble", /** @type {"bagging" | "forest"} */ ("bagging"), oneOf("bagging", "forest"));
/** Features drawn at each node of a random forest; 0 is the square root of their number. */
export const perNode = field("per_node", 0, isCount);
export const treeCount = field("trees", FOREST_SIZE, (value) => isCount(value) && value >= 1 && value <= FOREST_SIZE);

/** Shows one member in Grow, at its root. @param {number} number from 1 @param {number} [features] drawn at each node */
export function openMember(number, features) {
  batch(() => {
    changeSpec({ resample: [draw.peek(), number], max_features: features });
    step.value = alpha.value = 0;
    setMode("grow");
  });
}

export function closeMember() {
  if (spec.peek().resample) changeSpec({ resample: undefined, max_features: undefined });
}
