// Cut branches fade where they stand, and only then does the rest of the tree take their room.
import { computed, effect, signal } from "signals";
import { reducedMotion } from "../../lib/appearance.js";
import { all } from "../../lib/component.js";

const LINGER = 520;

/**
 * `held` is the subtree to lay out: the live one or, for a moment, the larger one that it was cut from.
 * @param {Readable<Subtree | null>} subtree @param {Readable<boolean>} fades @param {Readable<boolean>} holding
 */
export function linger(subtree, fades, holding) {
  const settled = signal(subtree.peek());
  let last = subtree.peek();
  const held = computed(() => {
    const live = subtree.value;
    const shrunk = live && last?.tree === live.tree && live.leaves[0] <= last.leaves[0] && fades.peek();
    if (!shrunk || settled.value === live || (reducedMotion.peek() && !holding.value)) last = live;
    return last;
  });
  const settle = () => {
    settled.value = subtree.peek();
  };
  const stopLingering = all(
    holding.subscribe((now) => now || settle()),
    effect(() => {
      if (held.value === subtree.value || holding.value) return;
      const timer = setTimeout(settle, LINGER);
      return () => clearTimeout(timer);
    }),
  );
  return { held, stopLingering };
}
