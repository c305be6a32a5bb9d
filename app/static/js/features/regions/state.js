// Which two columns the scatter plots show.
import { batch, computed } from "signals";
import { field, isString } from "../../lib/url.js";
import { perTree } from "../../model/subtree.js";
import { tree } from "../../state.js";

const chosen = { x: field("x", "", isString), y: field("y", "", isString) };

/** The two most important features in the table's order, then the rest. The root's is one, or no cut could be drawn. */
const ranked = perTree(({ features, nodes }) => {
  const falls = new Map(features.map(({ name }) => [name, 0]));
  for (const { split, gain = 0, samples } of nodes) {
    if (split) falls.set(split.feature, (falls.get(split.feature) ?? 0) + gain * samples);
  }
  const names = [...falls].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  const first = nodes[0].split?.feature ?? names[0];
  const [second, ...rest] = names.filter((name) => name !== first);
  return [...[...falls.keys()].filter((name) => name === first || name === second), ...rest];
});

/** The names on the two axes. The target can stand on the second, and does where there is one feature. */
export const axes = computed(() => {
  if (!tree.value) return null;
  const features = ranked(tree.value);
  const upward = [...features, tree.value.target];
  const [wantedX, wantedY] = [chosen.x.value, chosen.y.value];
  const x = features.includes(wantedX) ? wantedX : (features.find((name) => name !== wantedY) ?? features[0]);
  const others = upward.filter((name) => name !== x);
  return { x, y: others.includes(wantedY) ? wantedY : others[0] };
});

/** Choosing the other axis's column swaps the two. @param {"x" | "y"} axis @param {string} name */
export function chooseAxis(axis, name) {
  const now = axes.peek();
  const other = axis === "x" ? "y" : "x";
  if (!now) return;
  batch(() => {
    chosen[other].value = now[other] === name ? now[axis] : now[other];
    chosen[axis].value = name;
  });
}
