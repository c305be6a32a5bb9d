// An explanation's numbers and names as a textbook prints them.
import { same } from "../../lib/records.js";
import { t } from "../../lib/text.js";
import { conditionText, impurityName, splitsOnMissing } from "../../model/describe.js";
import { count, decimal, ungrouped } from "../../model/format.js";

/** @typedef {PostAnswer<"/api/explanations">} Explanation */
/** @typedef {NonNullable<Explanation["shown"]>} Working */
/** @typedef {NonNullable<Explanation["spread"]>} Spread */
/** @typedef {Explanation["ranking"][number]} Candidate */
/** @typedef {Working["whole"]} Group */
/** @typedef {Working["test"]} Test */

const LARGEST_DENOMINATOR = 9999;
/** Far closer than two such fractions can lie, and well above the rounding of a sum. */
const CLOSE = 4e-15;

/**
 * The small fraction that a number is, found from its continued fraction.
 * @param {number} value @returns {[number, number] | null}
 */
export function asFraction(value) {
  const size = Math.abs(value);
  let [top, bottom, topBefore, bottomBefore, rest] = [Math.floor(size), 1, 1, 0, size % 1];
  while (bottom <= LARGEST_DENOMINATOR && top < 1e5) {
    if (Math.abs(top / bottom - size) <= CLOSE * Math.max(1, size)) return [Math.sign(value) * top, bottom];
    const whole = Math.floor(1 / rest);
    rest = 1 / rest - whole;
    [top, bottom, topBefore, bottomBefore] = [whole * top + topBefore, whole * bottom + bottomBefore, top, bottom];
  }
  return null;
}

/** Whether `decimal` drops digits. @param {number} value */
export const isRounded = (value) =>
  Math.abs(Number(ungrouped(decimal(value)).replaceAll("−", "-")) - value) > 1e-12 * Math.abs(value);

/** An impurity or a gain as a fraction that is not whole; only Gini has them. @param {Tree} tree @param {number} value */
export function exactly(tree, value) {
  const fraction = tree.options.criterion === "gini" ? asFraction(value) : null;
  return fraction && fraction[1] > 1 ? fraction : null;
}

/** Rows, which sharing can make a fraction: "6", "97/15". @param {number} value */
export function weightText(value) {
  const [top, bottom] = asFraction(value) ?? [0, 0];
  return bottom > 1 && bottom < 1000 ? `${top}/${bottom}` : count(value);
}

/** What a `Group`'s impurity measures. @param {Tree} tree */
export function measureName(tree) {
  if (tree.task !== "regression") return impurityName(tree);
  return tree.options.criterion === "sigma" ? "σ" : "SSE";
}

/** @param {Tree} tree */
export const gainName = (tree) =>
  t(
    ["entropy", "gain_ratio"].includes(tree.options.criterion ?? "")
      ? { en: "gain", zh: "信息增益" }
      : { en: "gain", zh: "增益" },
  );

export const RATIO = { en: "gain ratio", zh: "信息增益比" };
export const SPLIT_INFORMATION = { en: "split information", zh: "分裂信息" };

/** What features are ranked by. @param {Tree} tree */
export const scoreName = (tree) => (tree.options.criterion === "gain_ratio" ? t(RATIO) : gainName(tree));

/** A split by its first branch or, where every value has a branch, by its feature. @param {Tree} tree @param {Test} test */
export function testText(tree, test) {
  const multiway = test.groups && (test.groups.length > 2 || tree.options.categorical_split === "multiway");
  return multiway ? test.feature : conditionText(tree, test, splitsOnMissing(test) ? 1 : 0);
}

/** Whether two tests are the same question. @param {Test | undefined} a @param {Test | undefined} b */
export const sameTest = (a, b) => same([a?.feature, a?.threshold, a?.groups], [b?.feature, b?.threshold, b?.groups]);

/** The node's rows, whether they were scored or left out as missing. @param {Working} working */
export const nodeWeight = ({ whole, missing, missing_side }) => whole.samples + (missing_side === null ? missing : 0);

/** @param {Working} working */
export const divides = ({ branches }) => branches.filter(({ samples }) => samples > 0).length > 1;
