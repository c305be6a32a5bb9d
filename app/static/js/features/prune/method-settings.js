// The one or two settings of each pruning method.
import { html, nothing } from "lit";
import { dropdown } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { player } from "../../player.js";
import { alpha, changeSpec } from "../../state.js";
import { checkField, numberField } from "./fields.js";
import { changeSettings, settings } from "./state.js";

const COSTS = {
  error: { en: "wrong rows / N (Breiman, rpart)", zh: "误分类数 / N（Breiman、rpart）" },
  impurity: { en: "impurity × n / N (scikit-learn)", zh: "不纯度 × n / N（scikit-learn）" },
  entropy: { en: "n × entropy, in bits (Li Hang)", zh: "n × 熵（李航）" },
};
const PRIORS = {
  equal: { en: "Equal priors", zh: "先验概率相等" },
  training: { en: "Training priors", zh: "按训练集的先验" },
};

/** @template {string} Name @param {Record<Name, Words>} names */
const choicesOf = (names) =>
  Object.entries(names).map(([value, words]) => ({
    value: /** @type {Name} */ (value),
    label: t(/** @type {Words} */ (words)),
  }));

/** @param {Tree} tree */
export function costSwitch(tree) {
  if (tree.task === "regression") {
    return html`<p class="hint">${t({
      en: "R(t) = SSE / N, a node’s part of the MSE, as in scikit-learn. Books that leave out N have N times this α.",
      zh: "R(t) = SSE / N，即结点对均方误差的贡献，与 scikit-learn 一致。不除以 N 的教材中，α 是这里的 N 倍。",
    })}</p>`;
  }
  const cost = tree.options.ccp_cost ?? "impurity";
  return html`<label class="prune-field wide"><span>R(t) =</span>
    ${dropdown({ en: "Cost R(t)", zh: "代价 R(t)" }, choicesOf(COSTS), cost, (value) => changeSpec({ ccp_cost: value }))}</label>`;
}

/** Alpha to type, and the same as a share of the root's cost, which is rpart's cp when the cost is error. @param {Tree} tree */
export function alphaFields(tree) {
  const rootCost = tree.path[tree.path.length - 1].cost;
  const isCp = tree.task === "regression" || tree.options.ccp_cost === "error";
  /** @param {unknown} label @param {number} unit */
  const inUnits = (label, unit) =>
    numberField(
      label,
      Number((alpha.value / unit).toPrecision(4)),
      (value) => {
        player.pause();
        // An alpha that is worked out by hand still cuts the node whose g(t) it is.
        const typed = (value ?? 0) * unit;
        alpha.value = tree.path.find((subtree) => Math.abs(subtree.alpha - typed) <= 1e-12 * typed)?.alpha ?? typed;
      },
      { min: 0, max: 1e300 },
    );
  const cp = isCp ? t({ en: "rpart’s cp =", zh: "rpart 的 cp =" }) : t({ en: "α / R(root) =", zh: "α / R(根) =" });
  return html`<div class="alpha-fields">${inUnits("α =", 1)}${rootCost > 0 ? inUnits(cp, rootCost) : nothing}</div>`;
}

/** Every setting, with the server's defaults for those that were left alone. @param {Tree} tree */
function settingsFor(tree) {
  const { cut_ties = true, m, priors = "equal", confidence = 0.25, raising = true, leaf_cost = 1 } = settings.value;
  return { cut_ties, m: m ?? tree.classes.length, priors, confidence, raising, leaf_cost };
}

/** A method's settings, for paper. @param {Tree} tree @param {string} method @returns {string[]} */
export function settingsInWords(tree, method) {
  const { cut_ties, m, priors, confidence, raising, leaf_cost } = settingsFor(tree);
  const words = {
    rep: [t(cut_ties ? { en: "a tie is cut", zh: "持平时剪去" } : { en: "a tie is kept", zh: "持平时保留" })],
    mep: [`m = ${m}`, t(PRIORS[priors])],
    error_based: [
      t({ en: `confidence ${confidence}`, zh: `置信因子 ${confidence}` }),
      t(
        raising ? { en: "with subtree raising", zh: "使用子树提升" } : { en: "no subtree raising", zh: "不做子树提升" },
      ),
    ],
    entropy_loss: [`α = ${leaf_cost}`],
  };
  return words[/** @type {keyof typeof words} */ (method)] ?? [];
}

/** @param {Tree} tree @param {import("./methods.js").Method} method */
export function methodSettings(tree, method) {
  const { cut_ties, m, priors, confidence, raising, leaf_cost } = settingsFor(tree);
  const controls = {
    rep: () => [
      checkField(
        t({ en: "Cut on a tie (Quinlan; off for Zhou Zhihua)", zh: "持平时也剪（Quinlan；周志华书中不剪）" }),
        cut_ties,
        (on) => changeSettings({ cut_ties: on && undefined }),
      ),
    ],
    mep: () => [
      numberField("m =", m, (value) => changeSettings({ m: value }), { min: 0 }),
      dropdown({ en: "Priors", zh: "先验概率" }, choicesOf(PRIORS), priors, (value) =>
        changeSettings({ priors: value }),
      ),
    ],
    error_based: () => [
      numberField(
        t({ en: "Confidence", zh: "置信因子" }),
        confidence,
        (value) => changeSettings({ confidence: value }),
        { min: 1e-9, max: 0.5 },
      ),
      checkField(t({ en: "Subtree raising", zh: "子树提升" }), raising, (on) =>
        changeSettings({ raising: on && undefined }),
      ),
    ],
    entropy_loss: () => [
      numberField(
        t({ en: "α, in bits a leaf", zh: "α（每个叶结点的比特数）" }),
        leaf_cost,
        (value) => changeSettings({ leaf_cost: value }),
        { min: 0 },
      ),
    ],
  }[/** @type {string} */ (method)];
  return controls ? html`<div class="cluster spread">${controls()}</div>` : nothing;
}
