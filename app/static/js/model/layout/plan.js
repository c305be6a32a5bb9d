// Chooses which nodes are drawn, and in how much detail, so that every row fits with its text at full size.
import { parentsOf, pathTo } from "../subtree.js";
import { Draft, STUB_HEIGHT, WEDGE_HEIGHT } from "./draft.js";
import { BLOCK, BRIEF, CHIP, FLAT_ABOVE, FOOTER, LEVELS, NARROW } from "./face.js";
import { tidy } from "./tidy.js";

/**
 * @typedef {object} Wishes
 * @property {number} width
 * @property {number} height
 * @property {number} size of the text
 * @property {number} top the highest level of detail on offer
 * @property {number} budget how many nodes of a large tree to draw, roughly
 * @property {boolean} outline shape before detail: as many nodes as fit, as blocks
 * @property {boolean} [flat] every node on one line
 * @property {number | null} focus a node that must be drawn, however deep
 * @property {number[]} near nodes to draw if they are within reach; the first is glimpsed if it is not
 * @property {(id: number) => Decoration | null | undefined} decoration
 */

/** @typedef {import("./draft.js").Item} Item */
/** @typedef {ReturnType<typeof detail>} Plan */
/** @typedef {(id: number) => number} Weigh Heavier nodes are opened and detailed first. */

/** Once a node has had to stay folded, one this many times lighter is not opened in its place. */
const LIGHTER = 5;
/** A folded tree is kept so near its tidy width that branches stay beneath their parents. */
const SQUEEZE = 1.08;
/** A tree is drawn whole only if no more than this share of its nodes must be blocks. */
const MOST_BLOCKS = 0.17;
/** In twelfths of the text size: a view narrower than this shortens names. */
const CRAMPED = 620;
const USUAL_DEPTH = 0.75;

/**
 * How many levels lie beneath a node, counting no further than `most`.
 * @param {Subtree} subtree @param {number} id @param {number} most
 */
function levelsBeneath({ tree, open }, id, most) {
  let levels = 0;
  for (let row = [id].filter((at) => open[at]); row.length && levels < most; levels++) {
    row = row.flatMap((at) => tree.nodes[at].children).filter((at) => open[at]);
  }
  return levels;
}

/**
 * Opens the heaviest nodes first.
 * @param {Draft} draft @param {Weigh} weigh
 * @param {{level: number, rowsFor: (id: number) => number, budget: number, required: number[]}} limits
 * @returns {(() => void)[]} a way to fold each that need not have been opened, in order
 */
function unfoldHeaviest(draft, weigh, { level, rowsFor, budget, required }) {
  const { tree, open } = draft.subtree;
  const opened = [];
  let [drawn, lightest] = [1, 0];
  const waiting = open[draft.root.id] ? [{ item: draft.root, weight: 0 }] : [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { item } = next;
    const { samples, children } = tree.nodes[item.id];
    const must = item === draft.root || required.includes(item.id);
    const hasRows = item.row + (children.some((id) => open[id]) ? 2 : 1) < rowsFor(item.id);
    if (!must && (!hasRows || drawn >= budget || samples < lightest)) continue;
    const refold =
      draft.unfold(item, level, false) ?? (must || children.length > 4 ? draft.unfold(item, BLOCK, must) : null);
    if (!refold) {
      lightest ||= samples / LIGHTER;
      continue;
    }
    if (!must) opened.push(refold);
    drawn += children.length;
    for (const child of item.children) if (open[child.id]) waiting.push({ item: child, weight: weigh(child.id) });
    waiting.sort((a, b) => a.weight - b.weight);
  }
  return opened;
}

/**
 * Spends the room that is left: first on names, node by node, then on whole rows from the top.
 * @param {Draft} draft @param {Weigh} weigh
 */
function detail(draft, weigh) {
  const rows = draft.rows();
  const cardRows = rows.map((row) => row.filter((item) => item.face));
  const cards = cardRows.flat();
  const weighed = cards.filter(({ level }) => level < CHIP).map((item) => ({ item, weight: weigh(item.id) }));
  const heaviest = weighed
    .sort((a, b) => b.weight - a.weight)
    .slice(0, draft.wishes.budget * 2)
    .map(({ item }) => item);
  for (const level of [NARROW, CHIP]) {
    // Most rows fit whole, which is far quicker to find out than node by node.
    for (const row of draft.wishes.outline ? [] : cardRows) {
      if (!row.length || row.some((item) => item.level !== level - 1) || !draft.raise(rows, row, level)) break;
    }
    for (const item of heaviest) if (item.level === level - 1) draft.raise(rows, [item], level);
  }
  for (let level = BRIEF; level <= draft.wishes.top; level++) {
    for (const row of cardRows) {
      if (!row.length || row.some((item) => item.level < level - 1) || !draft.raise(rows, row, level)) break;
    }
  }
  const folded = draft.root.id !== 0 || rows.some((row) => row.some((item) => !item.face));
  return { root: draft.root, rows, cards, folded, ...draft.measure(rows) };
}

