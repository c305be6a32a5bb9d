import { BLOCK, CARD, CHIP } from "./face.js";
import { placeTree } from "./place.js";
import { planTree } from "./plan.js";

/** @typedef {import("./plan.js").Plan & {subtree: Subtree, size: number, width: number}} Layout */

/** A tree this small, with room to spare, is set in larger type. */
const FEW_LEAVES = 12;
/** A tree with no more leaves than this is tried with flat nodes before any of it is folded. */
const MOST_FLAT = 16;
/** A folded tree with room for no more rows than this is drawn flat, if that shows twice as many nodes. */
const STUNTED_ROWS = 3;
const LARGEST = 28;
const ENLARGEMENTS = [1.5, 4 / 3, 7 / 6];

/** @param {import("./plan.js").Plan} plan */
const isWhole = ({ folded, cards }) => !folded && cards.every(({ level }) => level > BLOCK);

/**
 * Lays a subtree out for a view.
 * @param {Subtree} subtree @param {import("./plan.js").Wishes} wishes
 * @param {number} [zoom] by which the view is enlarged
 * @returns {Layout}
 */
export function layOut(subtree, wishes, zoom = 1) {
  let [plan, size] = [planTree(subtree, wishes), wishes.size];
  const overflows = plan.total > wishes.height + 1;
  const stunted = plan.folded && plan.rows.length <= STUNTED_ROWS;
  if (!wishes.outline && (overflows || stunted || (!isWhole(plan) && subtree.leaves[0] <= MOST_FLAT))) {
    const flat = planTree(subtree, { ...wishes, flat: true, top: CHIP });
    if (overflows || isWhole(flat) || (stunted && flat.cards.length >= 2 * plan.cards.length)) plan = flat;
  }
  /** @param {import("./plan.js").Plan} other */
  const levels = (other) => other.cards.reduce((sum, item) => sum + item.level, 0);
  if (!plan.folded && subtree.leaves[0] <= FEW_LEAVES && plan.root.level > CARD) {
    for (const larger of (subtree.open[0] ? ENLARGEMENTS : [2, ...ENLARGEMENTS]).map((factor) =>
      Math.round(wishes.size * factor),
    )) {
      const enlarged = planTree(subtree, { ...wishes, size: larger });
      if (larger > LARGEST || enlarged.folded || levels(enlarged) < levels(plan)) continue;
      [plan, size] = [enlarged, larger];
      break;
    }
  }
  const width = placeTree(plan, { ...wishes, size }, zoom);
  return { ...plan, subtree, size, width };
}
