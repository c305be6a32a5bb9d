// The rows of a picture in the making, which keep count of the room that is left as nodes are opened and detailed.
import {
  BLOCK,
  BRIEF,
  CHIP,
  FLAT_ABOVE,
  faceOf,
  flatFaceOf,
  glimpsedFace,
  LEVELS,
  TAB,
  wedgeLabel,
  wedgeWidth,
} from "./face.js";

/**
 * One place in a row: a node, or the wedge that stands for everything beneath a folded one.
 * @typedef {object} Item
 * @property {number} id the node's, also for its wedge
 * @property {import("./face.js").Face | null} face null for a wedge
 * @property {number} row
 * @property {number} level
 * @property {number} room its width, with its share of the gaps beside it
 * @property {Item | null} parent
 * @property {Item[]} children
 * @property {number} [beneath] how many levels below its `parent` a glimpsed node lies
 * @property {number} x of its centre, once placed
 * @property {number} y of its top
 */

// In twelfths of the text size.
export const WEDGE_HEIGHT = 18;
/** Added above the first rows, whose ribbons are the widest and travel furthest. */
const SWEEP = [0, 16, 6];
/** Room for the stub that leads up from a view that starts below the root. */
export const STUB_HEIGHT = 44;
/** A row is given more than bare names only while it stays this loose. */
const LOOSE = 0.92;

/** @param {Item} item */
export const wedgeOf = ({ children: [first] }) => (first && !first.face ? first : undefined);

export class Draft {
  /**
   * @param {Subtree} subtree @param {import("./plan.js").Wishes} wishes @param {number} rootId @param {number} level
   */
  constructor(subtree, wishes, rootId, level) {
    this.subtree = subtree;
    this.wishes = wishes;
    this.unit = wishes.size / 12;
    this.height = wishes.height - (rootId ? STUB_HEIGHT * this.unit : 0);
    /** The width taken in each row. @type {number[]} */
    this.used = [];
    this.root = this.#node(rootId, null, level);
    this.#occupy([this.root], 1);
  }

  /** @param {number} id @param {Item | null} parent @param {number} level @returns {Item} */
  #node(id, parent, level) {
    const item = { id, level, parent, row: parent ? parent.row + 1 : 0, face: null, room: 0, children: [], x: 0, y: 0 };
    const wedge = { ...item, parent: item, row: item.row + 1 };
    return this.#dress(Object.assign(item, { children: this.subtree.open[id] ? [wedge] : [] }), level);
  }

  /** @param {Item} item @param {number} level */
  #dress(item, level) {
    const { subtree, wishes, unit } = this;
    item.level = level;
    item.face = (wishes.flat ? flatFaceOf : faceOf)(
      subtree,
      item.id,
      level,
      wishes.size,
      level === BLOCK ? null : wishes.decoration(item.id),
    );
    if (item.beneath) item.face = glimpsedFace(item.face, item.beneath, wishes.size);
    item.room = item.face.width + LEVELS[level].beside * unit;
    const wedge = wedgeOf(item);
    if (wedge) {
      wedge.level = Math.min(level, CHIP);
      wedge.room =
        wedgeWidth(wedgeLabel(subtree.leaves[item.id], level), wishes.size) + LEVELS[wedge.level].beside * unit;
    }
    return item;
  }

  /** @param {Item[]} items with their wedges @param {number} sign */
  #occupy(items, sign) {
    for (const item of items) {
      for (const part of [item, wedgeOf(item)])
        if (part) this.used[part.row] = (this.used[part.row] ?? 0) + sign * part.room;
    }
  }

  /** @param {Item} item @param {Item[]} children */
  #replaceChildren(item, children) {
    this.#occupy(item.children, -1);
    this.#occupy(children, 1);
    item.children = children;
  }

  /**
   * Replaces a node's wedge by its children, if their rows have the width or if it must.
   * @param {Item} item @param {number} level @param {boolean} must @returns {(() => void) | null} folds it again
   */
  unfold(item, level, must) {
    const ids = this.subtree.tree.nodes[item.id].children;
    const { width } = this.wishes;
    if (!must && ids.length * LEVELS[level].leastWidth * this.unit > width) return null;
    const wedges = item.children;
    const refold = () => this.#replaceChildren(item, wedges);
    this.#replaceChildren(
      item,
      ids.map((id) => this.#node(id, item, level)),
    );
    if (must || Math.max(this.used[item.row + 1], this.used[item.row + 2] ?? 0) <= width) return refold;
    refold();
    return null;
  }

  /**
   * Shows a node that is folded away, beside the wedge that holds it.
   * @param {number[]} path to it from the tree's root @param {number} level @returns {(() => void) | null} hides it again
   */
  glimpse(path, level) {
    const holder = this.rows()
      .flat()
      .findLast((item) => item.face && path.includes(item.id));
    const id = path[path.length - 1];
    if (!holder || holder.id === id) return null;
    const wedges = holder.children;
    const beneath = path.length - 1 - path.indexOf(holder.id);
    const item = this.#dress({ ...this.#node(id, holder, level), children: [], beneath }, level);
    this.#replaceChildren(holder, [...wedges, item]);
    return () => this.#replaceChildren(holder, wedges);
  }

  rows() {
    const rows = [[this.root]];
    for (let row = this.root.children; row.length; row = row.flatMap((item) => item.children)) rows.push(row);
    return rows;
  }

  /** Each row's height, and the least gap above it. @param {Item[][]} rows */
  measure(rows) {
    const { unit } = this;
    const { flat } = this.wishes;
    const levels = rows.map((row) => row.reduce((most, item) => Math.max(most, item.level), BLOCK));
    const heights = rows.map((row) =>
      row.reduce((most, { face, level }) => Math.max(most, face?.height ?? (level && WEDGE_HEIGHT * unit)), 0),
    );
    const gaps = levels.map(
      (level, row) =>
        row && ((flat ? FLAT_ABOVE : LEVELS[level].above) + (levels[row - 1] >= BRIEF ? (SWEEP[row] ?? 0) : 0)) * unit,
    );
    const tabs = levels.map((level) => (level === BLOCK || flat ? 0 : TAB.height * unit));
    return { heights, gaps, tabs, total: [...heights, ...gaps].reduce((sum, part) => sum + part) };
  }

  /**
   * Raises nodes of one row to a level: all of them, or none if they would not fit.
   * @param {Item[][]} rows @param {Item[]} cards @param {number} level
   */
  raise(rows, cards, level) {
    const { used } = this;
    const { width } = this.wishes;
    const { row } = cards[0];
    const parts = cards.flatMap((card) => [card, wedgeOf(card) ?? []].flat());
    const before = parts.map(({ level, face, room }) => ({ level, face, room }));
    const [usedBefore, usedBelow, heightBefore] = [used[row], used[row + 1] ?? 0, this.measure(rows).total];
    this.#occupy(cards, -1);
    for (const card of cards) this.#dress(card, level);
    this.#occupy(cards, 1);
    const fits =
      used[row] <= Math.max(usedBefore, level > CHIP ? width * LOOSE : width) &&
      (used[row + 1] ?? 0) <= Math.max(usedBelow + 1e-6, width) &&
      this.measure(rows).total <= Math.max(heightBefore, this.height);
    if (fits) return true;
    this.#occupy(cards, -1);
    for (const [index, part] of parts.entries()) Object.assign(part, before[index]);
    this.#occupy(cards, 1);
    return false;
  }
}