/** @param {Subtree} subtree @param {Wishes} wishes @returns {Plan} */
export function planTree(subtree, wishes) {
  const { tree, present } = subtree;
  const { budget, outline } = wishes;
  const [width, height] = [wishes.width, wishes.height].map((side) => (side * 12) / wishes.size);
  const parents = parentsOf(tree);
  const level = outline ? BLOCK : width < CRAMPED ? NARROW : CHIP;
  const { height: cardHeight } = LEVELS[level];
  const above = wishes.flat ? FLAT_ABOVE : LEVELS[level].above;
  const focus = wishes.focus !== null && present[wishes.focus] ? wishes.focus : 0;
  const path = pathTo(tree, focus);
  const wanted = new Set([...path, ...wishes.near.filter((id) => present[id]).flatMap((id) => pathTo(tree, id))]);

  /** Nodes on the way to what matters now, and their children, outweigh all others. @type {Weigh} */
  function weigh(id) {
    let ancestor = id;
    while (focus && tree.nodes[ancestor].depth >= path.length) ancestor = parents[ancestor];
    // What lies beneath the focus counts as if the focus held every row.
    const share = tree.nodes[id].samples / (tree.nodes[ancestor === focus ? focus : 0].samples || 1);
    return share + (wanted.has(id) ? 2 : wanted.has(parents[id]) ? 1 : 0);
  }

  // A tree of modest size is drawn whole, even if its lightest nodes must be blocks.
  const mostRows = Math.floor((height + above) / (cardHeight + above)) + (outline ? 0 : 1);
  if (subtree.leaves[0] <= budget && levelsBeneath(subtree, 0, mostRows) < mostRows) {
    const draft = new Draft(subtree, wishes, 0, BLOCK);
    unfoldHeaviest(draft, () => 0, {
      level: BLOCK,
      rowsFor: () => mostRows,
      budget: Number.POSITIVE_INFINITY,
      required: [],
    });
    const plan = detail(draft, weigh);
    const blocks = plan.cards.filter((item) => item.level === BLOCK);
    const legible = blocks.length <= plan.cards.length * MOST_BLOCKS && !blocks.some(({ id }) => wanted.has(id));
    if (!plan.folded && (outline || legible || plan.rows.length <= 2)) return plan;
  }

  const hasFooters = !outline && !wishes.flat && Boolean(wishes.decoration(0)?.badge);
  /** The rows of cards that fit above a last row of wedges, and that row. @param {number} room */
  const rowsIn = (room) =>
    Math.max(3, 1 + Math.floor((room - WEDGE_HEIGHT) / (cardHeight + above + (hasFooters ? FOOTER : 0))));
  const reach = rowsIn(height - STUB_HEIGHT);
  const beneath = levelsBeneath(subtree, focus, reach - 1);
  // A leaf's sibling may need a row for its wedge. A focus with much beneath it keeps its parent in view, if there is room.
  const ancestors = Math.max(reach > 3 || !beneath ? 1 : 0, reach - 1 - Math.max(1, beneath));
  const rootId = path[Math.max(0, path.length - 1 - ancestors)];
  const sought = outline || focus ? undefined : wishes.near.find((id) => present[id]);
  const way = sought === undefined ? [0] : pathTo(tree, sought);
  // A glimpsed card in the last row is taller than the wedges there.
  const taller = way.length >= rowsIn(height) ? cardHeight + (hasFooters ? FOOTER : 0) - WEDGE_HEIGHT : 0;
  const rowCount = rootId ? reach : rowsIn(height - taller);
  // The last rows that would fit are left empty, so that the first have room for more than their names.
  const usualRows =
    outline || hasFooters || wishes.flat
      ? rowCount
      : Math.min(rowCount, Math.max(5, Math.round(rowCount * USUAL_DEPTH)));
  const draft = new Draft(subtree, wishes, rootId, level);
  const opened = unfoldHeaviest(draft, weigh, {
    level,
    rowsFor: (id) => (wanted.has(id) ? rowCount : usualRows),
    budget: outline ? budget * 5 : budget,
    required: path,
  });
  for (;;) {
    const hide = draft.glimpse(way, level);
    const overflows = hide && Math.max(...draft.used) > wishes.width;
    if (!overflows && (outline || !opened.length || tidy(draft.rows()) <= wishes.width * SQUEEZE)) break;
    hide?.();
    if (!opened.length) break;
    opened.pop()?.();
  }
  return detail(draft, weigh);
}
