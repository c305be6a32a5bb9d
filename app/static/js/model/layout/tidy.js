/** @typedef {import("./draft.js").Item} Item */

/**
 * Reingold and Tilford's tidy tree: packs each family as closely as its outlines allow, with the parent over the middle.
 * Sets each item's `x`, with the root at 0.
 * @param {Item[][]} rows @returns {number} the width
 */
export function tidy(rows) {
  const items = rows.flat();
  /**
   * The edges of an item's subtree on each row beneath, from its own centre.
   * @type {Map<Item, {left: number[], right: number[]}>}
   */
  const outlines = new Map();
  for (const item of items.toReversed()) {
    const [left, right] = /** @type {number[][]} */ ([[], []]);
    for (const child of item.children) {
      const outline = outlines.get(child) ?? { left: [], right: [] };
      const shared = outline.left.slice(0, right.length);
      child.x = shared.length ? Math.max(...shared.map((edge, row) => right[row] - edge)) : 0;
      outline.right.forEach((edge, row) => {
        left[row] ??= child.x + outline.left[row];
        right[row] = child.x + edge;
      });
    }
    const middle = (item.children.at(-1)?.x ?? 0) / 2;
    for (const child of item.children) child.x -= middle;
    const centred = (/** @type {number[]} */ edges) => edges.map((edge) => edge - middle);
    outlines.set(item, { left: [-item.room / 2, ...centred(left)], right: [item.room / 2, ...centred(right)] });
  }
  for (const item of items) item.x = item.parent ? item.parent.x + item.x : 0;
  const { left = [], right = [] } = outlines.get(items[0]) ?? {};
  return Math.max(...right) - Math.min(...left);
}
