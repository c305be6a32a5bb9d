// Chooses which nodes are drawn, and in how much detail, so that every row fits with its text at full size.
import { parentsOf, pathTo } from "../subtree.js";
import {
  BLOCK,
  CARD,
  CHIP,
  faceOf,
  GAP_ABOVE,
  GAP_BESIDE,
  HEIGHT,
  NARROW,
  tagWidth,
  wedgeLabel,
  wedgeWidth,
} from "./face.js";

/**
 * One place in a row: a node, or the wedge that stands for everything beneath a folded one.
 * @typedef {object} Item
 * @property {number} id the node's, also for its wedge
 * @property {boolean} isWedge
 * @property {number} row
 * @property {number} level
 * @property {number} room its width, with its labels and its share of the gaps beside it
 * @property {number} weight heavier items are opened and detailed first
 * @property {Item | null} parent
 * @property {Item[]} children
 * @property {number} x of its centre, once placed
 * @property {number} y of its top
 */

/**
 * @typedef {object} Wishes
 * @property {number} width
 * @property {number} height
 * @property {number} size of the text
 * @property {number} top the highest level of detail on offer
 * @property {number} budget how many nodes of a large tree to draw, roughly
 * @property {boolean} outline shape before detail: as many nodes as fit, as blocks
 * @property {number | null} focus a node that must be drawn, however deep
 * @property {number[]} near nodes to draw if they are within reach
 * @property {(id: number) => string} badge
 */

/** @typedef {{root: Item, rows: Item[][], heights: number[], gaps: number[], folded: boolean}} Plan */

const WEDGE_HEIGHT = 18;
/** Added above the first rows, whose ribbons are the widest and travel furthest. */
const SWEEP = [0, 16, 6];
/** Room for the stub that leads up from a view that starts below the root. */
export const STUB_HEIGHT = 40;
/** A row is given more than bare names only while it stays this loose. */
const LOOSE = 0.9;
/** Once a node has had to stay folded, one this many times lighter is not opened in its place. */
const LIGHTER = 5;

/** How many levels lie beneath a node, counting no further than `most`. @param {Subtree} subtree @param {number} id @param {number} most */
function levelsBeneath({ tree, open }, id, most) {
  let levels = 0;
  for (let row = [id].filter((at) => open[at]); row.length && levels < most; levels++) {
    row = row.flatMap((at) => tree.nodes[at].children).filter((at) => open[at]);
  }
  return levels;
}

