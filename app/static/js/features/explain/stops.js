// Why a node is a leaf, in words.
import { t } from "../../lib/text.js";
import { impurityName, predictionText } from "../../model/describe.js";
import { decimal, exact, rows } from "../../model/format.js";
import { gainName, scoreName } from "./figures.js";

/** @import {Explanation} from "./figures.js" */

/** A limit in rows, which may be given as a share. @param {Tree} tree @param {number} [limit] */
const inRows = (tree, limit = 0) => rows(limit < 1 ? Math.ceil(limit * tree.rows) : limit);

/** @param {Tree} tree @param {TreeNode} node @param {Explanation} answer @returns {Words} */
export function whyItStopped(tree, node, { ranking, stopped_on: fellShort }) {
  const { options } = tree;
  const [guess, name, value] = [predictionText(tree, node.prediction), impurityName(tree), decimal(fellShort ?? 0)];
  switch (node.stop) {
    case "pure":
      return tree.task === "regression"
        ? {
            en: `Every row here has the value ${guess}, so there is nothing to gain.`,
            zh: `这里每个样本的目标值都是 ${guess}，无需再划分。`,
          }
        : { en: `It is pure: every row here is ${guess}.`, zh: `这是纯结点：所有样本都属于 ${guess}。` };
    case "max_depth":
      return {
        en: `It is at the greatest depth allowed, ${options.max_depth}.`,
        zh: `已达到最大深度 ${options.max_depth}。`,
      };
    case "max_leaf_nodes":
      return {
        en: `The tree may have ${options.max_leaf_nodes} leaves, and this split did not fit after those that gained more.`,
        zh: `最多只能有 ${options.max_leaf_nodes} 个叶结点，名额已给了增益更大的划分。`,
      };
    case "min_samples_split": {
      const [has, needs] = [rows(node.samples), inRows(tree, options.min_samples_split)];
      return {
        en: `It has ${has}, and a node needs ${needs} to be split.`,
        zh: `它只有 ${has}，而划分至少需要 ${needs}。`,
      };
    }
    case "min_samples_leaf": {
      const least = inRows(tree, options.min_samples_leaf);
      return options.threshold_penalty
        ? {
            en: `Every split leaves a branch too small: each needs ${least}, and a side of a threshold a tenth of the rows per class, up to 25.`,
            zh: `每种划分都有分支过小：每个分支至少要 ${least}，阈值两侧还各需每类平均样本数的十分之一（至多 25）。`,
          }
        : {
            en: `Every split would leave a branch with fewer than ${least}.`,
            zh: `每种划分都会使某个分支少于 ${least}。`,
          };
    }
    case "min_impurity": {
      const [has, least] = [decimal(node.impurity), exact(options.min_impurity ?? 0)];
      return {
        en: `Its ${name}, ${has}, is below the limit of ${least}.`,
        zh: `它的${name}为 ${has}，低于下限 ${least}。`,
      };
    }
    case "min_impurity_decrease": {
      const least = exact(options.min_impurity_decrease ?? 0);
      return {
        en: `Its best gain, spread over all ${rows(tree.rows)}, is ${value}: less than the ${least} required.`,
        zh: `最大增益分摊到全部 ${rows(tree.rows)}上只有 ${value}，小于要求的 ${least}。`,
      };
    }
    case "min_gain": {
      const least = exact(options.min_gain ?? 0);
      const what = tree.task === "regression" ? t({ en: "gain per row", zh: "每行增益" }) : scoreName(tree);
      return {
        en: `Its best ${what}, ${value}, is below ε = ${least}.`,
        zh: `最大的${what}为 ${value}，小于阈值 ε = ${least}。`,
      };
    }
    case "no_gain":
      return ranking.some(({ verdict, gain }) => verdict === "below_average" && Number(gain) > 0) && !ranking[0].winner
        ? {
            en: "Only features with very many values could split it, and C4.5 then has no average gain to judge them by.",
            zh: "只有取值很多的特征还能划分，而 C4.5 不把它们计入平均增益，因此无从比较。",
          }
        : { en: `No split has a ${gainName(tree)} above zero.`, zh: `没有任何划分的${gainName(tree)}大于零。` };
    case "collapsed":
      return {
        en: "It was split, but its subtree got no fewer training rows wrong, so C4.5 took it back.",
        zh: "它曾被划分，但子树并没有减少训练错误，于是 C4.5 把它收回了。",
      };
    case "empty":
      return {
        en: `No training row has this value here, so it takes its parent’s prediction, ${guess}.`,
        zh: `没有训练样本落入这个分支，因此沿用父结点的预测 ${guess}。`,
      };
    case "forced":
      return { en: "You chose to stop here.", zh: "你选择在此停止划分。" };
    default:
      return ranking.some(({ verdict }) => verdict === "used_above")
        ? {
            en: "Every feature is already used above, or does not vary here.",
            zh: "每个特征要么已在上层用过，要么在此结点取值相同。",
          }
        : {
            en: "Its rows differ in the target, but no feature tells them apart.",
            zh: "这些样本的目标值不同，但没有特征能区分它们。",
          };
  }
}
