// All that a worksheet needs from the server: the rows, and the working of each split and each cut.
import { post } from "../../api.js";
import { alphaSequence, splitOrder } from "../../model/sequence.js";
import { subtreeOf } from "../../model/subtree.js";
import { order } from "../../state.js";
import { nodeName } from "../prune/methods.js";
import { verdictSequence } from "../prune/sequence.js";
import { treePicture } from "./picture.js";
import { pruningInUse } from "./pruning.js";

/** What can be worked by hand, and printed. */
export const MOST = { rows: 200, features: 12, splits: 24 };
const PAPER = { width: 860, height: 1000, rowHeight: 112, leafWidth: 150 };

/** @param {Tree} tree */
export const isSmall = (tree) =>
  tree.rows + tree.test_rows <= MOST.rows &&
  tree.features.length <= MOST.features &&
  splitOrder(tree, "best").length <= MOST.splits;

/** @param {Spec} tree  */
const rowsOf = (tree) => post("api/journeys/rows", { tree, limit: MOST.rows });

/** @param {Fit} fit */
async function tables({ spec, tree }) {
  const { columns, rows } = await rowsOf(spec);
  const { target, task } = tree;
  const second = spec.test_dataset && { dataset: spec.test_dataset, target, task, features: columns, max_depth: 0 };
  const own = (/** @type {boolean} */ heldOut) => ({ columns, rows: rows.filter((row) => row.held_out === heldOut) });
  return { training: own(false), heldOut: second ? await rowsOf(second) : own(true) };
}

/** @param {{tree: Spec} & object} shown  */
const linksOf = (shown) => post("api/weakest-links", { ...shown, limit: MOST.splits });

/** @param {Subtree} subtree @param {Map<number, string>} names */
function drawing(subtree, names) {
  const depth = Math.max(...subtree.tree.nodes.map((node) => (subtree.present[node.id] ? node.depth : 0)));
  const width = Math.min(PAPER.width, (subtree.leaves[0] + 1) * PAPER.leafWidth);
  const height = Math.min(PAPER.height, (depth + 1) * PAPER.rowHeight);
  return treePicture(subtree, { width, height }, ({ id }) => ({ badge: names.get(id) }));
}

/** @param {Fit} fit */
export async function workedOut(fit) {
  const { spec, tree } = fit;
  const inner = splitOrder(tree, order.peek());
  const [data, links, verdicts, splits] = await Promise.all([
    tables(fit),
    linksOf({ tree: spec }),
    pruningInUse(),
    Promise.all((inner.length ? inner : [0]).map((node) => post("api/explanations", { tree: spec, node }))),
  ]);
  const names = new Map(links.candidates.map(({ node, number }) => [node, nodeName(number)]));
  const played = verdicts ? verdictSequence(tree, verdicts.answer, verdicts.pruning) : alphaSequence(tree);
  const byLinks = !verdicts || verdicts.pruning.method === "one_at_a_time";

  // Links that gain nothing fall at α = 0, before the first subtree of the path.
  const later = Array.from({ length: byLinks ? played.last : 0 }, (_, frame) =>
    verdicts ? { pruning: verdicts.pruning, verdicts: frame } : { alpha: played.x[frame] },
  );
  const rounds = await Promise.all(later.map((shown) => linksOf({ tree: spec, ...shown })));
  if (byLinks && played.at(0).leaves[0] < subtreeOf(tree).leaves[0]) rounds.unshift(links);

  const grown = await drawing(subtreeOf(tree), names);
  const pruned = byLinks ? null : await drawing(played.at(played.last), names);
  return { tree, ...data, splits, names, links, rounds, verdicts, played, byLinks, grown, pruned };
}
