// One sentence on what just happened.
import { listOf, t } from "../lib/text.js";
import { impurityName, predictionText, testName } from "./describe.js";
import { count, leaves, number, rows, ungrouped } from "./format.js";

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {Tree} tree */
function rootSentence(tree) {
  const [root] = tree.nodes;
  const [n, guess, impurity] = [rows(root.samples), predictionText(tree, root.prediction), number(root.impurity)];
  const name = impurityName(tree);
  const start = t({
    en: `All ${n} start in one node, which predicts ${guess} for every one (${name} ${impurity}).`,
    zh: `全部 ${n}都在根结点中，一律预测为 ${guess}（${name} ${impurity}）。`,
  });
  return root.split ? start : start + t({ en: " It is not split with these options.", zh: "在当前选项下它不再划分。" });
}

/** @param {Tree} tree @param {number | undefined} id the node just split @param {boolean} isLast */
export function splitSentence(tree, id, isLast) {
  const node = tree.nodes[id ?? -1];
  if (!node?.split) return rootSentence(tree);
  const test = testName(tree, node.split);
  const sizes = node.children.map((child) => count(tree.nodes[child].samples));
  const parts =
    sizes.length > 4
      ? t({ en: `${sizes.length} branches`, zh: `${sizes.length} 个分支` })
      : listOf(sizes.length > 2 ? sizes.map(ungrouped) : sizes);
  const after = node.children.reduce((sum, child) => sum + tree.nodes[child].impurity * tree.nodes[child].samples, 0);
  const [from, to, name] = [number(node.impurity), number(after / node.samples), impurityName(tree)];
  const n = rows(node.samples);
  const change =
    from === to
      ? t({ en: `${capital(name)} stays at ${from}.`, zh: `${name}仍为 ${from}。` })
      : t({ en: `${capital(name)} falls from ${from} to ${to}.`, zh: `${name}从 ${from} 降到 ${to}。` });
  const end = isLast ? t({ en: " The tree is fully grown.", zh: "树已生长完毕。" }) : "";
  return t({
    en: `${node.forced ? "Your split on " : ""}“${test}” divides ${n} into ${parts}. ${change}${end}`,
    zh: `${node.forced ? "你指定的" : ""}“${test}”把 ${n}分成 ${parts}，${change}${end}`,
  });
}

/** @param {Tree} tree @param {number} frame of the cost-complexity path @param {number[]} cut the weakest links */
export function cutSentence(tree, frame, cut) {
  const { alpha, leaves: left } = tree.path[frame];
  const now = leaves(left);
  if (!tree.nodes[0].split) return t({ en: "A single leaf has nothing to prune.", zh: "只有一个叶结点，无枝可剪。" });
  if (frame === 0 && !cut.length) {
    return t({
      en: `At α = 0 leaves are free, so the tree keeps its ${now}. Raise α to prune.`,
      zh: `α = 0 时叶结点没有代价，整棵树的 ${now}全部保留。增大 α 即可剪枝。`,
    });
  }
  if (frame === 0) {
    return t({
      en: `Even at α = 0, branches that do not lower the cost are cut, which leaves ${now}.`,
      zh: `即使 α = 0，不能降低代价的分支也会被剪去，剩下 ${now}。`,
    });
  }
  const split = tree.nodes[cut[0]]?.split;
  const what =
    cut.length === 1 && split
      ? t({ en: `the weakest link, “${testName(tree, split)}”, is cut`, zh: `剪去最弱连接“${testName(tree, split)}”` })
      : t({
          en: `${count(cut.length)} tied weakest links are cut`,
          zh: `同时剪去 ${count(cut.length)} 个并列的最弱连接`,
        });
  const before = count(tree.path[frame - 1].leaves);
  return t({
    en: `At α = ${number(alpha)}, ${what}: from ${before} to ${now}.`,
    zh: `α = ${number(alpha)} 时${what}，从 ${before} 个减为 ${now}。`,
  });
}

/** @param {Tree} tree */
export function grownSentence({ nodes }) {
  const splits = nodes.filter(({ split }) => split).length;
  const [made, held] = [count(splits), leaves(nodes.length - splits)];
  const depth = count(nodes.reduce((deepest, node) => Math.max(deepest, node.depth), 0));
  return t({
    en: `Fully grown: ${made} splits make ${held}, down to depth ${depth}.`,
    zh: `树已生长完毕：${made} 次划分得到 ${held}，最大深度为 ${depth}。`,
  });
}

/** For the modes that use the tree and do not change it. @param {Subtree} subtree */
export function inUseSentence(subtree) {
  const held = leaves(subtree.leaves[0]);
  return t({
    en: `The tree in use has ${held}. Move along the timeline to use another.`,
    zh: `当前使用的树有 ${held}。拖动时间轴可以换一棵。`,
  });
}
