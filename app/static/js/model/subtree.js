// Subtrees of a grown tree. A node's id is above its parent's, so one pass in either direction replaces recursion.

/**
 * @param {Tree} tree @param {(id: number) => boolean} isSplit asked of inner nodes whose parent is split
 * @returns {Subtree}
 */
export function subtreeOf(tree, isSplit = () => true) {
  const { nodes } = tree;
  const [parents, inner] = [parentsOf(tree), innerOf(tree)];
  const present = new Uint8Array(nodes.length);
  const open = new Uint8Array(nodes.length);
  const leaves = new Int32Array(nodes.length);
  for (let id = 0; id < nodes.length; id++) {
    if (id > 0 && !open[parents[id]]) continue;
    present[id] = 1;
    if (inner[id] && isSplit(id)) open[id] = 1;
    else leaves[id] = 1;
  }
  for (let id = nodes.length - 1; id > 0; id--) leaves[parents[id]] += leaves[id];
  return { tree, present, open, leaves };
}

/**
 * Remembers what a function of a tree returned, for as long as the tree lives.
 * @template T @param {(tree: Tree) => T} compute @returns {(tree: Tree) => T}
 */
export function perTree(compute) {
  /** @type {WeakMap<Tree, T>} */
  const known = new WeakMap();
  return (tree) => {
    if (!known.has(tree)) known.set(tree, compute(tree));
    return /** @type {T} */ (known.get(tree));
  };
}

/** Each node's parent, and -1 for the root. */
export const parentsOf = perTree((tree) => Int32Array.from(tree.nodes, (node) => node.parent ?? -1));

/** 1 for each inner node. A step reads this far faster than it could visit the nodes themselves. */
const innerOf = perTree((tree) => Uint8Array.from(tree.nodes, (node) => Number(node.children.length > 0)));

/** The ids from the root down to a node. @param {Tree} tree @param {number} id */
export function pathTo(tree, id) {
  const parents = parentsOf(tree);
  const path = [];
  for (let at = id; at >= 0; at = parents[at]) path.push(at);
  return path.reverse();
}

/**
 * The node itself if the subtree has it, else the leaf that holds its rows.
 * @param {Subtree} subtree @param {number} id
 */
export function nearestPresent({ tree, present }, id) {
  const parents = parentsOf(tree);
  let at = id < present.length ? id : 0;
  while (!present[at]) at = parents[at];
  return at;
}

/** @param {Subtree} subtree */
export const leafIds = ({ tree, present, open }) =>
  tree.nodes.filter(({ id }) => present[id] && !open[id]).map(({ id }) => id);

/** Which child of its parent a node is. @param {Tree} tree @param {number} id */
export const childIndex = (tree, id) => tree.nodes[parentsOf(tree)[id]].children.indexOf(id);
