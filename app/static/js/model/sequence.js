// Growing and pruning are both a numbered run of subtrees, read off the finished tree with no request.
import { bisectLeft, bisectRight } from "d3";
import { cutSentence, splitSentence } from "./sentences.js";
import { parentsOf, perTree, subtreeOf } from "./subtree.js";

export const GROWTH_ORDERS = /** @type {const} */ (["best", "depth", "level"]);
/** @typedef {(typeof GROWTH_ORDERS)[number]} GrowthOrder */

/** The inner nodes in the order in which they split. @param {Tree} tree @param {GrowthOrder} order */
export function splitOrder({ nodes }, order) {
  const isInner = (/** @type {number} */ id) => nodes[id].children.length > 0;
  const found = [0].filter(isInner);
  if (order === "depth") {
    const visited = [];
    for (let id = found.pop(); id !== undefined; id = found.pop()) {
      visited.push(id);
      found.push(...nodes[id].children.filter(isInner).reverse());
    }
    return visited;
  }
  for (const id of found) for (const child of nodes[id].children) if (isInner(child)) found.push(child);
  return order === "level" ? found : found.sort((a, b) => (nodes[a].step ?? 0) - (nodes[b].step ?? 0));
}

/** @param {Tree} tree @param {number} last @param {Int32Array} from @param {Int32Array} until */
const frames = (tree, last, from, until) => ({
  tree,
  last,
  from,
  until,
  at: (/** @type {number} */ frame) => subtreeOf(tree, (id) => from[id] <= frame && frame < until[id]),
  x: Array.from({ length: last + 1 }, (_, frame) => frame),
});

/** Frame n is the tree after n splits. @param {Tree} tree @param {GrowthOrder} [order] @returns {Sequence} */
export function growthSequence(tree, order = "best") {
  const ids = splitOrder(tree, order);
  const from = new Int32Array(tree.nodes.length);
  const until = new Int32Array(tree.nodes.length);
  ids.forEach((id, index) => {
    from[id] = index + 1;
    until[id] = ids.length + 1;
  });
  return {
    ...frames(tree, ids.length, from, until),
    kind: "grow",
    name: { en: "Step", zh: "步骤" },
    axis: { en: "splits", zh: "划分次数" },
    active: (frame) => (frame ? [ids[frame - 1]] : []),
    sentence: (frame) => splitSentence(tree, ids[frame - 1], frame === ids.length),
  };
}

/**
 * The frames of a pruning method, to which it adds its `kind`, `name`, `axis` and `sentence`.
 * @param {Tree} tree @param {number[][]} cuts the nodes that become leaves at each frame, from frame 0
 */
export function cutFrames(tree, cuts) {
  const parents = parentsOf(tree);
  const until = Int32Array.from(tree.nodes, (node) => (node.children.length ? cuts.length : 0));
  cuts.forEach((ids, frame) => {
    for (const id of ids) until[id] = Math.min(until[id], frame);
  });
  for (let id = 1; id < until.length; id++) until[id] = Math.min(until[id], until[parents[id]]);
  return {
    ...frames(tree, cuts.length - 1, new Int32Array(until.length), until),
    active: (/** @type {number} */ frame) => cuts[frame].filter((id) => id === 0 || until[parents[id]] > frame),
  };
}

const alphasOf = perTree((tree) => tree.path.map(({ alpha }) => alpha));

/** Frame n is `tree.path[n]`. @param {Tree} tree @returns {Sequence} */
export function alphaSequence(tree) {
  const alphas = alphasOf(tree);
  /** @type {number[][]} */
  const cuts = alphas.map(() => []);
  for (const { id, alpha } of tree.nodes) if (typeof alpha === "number") cuts[bisectLeft(alphas, alpha)]?.push(id);
  const base = cutFrames(tree, cuts);
  return {
    ...base,
    kind: "alpha",
    name: { en: "Alpha", zh: "Alpha（复杂度参数）" },
    axis: { en: "α", zh: "α" },
    x: alphas,
    log: true,
    sentence: (frame) => cutSentence(tree, frame, base.active(frame)),
  };
}

/** The frame of the subtree that is optimal at an alpha. @param {Tree} tree @param {number} alpha */
export const frameOfAlpha = (tree, alpha) => Math.max(0, bisectRight(alphasOf(tree), alpha) - 1);

/**
 * For each frame, the sum of a value over that frame's leaves, in one pass over the nodes.
 * @param {Pick<Sequence, "tree" | "last" | "from" | "until">} sequence @param {(node: TreeNode) => number} valueAsLeaf
 */
export function leafTotals({ tree, last, from, until }, valueAsLeaf) {
  const totals = new Float64Array(last + 2);
  totals[0] = valueAsLeaf(tree.nodes[0]);
  for (const node of tree.nodes) {
    if (from[node.id] >= until[node.id]) continue;
    let change = -valueAsLeaf(node);
    for (const child of node.children) change += valueAsLeaf(tree.nodes[child]);
    totals[from[node.id]] += change;
    totals[until[node.id]] -= change;
  }
  for (let frame = 1; frame <= last; frame++) totals[frame] += totals[frame - 1];
  // What is left of a sum that cancels to nothing is rounding.
  const noise = Math.abs(valueAsLeaf(tree.nodes[0])) * 1e-12;
  return totals.subarray(0, last + 1).map((total) => (Math.abs(total) < noise ? 0 : total));
}
