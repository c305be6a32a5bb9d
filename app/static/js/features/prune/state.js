// The choices about pruning, and what the server says about them.

import { batch, computed, effect, signal } from "signals";
import { post } from "../../api.js";
import { same, withoutUnset } from "../../lib/records.js";
import { resource } from "../../lib/resource.js";
import { field, isBoolean, isCount, isRecord, oneOf } from "../../lib/url.js";
import { alpha, fit, focus, phase, pruning, scrubbing, selected, sequence, tree, verdict } from "../../state.js";
import { METHODS } from "./methods.js";
import { verdictSequence, waitingSequence } from "./sequence.js";
import { requestFor, shownRequest } from "./shown.js";

/** @typedef {import("./methods.js").Method} Method */
/** @typedef {Omit<import("./shown.js").Pruning, "method">} Settings */

export const LINKS_PER_PAGE = 50;
/** Up to this many nodes, g(t) keeps up with the slider while it is dragged. */
const FEW_NODES = 2000;
/** Up to this many cells, cross-validation starts unasked. */
const FEW_CELLS = 5e6;

export const chosenMethod = field("method", /** @type {Method} */ ("alpha"), oneOf(...Object.keys(METHODS)));
/** Only the settings that differ from the server's defaults. */
export const settings = field("pruning", /** @type {Settings} */ ({}), isRecord);
export const folds = field("folds", 10, (value) => isCount(value) && value >= 2);
/** The alpha that was picked for doing best on the held-out rows. */
export const tunedAlpha = field("tuned", /** @type {number | null} */ (null), Number.isFinite);
export const showsHeldOut = field("held", false, isBoolean);

export const method = computed(() =>
  tree.value?.task === "regression" && METHODS[chosenMethod.value].classesOnly ? "alpha" : chosenMethod.value,
);

/** @param {Method} next @param {number | "all"} [position] */
export function chooseMethod(next, position = 0) {
  batch(() => {
    chosenMethod.value = next;
    verdict.value = position;
    selected.value = focus.value = null;
  });
}

/** @param {Settings} changes `undefined` restores a default */
export function changeSettings(changes) {
  settings.value = withoutUnset({ ...settings.peek(), ...changes });
}

/**
 * A resource whose answers say which tree and question they belong to.
 * @template {{tree: Spec}} Question @template Answer
 * @param {() => Question | null} ask @param {(question: Question, signal: AbortSignal) => Promise<Answer>} load
 */
function aboutTree(ask, load, delay = 0) {
  const answers = resource(ask, async (asked, signal) => ({ asked, answer: await load(asked, signal) }), { delay });
  const specText = computed(() => JSON.stringify(fit.value?.spec));
  /** The last answer about this tree, which can be a step behind. */
  const recent = computed(() => {
    const found = answers.latest.value;
    return found && JSON.stringify(found.asked.tree) === specText.value ? found : null;
  });
  return { ...answers, recent };
}

export const lacksPruningRows = computed(() => method.value === "rep" && !tree.value?.test_rows);

export const verdicts = aboutTree(
  () => {
    if (!fit.value || phase.value !== "prune" || method.value === "alpha" || lacksPruningRows.value) return null;
    return { tree: fit.value.spec, pruning: { ...settings.value, method: method.value } };
  },
  (body, signal) => post("api/pruning", body, { signal, progress: { en: "Pruning…", zh: "正在剪枝…" } }),
);

/** The verdicts that the timeline plays. */
export const played = computed(() => {
  const found = verdicts.recent.value;
  return found?.answer.method === method.value ? found : null;
});

effect(() => {
  const grown = tree.value;
  const found = played.value;
  if (!grown || method.value === "alpha") pruning.value = null;
  else pruning.value = found ? verdictSequence(grown, found.answer, found.asked.pruning) : waitingSequence(grown);
});

export const showsLinks = computed(() => ["alpha", "one_at_a_time"].includes(sequence.value?.kind ?? ""));
/** The page of candidates that was turned to, which holds only for that subtree. */
export const linkPage = signal(/** @type {{of: unknown, offset: number}} */ ({ of: null, offset: 0 }));

export const links = aboutTree(
  () => {
    const shown = showsLinks.value && shownRequest.value;
    if (!shown || (scrubbing.value && (tree.value?.nodes.length ?? 0) > FEW_NODES)) return null;
    const offset = linkPage.value.of === shown ? linkPage.value.offset : 0;
    return { ...shown, node: selected.value, offset, limit: LINKS_PER_PAGE };
  },
  (body, signal) => post("api/weakest-links", body, { signal }),
  25,
);

/** The spec whose cross-validation was asked for by hand. */
export const validationWanted = signal(/** @type {Spec | null} */ (null));
export const validationProgress = signal(/** @type {number | null} */ (null));
export const foldCount = computed(() => Math.min(folds.value, tree.value?.rows ?? 0));

export const validation = aboutTree(
  () => {
    if (!fit.value || phase.value !== "prune" || method.value !== "alpha" || foldCount.value < 2) return null;
    const { spec, tree } = fit.value;
    const isSlow = tree.rows * tree.features.length * (foldCount.value / 10) > FEW_CELLS;
    return isSlow && !same(validationWanted.value, spec) ? null : { tree: spec, folds: foldCount.value };
  },
  (body, signal) => {
    validationProgress.value = null;
    const onProgress = (/** @type {number | null} */ done) => {
      validationProgress.value = done;
    };
    return post("api/cross-validation", body, { signal, onProgress });
  },
  50,
);

export const heldOut = aboutTree(
  () => {
    const timeline = tree.value?.test_rows ? sequence.value : null;
    return timeline && timeline.kind !== "waiting" ? requestFor(timeline, 0) : null;
  },
  (body, signal) => post("api/held-out", body, { signal }),
);

/** Whether the held-out rows chose the cuts on screen, and so are no test of them. */
export const heldOutChoseCuts = computed(
  () => sequence.value?.kind === "rep" || (sequence.value?.kind === "alpha" && alpha.value === tunedAlpha.value),
);

export const evaluation = aboutTree(
  () => shownRequest.value,
  (body, signal) => post("api/evaluation", body, { signal }),
  60,
);
