// A tree's tests, predictions and measures in words.
import { t } from "../lib/text.js";
import { number, percent, threshold } from "./format.js";
import { childIndex, parentsOf, perTree } from "./subtree.js";

/**
 * @typedef {{feature: string, threshold?: number | null, between?: readonly number[] | null, groups?: string[][] | null, shown?: string}} Test
 */

const kindsOf = perTree((tree) => new Map(tree.features.map(({ name, kind }) => [name, kind])));

/** @param {Tree} tree @param {string} feature */
export const kindOf = (tree, feature) => kindsOf(tree).get(feature);

/** A split at this threshold parts known cells from missing ones. @param {Test} split */
export const splitsOnMissing = (split) => split.threshold === Number.MAX_VALUE;

/** @param {Tree} tree @param {Test} split */
export const thresholdText = (tree, split) =>
  split.shown ?? threshold(split.threshold ?? 0, split.between, kindOf(tree, split.feature));

/**
 * rpart asks `x < midpoint`, which is stored as the float just under it. A date is shown rounded down, so it keeps
 * "≤".
 * @param {Tree} tree @param {Test} split
 */
export const signsOf = (tree, { feature }) =>
  tree.options.threshold_rule === "below_midpoint" && kindOf(tree, feature) !== "date" ? ["<", "≥"] : ["≤", ">"];

/**
 * What the rows of one branch have in common: "≤ 2.45", "Biscoe, Dream".
 * @param {Tree} tree @param {Test} split @param {number} index
 */
export function branchText(tree, split, index) {
  if (split.groups?.[index].length) return split.groups[index].join(t({ en: ", ", zh: "、" }));
  if (split.groups || splitsOnMissing(split)) {
    return t(index || split.groups ? { en: "missing", zh: "缺失" } : { en: "known", zh: "已知" });
  }
  return `${signsOf(tree, split)[index]} ${thresholdText(tree, split)}`;
}

/**
 * A branch with its feature: "petal_length ≤ 2.45", "island is Biscoe".
 * @param {Tree} tree @param {Test} split @param {number} index
 */
export function conditionText(tree, split, index) {
  const { feature, groups } = split;
  if (!groups && !splitsOnMissing(split)) return `${feature} ${branchText(tree, split, index)}`;
  const values = groups?.[index].join(t({ en: " or ", zh: " 或 " })) || branchText(tree, split, index);
  return t({ en: `${feature} is ${values}`, zh: `${feature} 为 ${values}` });
}

/**
 * The test that leads into a node other than the root, and which branch of it.
 * @param {Tree} tree @param {number} id
 */
export const wayInto = (tree, id) => ({
  split: /** @type {Test} */ (tree.nodes[parentsOf(tree)[id]].split),
  index: childIndex(tree, id),
});

/** The condition that leads into a node. @param {Tree} tree @param {number} id */
export function conditionOf(tree, id) {
  if (id === 0) return t({ en: "All rows", zh: "全部样本" });
  const { split, index } = wayInto(tree, id);
  return conditionText(tree, split, index);
}

/** "petal_length ≤ 2.45", "island". @param {Tree} tree @param {Test} split */
export const testName = (tree, split) =>
  split.groups || splitsOnMissing(split) ? split.feature : conditionText(tree, split, 0);

/** @param {Tree} tree @param {Test} split */
export const questionText = (tree, split) => `${testName(tree, split)}?`;

/** Enough digits to tell the means apart, also on a target near a billion. */
const digitsOf = perTree(({ nodes: [root] }) => {
  const ratio = Math.abs(Number(root.prediction)) / Math.sqrt(root.impurity);
  return Number.isFinite(ratio) ? Math.min(15, 4 + Math.max(0, Math.floor(Math.log10(ratio || 1)))) : 6;
});

/** A class's name or a mean. @param {Tree} tree @param {string | number} prediction */
export const predictionText = (tree, prediction) =>
  tree.task === "regression" ? number(Number(prediction), digitsOf(tree)) : String(prediction);

/** What a node's `impurity` measures. @param {Tree} tree */
export function impurityName(tree) {
  if (tree.task === "regression") return t({ en: "variance", zh: "方差" });
  return t(tree.options.criterion === "gini" ? { en: "Gini", zh: "基尼" } : { en: "entropy", zh: "熵" });
}

/** What `errorText` measures. @param {Tree} tree @returns {Words} */
export const errorName = (tree) =>
  tree.task === "regression" ? { en: "MSE", zh: "均方误差" } : { en: "error", zh: "误差" };

/** A share of wrong rows, or a mean squared error. @param {Tree} tree @param {number} error */
export const errorText = (tree, error) => (tree.task === "regression" ? number(error) : percent(error));

/** @param {Tree} tree @param {TreeNode} node */
export function predictsText(tree, node) {
  const prediction = predictionText(tree, node.prediction);
  return t({ en: `Predicts ${prediction}`, zh: `预测为 ${prediction}` });
}
