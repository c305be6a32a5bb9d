// Colour means class, or the predicted value, and nothing else.
import { extent, hcl, interpolateViridis } from "d3";
import { perTree } from "./subtree.js";

/** Okabe and Ito's eight, with grey for their black so that it shows on a dark page; then six after Paul Tol's. */
const CLASS_COLOURS = [
  ...["#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#f0e442", "#8c8c8c"],
  ...["#a6275f", "#6552c0", "#999933", "#8fe0cb", "#8c5a32", "#ffaabb"],
];
const GOLDEN_ANGLE = 137.508;

/** @param {number} index in the tree's `classes` */
export const classColour = (index) =>
  CLASS_COLOURS[index] ?? hcl((index * GOLDEN_ANGLE) % 360, 50, 48 + 14 * (index % 3)).formatHex();

/** The regression scale from 0 to 1, without the ends that vanish on a dark or a light page. @param {number} share */
export const rampColour = (share) => interpolateViridis(0.14 + 0.83 * Math.min(1, Math.max(0, share)));

/** @type {WeakMap<Tree, Tree>} */
const scaleLenders = new WeakMap();

/** Gives a tree that is not yet drawn another's regression scale, so that one legend serves both. @param {Tree} tree @param {Tree} lender */
export function borrowScale(tree, lender) {
  if (lender.task === tree.task) scaleLenders.set(tree, lender);
}

/** A tree's colours. `domain` is the range of a regression's scale: two standard deviations about the mean, at most. */
export const paletteOf = perTree((tree) => {
  const indices = new Map((tree.classes ?? []).map((name, index) => [String(name), index]));
  const { nodes } = scaleLenders.get(tree) ?? tree;
  const [root] = nodes;
  const [least = 0, most = 0] = indices.size ? [] : extent(nodes, (node) => Number(node.prediction));
  const reach = 2 * Math.sqrt(root.impurity);
  const domain = [Math.max(least, Number(root.prediction) - reach), Math.min(most, Number(root.prediction) + reach)];
  /** The colour of a class's name, or of a value of the target. @param {string | number} prediction */
  const of = (prediction) =>
    indices.size
      ? classColour(indices.get(String(prediction)) ?? 0)
      : rampColour(domain[1] > domain[0] ? (Number(prediction) - domain[0]) / (domain[1] - domain[0]) : 0.5);
  /** A node's colours with their shares, which add up to 1. @param {TreeNode} node */
  const stripes = (node) =>
    node.counts && node.samples > 0
      ? node.counts.flatMap((n, index) =>
          n > 0 ? [{ index, colour: classColour(index), share: n / node.samples }] : [],
        )
      : [{ index: 0, colour: of(node.prediction), share: 1 }];
  return { domain, clipped: [domain[0] > least, domain[1] < most], of, stripes };
});