/** @param {Subtree} subtree @param {Wishes} wishes @param {number} rootId @param {number} rowCount */
function startPlan(subtree, wishes, rootId, rowCount) {
  const { tree, open } = subtree;
  const { size, width } = wishes;
  const unit = size / 12;
  const height = wishes.height - (rootId ? STUB_HEIGHT * unit : 0);
  const used = new Array(rowCount + 1).fill(0);
  /** @type {Item[]} */
  const nodes = [];

  /** @param {Pick<Item, "id" | "isWedge">} item @param {number} level */
  function roomFor({ id, isWedge }, level) {
    const gap = GAP_BESIDE[isWedge ? Math.min(level, CHIP) : level] * unit;
    if (isWedge) return wedgeWidth(wedgeLabel(subtree.leaves[id], level), size) + gap;
    const card = faceOf(tree, tree.nodes[id], !open[id], level, size).width;
    const badge = level === BLOCK ? "" : wishes.badge(id);
    return Math.max(card, tagWidth(badge, size)) + gap;
  }

  /** A node, with a wedge beneath it if it is split. @param {number} id @param {Item | null} parent @param {number} level @param {number} weight @returns {Item} */
  function itemOf(id, parent, level, weight, isWedge = false) {
    const row = parent ? parent.row + 1 : 0;
    /** @type {Item} */
    const item = {
      id,
      isWedge,
      row,
      level,
      weight,
      parent,
      children: [],
      room: roomFor({ id, isWedge }, level),
      x: 0,
      y: 0,
    };
    if (!isWedge && open[id]) item.children = [itemOf(id, item, level, weight, true)];
    return item;
  }

  /** @param {Item[]} items @param {number} sign */
  function occupy(items, sign) {
    for (const item of items) {
      used[item.row] += sign * item.room;
      if (item.children[0]?.isWedge) used[item.row + 1] += sign * item.children[0].room;
    }
  }

  /** Replaces a node's wedge by its children, if they fit or must. @param {Item} item @param {number} level @param {(id: number) => number} weigh @param {boolean} must */
  function unfold(item, level, weigh, must) {
    const ids = tree.nodes[item.id].children;
    if (!must && item.row + (ids.some((id) => open[id]) ? 2 : 1) >= rowCount) return false;
    if (!must && ids.length * HEIGHT[BLOCK] * unit > width) return false;
    const children = ids.map((id) => itemOf(id, item, level, weigh(id)));
    occupy(item.children, -1);
    occupy(children, 1);
    if (!must && Math.max(used[item.row + 1], used[item.row + 2] ?? 0) > width) {
      occupy(children, -1);
      occupy(item.children, 1);
      return false;
    }
    item.children = children;
    nodes.push(...children);
    return true;
  }

  /** Opens the heaviest nodes first. @param {number} level @param {number} budget @param {Set<number>} required @param {(id: number) => number} weigh @returns {Plan} */
  function unfoldAll(level, budget, required, weigh) {
    const root = itemOf(rootId, null, level, Number.POSITIVE_INFINITY);
    nodes.push(root);
    occupy([root], 1);
    let folded = rootId !== 0;
    let lightest = 0;
    const waiting = open[rootId] ? [root] : [];
    for (let item = waiting.pop(); item; item = waiting.pop()) {
      const must = item === root || required.has(item.id);
      const { samples, children } = tree.nodes[item.id];
      const mayBeBlocks = must || children.length > 4;
      const opened =
        (must || (nodes.length < budget && samples >= lightest)) &&
        (unfold(item, level, weigh, false) || (mayBeBlocks && unfold(item, BLOCK, weigh, must)));
      if (opened) waiting.push(...item.children.filter(({ id }) => open[id]));
      else folded = true;
      if (!opened && item.row + 2 < rowCount && level > BLOCK) lightest ||= samples / LIGHTER;
      waiting.sort((a, b) => a.weight - b.weight);
    }
    const rows = [[root]];
    for (let row = root.children; row.length; row = row.flatMap((item) => item.children)) rows.push(row);
    return { root, rows, heights: [], gaps: [], folded };
  }

  /** @param {Plan} plan @returns {number} its height */
  function measure(plan) {
    const tallest = plan.rows.map((row) => Math.max(-1, ...row.map((item) => (item.isWedge ? -1 : item.level))));
    plan.heights = tallest.map((level) => (HEIGHT[level] ?? WEDGE_HEIGHT) * unit);
    plan.gaps = plan.rows.map((row, index) => {
      const level = Math.max(...row.map((item) => (item.isWedge ? Math.min(item.level, CHIP) : item.level)));
      // A badge hangs beneath the row above.
      const least = Math.max(GAP_ABOVE[level], tallest[index - 1] > BLOCK ? 22 : 0);
      return index ? (least + (tallest[index - 1] >= CARD ? (SWEEP[index] ?? 0) : 0)) * unit : 0;
    });
    return [...plan.heights, ...plan.gaps].reduce((sum, part) => sum + part);
  }

  /** Raises nodes of one row to a level, all or none. @param {Plan} plan @param {Item[]} cards @param {number} level */
  function raise(plan, cards, level) {
    const items = cards.flatMap((card) => (card.children[0]?.isWedge ? [card, card.children[0]] : [card]));
    const before = items.map(({ level, room }) => ({ level, room }));
    const { row } = cards[0];
    const [usedBefore, usedBelow, heightBefore] = [used[row], used[row + 1], measure(plan)];
    occupy(cards, -1);
    for (const item of items) Object.assign(item, { level, room: roomFor(item, level) });
    occupy(cards, 1);
    const fits =
      used[row] <= Math.max(usedBefore, level > CHIP ? width * LOOSE : width) &&
      used[row + 1] <= Math.max(usedBelow, width) &&
      measure(plan) <= Math.max(heightBefore, height);
    if (fits) return true;
    occupy(cards, -1);
    for (const [index, item] of items.entries()) Object.assign(item, before[index]);
    occupy(cards, 1);
    return false;
  }

  /** Spends the room that is left: first on names, node by node, then on whole rows from the top. @param {Plan} plan */
  function detail(plan) {
    nodes.sort((a, b) => b.weight - a.weight);
    for (const level of [NARROW, CHIP]) {
      const candidates = nodes.filter((item) => item.level === level - 1).slice(0, wishes.budget * 2);
      for (const item of candidates) raise(plan, [item], level);
    }
    for (let level = CARD; level <= wishes.top; level++) {
      for (const row of plan.rows) {
        const cards = row.filter((item) => !item.isWedge);
        if (!cards.length || cards.some((item) => item.level < level - 1) || !raise(plan, cards, level)) break;
      }
    }
    measure(plan);
    return plan;
  }

  return { unfoldAll, detail, nodes };
}

