// A method's verdicts as a timeline: frame n is the tree after n of them.
import { bisectLeft } from "d3";
import { t } from "../../lib/text.js";
import { leaves } from "../../model/format.js";
import { cutFrames } from "../../model/sequence.js";
import { parentsOf, subtreeOf } from "../../model/subtree.js";
import { verdictSentence } from "./methods.js";

/** @typedef {import("./methods.js").Verdicts} Verdicts */

const LABELS = { name: { en: "Verdict", zh: "判定" }, axis: { en: "verdicts", zh: "判定次数" } };

/** The whole tree, standing still until a method's verdicts arrive. @param {Tree} tree @returns {Sequence} */
export const waitingSequence = (tree) => ({
  ...cutFrames(tree, [[]]),
  ...LABELS,
  kind: "waiting",
  sentence: () => t({ en: "The tree is not yet pruned.", zh: "这棵树尚未剪枝。" }),
});

/** @param {Tree} tree @param {Verdicts} answer @param {import("./shown.js").Pruning} pruning @returns {Sequence} */
export function verdictSequence(tree, answer, pruning) {
  const frames = cutFrames(tree, [[], ...answer.node.map((id, index) => (answer.cut[index] ? [id] : []))]);
  const played = { ...frames, ...(answer.raises.length ? withRaises(frames, answer) : {}) };
  /** @param {number} frame */
  function sentence(frame) {
    const left = () => leaves(played.at(frame).leaves[0]);
    const end = frame === frames.last ? t({ en: ` Done: ${left()}.`, zh: `剪枝结束，剩下 ${left()}。` }) : "";
    if (frame) return verdictSentence(answer, frame - 1) + end;
    return frames.last
      ? t({
          en: `The whole tree has ${left()}. Step forward to judge its nodes one by one.`,
          zh: `整棵树有 ${left()}。单步前进，逐个判定结点。`,
        })
      : t({ en: "A single leaf has nothing to prune.", zh: "只有一个叶结点，无枝可剪。" });
  }
  const active = (/** @type {number} */ frame) => (frame ? [answer.node[frame - 1]] : []);
  return { ...played, ...LABELS, kind: answer.method, pruning, active, sentence };
}

/**
 * Subtree raising rearranges the tree. Nodes keep their ids, and those that drop out become empty and absent.
 * @param {Tree} tree @param {Verdicts["raises"]} raises
 */
function rearranged(tree, raises) {
  const nodes = [...tree.nodes];
  const dropped = [];
  for (const { child, nodes: refilled } of raises) {
    const top = nodes[refilled[0].id];
    nodes[top.id] = { ...top, split: nodes[child].split, forced: nodes[child].forced };
    for (const id of top.children) {
      nodes[id] = { ...nodes[id], children: [], split: undefined, samples: 0 };
      dropped.push(id);
    }
    for (const node of refilled) {
      const stop = node.samples ? "pruned" : "empty";
      const { alpha: _ofTheOldTree, ...old } = nodes[node.id];
      nodes[node.id] = { ...old, ...node, ...(!node.children.length && { split: undefined, stop }) };
    }
  }
  return { tree: raises.length ? { ...tree, nodes } : tree, dropped, count: raises.length };
}

/** @param {ReturnType<typeof cutFrames>} frames @param {Verdicts} answer */
function withRaises({ tree, last, until }, answer) {
  const raisedAt = answer.raises.map(({ verdict }) => verdict);
  let current = rearranged(tree, []);
  /** @param {number} frame */
  function at(frame) {
    const count = bisectLeft(raisedAt, frame);
    if (count !== current.count) current = rearranged(tree, answer.raises.slice(0, count));
    const subtree = subtreeOf(current.tree, (id) => frame < until[id]);
    const parents = parentsOf(current.tree);
    for (const id of current.dropped.filter((id) => subtree.present[id])) {
      subtree.present[id] = 0;
      for (let above = id; above >= 0; above = parents[above]) subtree.leaves[above]--;
    }
    return subtree;
  }

  const leafNodes = tree.nodes.filter((node) => !node.children.length);
  const totals = { error: new Float64Array(last + 1), leaves: new Float64Array(last + 1) };
  const leavesAfter = new Map(
    answer.raises.map(({ verdict, nodes }) => [verdict, nodes.filter((node) => !node.children.length).length]),
  );
  totals.error[0] = leafNodes.reduce((sum, node) => sum + node.error, 0) / tree.nodes[0].samples;
  totals.leaves[0] = leafNodes.length;
  for (let index = 0; index < last; index++) {
    const before = answer.terms.leaves[index];
    totals.error[index + 1] = totals.error[index] + answer.terms.added_errors[index] / tree.nodes[0].samples;
    totals.leaves[index + 1] =
      totals.leaves[index] - before + (answer.cut[index] ? 1 : (leavesAfter.get(index) ?? before));
  }
  return { at, totals };
}
