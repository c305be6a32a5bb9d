// The user's own splits and stops. They are part of the spec, and so of the URL.
import { batch, effect, untracked } from "signals";
import { childIndex, pathTo } from "../../model/subtree.js";
import { changeSpec, fit, growth, phase, selected, spec, step } from "../../state.js";

import { tryOut } from "./inquiry.js";

/** @typedef {NonNullable<Spec["forced"]>[number]} Choice */

/** @param {Tree} tree @param {number} id */
const branchesTo = (tree, id) =>
  pathTo(tree, id)
    .slice(1)
    .map((node) => childIndex(tree, node));

/** Selects the node at the end of a path once its tree arrives, and steps on far enough to show its split. @param {number[]} path */
function returnTo(path) {
  const asked = spec.peek();
  const stop = effect(() => {
    const arrived = fit.value?.spec === asked ? fit.value.tree : null;
    if (!arrived && spec.value === asked) return;
    queueMicrotask(() => stop());
    if (!arrived) return;
    const id = path.reduce((at, branch) => arrived.nodes[at].children[branch] ?? at, 0);
    untracked(() =>
      batch(() => {
        const splitAt = pathTo(arrived, id).map((node) => growth.value?.from[node] ?? 0);
        if (phase.value === "grow" && step.value !== "all") step.value = Math.max(step.value, ...splitAt);
        selected.value = id;
      }),
    );
  });
}

/** Choices beneath the path go too: they were made about other rows. @param {number[]} path @param {Choice[]} added */
function replaceAt(path, added) {
  const others = (fit.peek()?.spec.forced ?? []).filter((choice) =>
    path.some((branch, i) => choice.path[i] !== branch),
  );
  const forced = [...others, ...added];
  batch(() => {
    tryOut(null);
    changeSpec({ forced: forced.length ? forced : undefined });
  });
  returnTo(path);
}

/** @param {Tree} tree @param {number} id @param {import("./figures.js").Test} test */
export function useSplit(tree, id, { feature, threshold, groups }) {
  const path = branchesTo(tree, id);
  replaceAt(path, [groups ? { path, feature, groups } : { path, feature, threshold }]);
}

/** @param {Tree} tree @param {number} id */
export function stopAt(tree, id) {
  const path = branchesTo(tree, id);
  replaceAt(path, [{ path }]);
}

/** @param {Tree} tree @param {number} id */
export const handBack = (tree, id) => replaceAt(branchesTo(tree, id), []);

export function undoLast() {
  const last = fit.peek()?.spec.forced?.at(-1);
  if (last) replaceAt(last.path, []);
}

export const undoAll = () => changeSpec({ forced: undefined });