/** @param {Subtree} subtree @param {Wishes} wishes @returns {Plan} */
export function planTree(subtree, wishes) {
  const { tree, present } = subtree;
  const { height, budget, outline } = wishes;
  const unit = wishes.size / 12;
  /** @param {number} level @param {number} room */
  const rowsAt = (level, room) => Math.floor((room / unit + GAP_ABOVE[level]) / (HEIGHT[level] + GAP_ABOVE[level]));
  const focus = wishes.focus !== null && present[wishes.focus] ? wishes.focus : null;

  const towards = [focus ?? 0, ...wishes.near.filter((id) => present[id])].flatMap((id) => pathTo(tree, id));
  const wanted = new Set(towards);
  /** Nodes on the way to what matters now, and their children, outweigh all others. @param {number} id */
  const weigh = (id) => {
    const rank = wanted.has(id) ? 2 : wanted.has(parentsOf(tree)[id]) ? 1 : 0;
    return tree.nodes[id].samples + rank * tree.nodes[0].samples;
  };

  // A tree of modest size is drawn whole, even if its lightest nodes must be blocks.
  const mostRows = Math.max(3, rowsAt(outline ? BLOCK : CHIP, height));
  if (subtree.leaves[0] <= budget && levelsBeneath(subtree, 0, mostRows) < mostRows) {
    const whole = startPlan(subtree, wishes, 0, mostRows);
    const plan = whole.detail(whole.unfoldAll(BLOCK, Number.POSITIVE_INFINITY, new Set(), weigh));
    const blocks = whole.nodes.filter((item) => item.level === BLOCK).length;
    if (!plan.folded && (outline || blocks <= whole.nodes.length / 4 || plan.rows.length <= 2)) return plan;
  }

  const rowCount = Math.max(
    3,
    rowsAt(outline ? BLOCK : CHIP, height - STUB_HEIGHT * unit) - (outline || height < 420 * unit ? 0 : 1),
  );
  const path = pathTo(tree, focus ?? 0);
  const beneath = levelsBeneath(subtree, focus ?? 0, rowCount - 1);
  // Its sibling's wedge needs a row too. A focus with much beneath it still keeps its parent in view, if there is room.
  const above = Math.max(rowCount > 3 || !beneath ? 1 : 0, rowCount - 1 - Math.max(1, beneath));
  const rootId = path[Math.max(0, path.length - 1 - above)];
  const { unfoldAll, detail } = startPlan(subtree, wishes, rootId, rowCount);
  const level = outline ? BLOCK : wishes.width < 620 * unit ? NARROW : CHIP;
  /** What lies beneath the focus counts as if the focus held every row. @param {number} id */
  const favour = (id) => {
    let at = id;
    while (focus && tree.nodes[at].depth > tree.nodes[focus].depth) at = parentsOf(tree)[at];
    return focus && at === focus
      ? (tree.nodes[id].samples / tree.nodes[focus].samples) * tree.nodes[0].samples || 0
      : 0;
  };
  return detail(unfoldAll(level, outline ? budget * 8 : budget, new Set(path), (id) => weigh(id) + favour(id)));
}
