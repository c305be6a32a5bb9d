// Two trees walked together. Nothing here touches the page.
import { range } from "d3";

/** The nodes that stand at one place in the two trees; -1 where a tree has none. @typedef {number[]} Place */

/** Each category of a split whose branch has rows, with that branch. @param {Tree} tree @param {TreeNode} node */
const branchesOf = ({ nodes }, { split, children }) =>
  new Map(
    split?.groups?.flatMap((group, index) =>
      nodes[children[index]].samples ? group.map((name) => [name, index]) : [],
    ),
  );

/**
 * Which branch of the second node matches each of the first's, or null where their splits part the rows differently.
 * Thresholds in one gap between values are the same split, and so are the same groups in another order.
 * @param {Tree[]} trees @param {TreeNode[]} nodes @returns {Map<number, number> | null}
 */
export function matchingBranches(trees, nodes) {
  const [a, b] = nodes.map(({ split }) => split);
  if (!a || !b || a.feature !== b.feature) return null;
  if (!a.groups) {
    const overlap = a.between && b.between && a.between[0] < b.between[1] && b.between[0] < a.between[1];
    return overlap || a.threshold === b.threshold ? new Map([0, 1].map((index) => [index, index])) : null;
  }
  const [first, second] = nodes.map((node, side) => branchesOf(trees[side], node));
  const matches = new Map();
  for (const [name, branch] of first) {
    if (!second.has(name)) continue;
    if (matches.has(branch) && matches.get(branch) !== second.get(name)) return null;
    matches.set(branch, second.get(name));
  }
  const sizes = [first, second, matches].map((branches) => new Set(branches.values()).size);
  return sizes.every((size) => size === matches.size) ? matches : null;
}

/** @typedef {{place: Place, above: Visit | null, agreed: boolean}} Visit `agreed`: here and all the way up */

/** The places at which either tree splits, level by level. @param {Subtree[]} subtrees */
function levelByLevel(subtrees) {
  const trees = subtrees.map(({ tree }) => tree);
  /** @type {Visit[]} */
  const visits = [];
  /** @param {Place} place @param {Visit | null} above */
  function add(place, above) {
    if (place.some((id, side) => subtrees[side].open[id])) visits.push({ place, above, agreed: false });
  }
  add([0, 0], null);
  for (const visit of visits) {
    const [a, b] = visit.place.map((id, side) => (subtrees[side].open[id] ? trees[side].nodes[id] : null));
    const matches = a && b && (visit.above?.agreed ?? true) && matchingBranches(trees, [a, b]);
    const [left, right] = [a?.children ?? [], b?.children ?? []];
    const branches = matches || range(Math.max(left.length, right.length)).map((branch) => [branch, branch]);
    visit.agreed = Boolean(matches);
    for (const [i, j] of [...branches].sort(([i], [j]) => i - j)) add([left[i] ?? -1, right[j] ?? -1], visit);
  }
  return visits;
}

/**
 * The steps that two trees take together: straight down to their shallowest disagreement, so that nothing else
 * crowds it, and then level by level. `disagreement` is its index, or -1.
 * @param {Subtree[]} subtrees
 */
export function walkTogether(subtrees) {
  const found = levelByLevel(subtrees);
  const way = [];
  for (let at = found.find(({ agreed }) => !agreed) ?? null; at; at = at.above) way.push(at);
  const visits = [...new Set([...way.toReversed(), ...found])];
  /** The step at which each node splits, from 1; 0 if it never does. */
  const steps = subtrees.map(({ tree, open }, side) => {
    const ofNode = new Int32Array(tree.nodes.length);
    visits.forEach(({ place }, index) => {
      if (open[place[side]]) ofNode[place[side]] = index + 1;
    });
    return ofNode;
  });
  const [places, agreed] = [visits.map(({ place }) => place), visits.map(({ agreed }) => agreed)];
  return { subtrees, places, agreed, disagreement: way.length - 1, steps };
}
