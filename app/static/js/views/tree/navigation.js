// Moving about the tree with the arrow keys.

/** The nearest node on the same level, to the left (-1) or right (1). @param {Subtree} subtree @param {number} id @param {number} side */
function neighbour({ tree, open }, id, side) {
  let row = [0];
  for (let depth = 0; depth < tree.nodes[id].depth; depth++) {
    row = row.flatMap((at) => (open[at] ? tree.nodes[at].children : []));
  }
  return row[row.indexOf(id) + side] ?? id;
}

/** The node that a key leads to, or undefined if it is no arrow. @param {Subtree} subtree @param {number} id @param {string} key */
export function nodeAfterKey(subtree, id, key) {
  const node = subtree.tree.nodes[id];
  if (key === "ArrowUp") return node.parent ?? id;
  if (key === "ArrowDown") return subtree.open[id] ? node.children[0] : id;
  if (key === "ArrowLeft" || key === "ArrowRight") return neighbour(subtree, id, key === "ArrowLeft" ? -1 : 1);
  return undefined;
}
