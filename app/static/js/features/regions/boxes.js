// The boxes into which a tree cuts the plane of two columns. Only what holds for every row is derived here.
import { pathTo } from "../../model/subtree.js";

/** @typedef {PostAnswer<"/api/points">} Dots */
/** @typedef {Dots["axes"][number]} Axis */
/** @typedef {number[][]} Box the low and high end on each axis; a category is a band of width 1 about its index */
/** @typedef {{node: number, box: Box}} Part */

/** In place of a node, for categories that a split leaves to other features or shares among its branches. */
export const UNDECIDED = -1;

/** @param {readonly Axis[]} axes @returns {Box} */
export const wholePlane = (axes) => axes.map(({ domain }) => [...domain]);

/** The axis that a node splits, or -1. @param {TreeNode} node @param {readonly Axis[]} axes */
export const axisOfSplit = (node, axes) => axes.findIndex(({ name }) => name === node.split?.feature);

/**
 * What an inner node makes of a box, in order along the axis. Null where it asks about another feature.
 * @param {TreeNode} node @param {Box} box @param {readonly Axis[]} axes @returns {Part[] | null}
 */
export function divide(node, box, axes) {
  const axis = axisOfSplit(node, axes);
  const { split, children } = node;
  if (!split || axis < 0) return null;
  const [low, high] = box[axis];
  /** @param {number} child @param {number} from @param {number} to */
  const part = (child, from, to) => ({ node: child, box: axis ? [box[0], [from, to]] : [[from, to], box[1]] });
  if (!split.groups) {
    const cut = Math.min(high, Math.max(low, split.threshold ?? high));
    return [part(children[0], low, cut), part(children[1], cut, high)];
  }
  const childOf = new Map(split.groups.flatMap((group, index) => group.map((name) => [name, children[index]])));
  const otherwise = split.missing === null || split.surrogates ? UNDECIDED : children[split.missing];
  /** @type {Part[]} */
  const parts = [];
  for (let index = low + 0.5; index < high; index++) {
    const child = childOf.get(axes[axis].categories[index]) ?? otherwise;
    const last = parts.at(-1);
    if (last?.node === child) last.box[axis][1] = index + 0.5;
    else parts.push(part(child, index - 0.5, index + 0.5));
  }
  return parts;
}

/**
 * The boxes that hold a node's rows. `shared` says that other rows lie there too, since the way to the node also
 * asks about other features.
 * @param {Tree} tree @param {number} id @param {readonly Axis[]} axes
 */
export function boxesOf(tree, id, axes) {
  const path = pathTo(tree, id);
  let boxes = [wholePlane(axes)];
  let shared = false;
  for (let depth = 1; depth < path.length; depth++) {
    const above = tree.nodes[path[depth - 1]];
    if (axisOfSplit(above, axes) < 0) shared = true;
    else {
      const parts = boxes.flatMap((box) => divide(above, box, axes) ?? []);
      boxes = parts.filter(({ node }) => node === path[depth]).map(({ box }) => box);
    }
  }
  return { boxes, shared };
}
