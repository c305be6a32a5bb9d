import { computed, effect } from "signals";
import { post } from "../../api.js";
import { same } from "../../lib/records.js";

import { resource } from "../../lib/resource.js";
import { correct, field, isCount, isRecord, isString } from "../../lib/url.js";
import { fit, frame, phase, sequence, spec, subject } from "../../state.js";

/** @import {Explanation} from "./figures.js" */
/** @typedef {{feature: string, threshold?: number, groups?: string[][]}} Proposal */
/** @typedef {{tree: Spec, node: number, split?: Proposal}} Question */

/** @param {any} value */
const isTrial = (value) =>
  isRecord(value) &&
  isCount(value.node) &&
  isString(value.feature) &&
  (value.threshold === undefined || Number.isFinite(value.threshold)) &&
  (value.groups === undefined ||
    (Array.isArray(value.groups) && value.groups.every((group) => Array.isArray(group) && group.every(isString))));

/** The feature, or the very split, that the user is trying out at a node. */
const trial = field("trial", /** @type {(Proposal & {node: number}) | null} */ (null), isTrial);

const nodeId = computed(() => subject.value?.id);

/** The trial, if it is about this node and still fits the tree. */
export const proposal = computed(() => {
  if (!trial.value || trial.value.node !== nodeId.value) return null;
  const { feature, threshold, groups } = trial.value;
  const column = fit.value?.tree.features.find(({ name }) => name === feature);
  if (!column) return null;
  if (column.kind !== "categorical") return { feature, threshold };
  return { feature, groups: groups?.flat().every((name) => column.categories?.includes(name)) ? groups : undefined };
});

/** @param {{feature: string, threshold?: number | null, groups?: string[][] | null} | null} split null goes back to the tree's own */
export function tryOut(split) {
  const node = nodeId.peek() ?? 0;
  const next = split && {
    node,
    feature: split.feature,
    ...(typeof split.threshold === "number" && { threshold: split.threshold }),
    ...(split.groups && { groups: split.groups }),
  };
  if (!same(next, trial.peek())) trial.value = next;
}

effect(() => {
  // A link can bring a spec and a trial together; the trial then waits for its own tree.
  const settled = same(fit.value?.spec, spec.value);
  if (settled && trial.value && !proposal.value) {
    correct(() => {
      trial.value = null;
    });
  }
});

/** The next step's answer, fetched while this one is read, so that its motion can start with the click. */
let ahead = { key: "", answer: /** @type {Explanation | null} */ (null) };

/** @param {Question} question @param {AbortSignal} signal */
function fetchAhead({ tree, node }, signal) {
  const next = phase.peek() === "grow" ? sequence.peek()?.active(frame.peek() + 1)[0] : undefined;
  const question = { tree, node: next };
  const key = JSON.stringify(question);
  if (next === undefined || next === node || key === ahead.key) return;
  post("api/explanations", question, { signal }).then(
    (answer) => {
      ahead = { key, answer };
    },
    () => {}, // asked again, and reported, if that step is taken
  );
}

/** An answer stays with its own tree, since it remains on screen while the next one loads. @param {Question} question @param {AbortSignal} signal */
async function load(question, signal) {
  const { tree } = /** @type {Fit} */ (fit.peek());
  const answer =
    (ahead.key === JSON.stringify(question) && ahead.answer) || (await post("api/explanations", question, { signal }));
  if (!question.split) fetchAhead(question, signal);
  return { tree, answer };
}

/** @param {Proposal | undefined} split @returns {Question | null} */
const about = (split) =>
  fit.value && nodeId.value !== undefined ? { tree: fit.value.spec, node: nodeId.value, split } : null;

/** Long enough for a step to be painted first, and for a drag of the timeline to ask nothing. */
const DELAY = 20;

const isSpecific = () => proposal.value?.threshold !== undefined || proposal.value?.groups !== undefined;

/** The feature to ask about. The node's own comes unasked, so a drag of its threshold needs no request. */
function otherFeature() {
  const feature = proposal.value?.feature;
  const { split, forced } = subject.value ?? {};
  return feature === undefined || (feature === split?.feature && (isSpecific() || !forced)) ? undefined : { feature };
}

export const explained = resource(() => about(otherFeature()), load, { delay: DELAY });

const onCurve = computed(() => {
  const { threshold } = proposal.value ?? {};
  return explained.value.value?.answer.spread?.curve.find(({ test }) => test.threshold === threshold);
});
const scored = resource(
  () => (explained.value.value && isSpecific() && !onCurve.value ? about(proposal.value ?? undefined) : null),
  load,
);

export const failure = computed(() => explained.error.value ?? scored.error.value);

/** The split on show: a point of the served curve, or else the server's own scoring. */
export const working = computed(() => {
  const answer = explained.latest.value?.answer;
  if (!answer || !isSpecific() || !explained.value.value) return answer?.shown ?? null;
  const last = scored.latest.value;
  const fits = last?.tree === explained.latest.value?.tree && last?.answer.node === answer.node;
  const asked = fits && last?.answer.spread?.feature === answer.spread?.feature ? last?.answer.shown : null;
  return onCurve.value ?? asked ?? answer.shown;
});
