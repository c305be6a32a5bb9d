// The single HTML file that replays a tree.
import { download } from "../../api.js";
import { thresholdText } from "../../model/describe.js";
import { alpha, order, phase, step, tree, verdict } from "../../state.js";
import { pruningInUse } from "./pruning.js";

/** @typedef {{title: string, tree: Tree, place: Record<string, unknown>, verdicts: Awaited<ReturnType<typeof pruningInUse>>}} Replay */

const TREE_MARK = "CARTLENS_TREE";

/**
 * Only the tree. Left out are the cells on either side of each threshold, notices (they quote cells),
 * categories that no split names, and the data set's id.
 * @param {Tree} tree @returns {Tree}
 */
function withoutData(tree) {
  /** @template {import("../../model/describe.js").Test} T @param {T} test @returns {T} */
  const bare = (test) => (test.between ? { ...test, between: undefined, shown: thresholdText(tree, test) } : test);
  const { task, target, target_kind, classes, rows, options, path } = tree;
  return {
    ...{ task, target, target_kind, classes, rows, options, path },
    ...{ test_rows: 0, changed: [], unavailable: [], notices: [] },
    features: tree.features.map(({ name, kind }) => ({ name, kind })),
    nodes: tree.nodes.map((node) =>
      node.split ? { ...node, split: { ...bare(node.split), surrogates: node.split.surrogates?.map(bare) } } : node,
    ),
  };
}

/** @param {string} title */
export async function replayFile(title) {
  const grown = /** @type {Tree} */ (tree.peek());
  const place = {
    mode: phase.peek(),
    order: order.peek(),
    step: step.peek(),
    alpha: alpha.peek(),
    verdict: verdict.peek(),
  };
  const [page, verdicts] = await Promise.all([download("api/exports/player"), pruningInUse()]);
  /** @type {Replay} */
  const replay = { title, tree: withoutData(grown), place, verdicts };
  const [before, after] = (await page.text()).split(TREE_MARK);
  // With no "<" in it, no label can end the script element.
  return new Blob([before, JSON.stringify(replay).replaceAll("<", "\\u003c"), after], { type: "text/html" });
}
