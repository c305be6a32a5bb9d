// Which question is being asked, the student's guess at it, and the points so far.
import { batch, computed, signal } from "signals";
import { player } from "../../player.js";
import { fit, focus, frame, goTo, phase, selected, sequence, setMode } from "../../state.js";
import { chooseMethod } from "../prune/state.js";
import { QUIZ, revealed } from "./state.js";

/** A game of weakest links starts from a subtree with this few leaves, so that its links can be worked by hand. */
const FEW_LEAVES = 10;

/** `node` is the one to be split next, and `key` tells one question from another. Null where nothing is left to ask. */
export const question = computed(() => {
  const [played, at, spec] = [sequence.value, frame.value, fit.value?.spec];
  if (!played || !spec || at >= played.last || !["grow", "alpha"].includes(played.kind)) return null;
  const [node] = played.active(at + 1);
  const key = JSON.stringify([spec, played.kind, played.kind === "grow" ? node : at]);
  return { key, spec, node, tree: played.tree, alpha: played.x[at] };
});

/** A value that lapses when the question changes. @template T @param {T} initial */
export function perQuestion(initial) {
  const held = signal({ key: /** @type {string | undefined} */ (undefined), value: initial });
  const current = computed(() => (held.value.key === question.value?.key ? held.value.value : initial));
  return {
    get value() {
      return current.value;
    },
    set value(value) {
      held.value = { key: question.peek()?.key, value };
    },
  };
}

/** The points of each question answered. A second try at one does not count. */
export const points = signal(/** @type {Map<string, number>} */ (new Map()));

/** @param {number} scored */
export function record(scored) {
  const key = question.peek()?.key;
  if (key && !points.peek().has(key)) points.value = new Map(points.peek()).set(key, scored);
}

export function reveal() {
  revealed.value = true;
}

/** @param {number} to a frame */
export const askAt = (to) =>
  batch(() => {
    revealed.value = false;
    goTo(to);
  });

/** The first frame worth asking about. */
export function firstFrame() {
  const played = sequence.peek();
  if (played?.kind !== "alpha") return 0;
  const small = played.tree.path.findIndex(({ leaves }) => leaves <= FEW_LEAVES);
  return Math.max(0, Math.min(small, played.last - 1));
}

/** Goes on from the picture on screen, unless that leaves nothing to ask. @param {"grow" | "prune"} kind */
export function startGuessing(kind) {
  player.pause();
  batch(() => {
    if (phase.peek() !== kind) setMode(kind);
    setMode(QUIZ);
    if (kind === "prune") chooseMethod("alpha");
  });
  // Only after that batch has the timeline become the one to be played.
  askAt(question.peek() ? Math.max(frame.peek(), firstFrame()) : firstFrame());
  selected.value = focus.value = null;
}
