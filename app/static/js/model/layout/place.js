// Gives the planned items their positions: a tidy tree, stretched or squeezed to the view.
import { STUB_HEIGHT } from "./draft.js";
import { tidy } from "./tidy.js";

/** @typedef {import("./draft.js").Item} Item */
/** @typedef {import("./plan.js").Plan} Plan */

/** In twelfths of the text size: how far ribbons may be drawn out to fill the height. */
const LONGEST_GAP = 120;
/** A shallow tree drawn wide would be all ribbon. A deep one may spread further for each row past its third. */
const STRETCH = { most: 1.7, perRow: 0.6 };
const RELAXATIONS = 6;

/**
 * Moves a row's items as little as keeps them apart and inside the width (pool adjacent violators).
 * @param {Item[]} row @param {number} width
 */
function separate(row, width) {
  /** @type {{sum: number, count: number}[]} */
  const pools = [];
  let taken = 0;
  const packed = row.map((item) => {
    const at = taken + item.room / 2;
    taken += item.room;
    let pool = { sum: item.x - at, count: 1 };
    for (let last = pools.at(-1); last && last.sum / last.count > pool.sum / pool.count; last = pools.at(-1)) {
      pool = { sum: pool.sum + last.sum, count: pool.count + last.count };
      pools.pop();
    }
    pools.push(pool);
    return at;
  });
  let index = 0;
  for (const { sum, count } of pools) {
    const shift = Math.max(0, Math.min(width - taken, sum / count));
    for (const end = index + count; index < end; index++) row[index].x = packed[index] + shift;
  }
}

/** @param {Item} item */
const middleOfChildren = ({ children, x }) =>
  children.length ? (children[0].x + children[children.length - 1].x) / 2 : x;

/** Draws parents and children back together after a squeeze. @param {Item[][]} rows @param {number} width */
function relax(rows, width) {
  for (const row of rows) separate(row, width);
  for (let pass = 0; pass < RELAXATIONS; pass++) {
    for (const row of rows.slice(1)) {
      const pulls = row.map(({ parent }) => (parent ? parent.x - middleOfChildren(parent) : 0));
      for (const [index, item] of row.entries()) item.x += pulls[index] / 2;
      separate(row, width);
    }
    for (const row of rows.toReversed()) {
      for (const item of row) item.x = middleOfChildren(item);
      separate(row, width);
    }
  }
}

/**
 * @param {Plan} plan @param {{width: number, height: number, size: number}} view
 * @param {number} [spread] how much further than usual a small tree may be drawn out
 * @returns {number} the width taken, which only a node with very many children makes greater than the view's
 */
export function placeTree({ root, rows, heights, gaps, total }, view, spread = 1) {
  const unit = view.size / 12;
  const items = rows.flat();
  const width = Math.max(view.width, ...rows.map((row) => row.reduce((sum, item) => sum + item.room, 0)));

  tidy(rows);
  const first = items.reduce((a, b) => (b.x - b.room / 2 < a.x - a.room / 2 ? b : a));
  const last = items.reduce((a, b) => (b.x + b.room / 2 > a.x + a.room / 2 ? b : a));
  const span = last.x - first.x;
  const edges = (first.room + last.room) / 2;
  const most = STRETCH.most + STRETCH.perRow * Math.max(0, rows.length - 3);
  const stretch = span > 0 ? Math.min(most * spread, (width - edges) / span) : 1;
  const shift = (width - span * stretch - edges) / 2 + first.room / 2 - first.x * stretch;
  for (const item of items) item.x = item.x * stretch + shift;
  if (stretch < 1) relax(rows, width);
  else for (const row of rows) separate(row, width);

  const stub = root.id ? STUB_HEIGHT * unit : 0;
  const spare = Math.max(0, view.height - stub - total);
  const shares = gaps.map((_, row) => (row ? 1 / Math.sqrt(row + 1) : 0));
  const allShares = shares.reduce((sum, share) => sum + share);
  const extras = gaps.map(
    (gap, row) => row && Math.min((spare * shares[row]) / allShares, Math.max(0, LONGEST_GAP * unit * spread - gap)),
  );
  let y = stub + (spare - extras.reduce((sum, extra) => sum + extra)) * (rows.length > 1 ? 0.3 : 0.15);
  rows.forEach((row, index) => {
    y += gaps[index] + extras[index];
    for (const item of row) item.y = y;
    y += heights[index];
  });
  return width;
}
