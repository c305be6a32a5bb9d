// A split's arithmetic, typeset. Every number comes from the server; these are pure functions of its answer.
import { html, mathml, nothing } from "lit";
import { frac, math, row, sub, sup } from "../../lib/mathml.js";
import { t } from "../../lib/text.js";
import { conditionText, predictionText } from "../../model/describe.js";
import { count, decimal } from "../../model/format.js";
import { exactly, gainName, isRounded, measureName, nodeWeight, RATIO, SPLIT_INFORMATION } from "./figures.js";
import { branchName, namedCounts } from "./groups.js";

/** @import {Group, Working} from "./figures.js" */
/** A formula is a list of pieces, between which a line may break. @typedef {unknown[][]} Pieces */

/** A longer sum is cut short. */
const MOST_TERMS = 14;

/** Drawn by the style sheet, since brackets stretch only where a maths font is installed. @param {...unknown} parts */
const bracketed = (...parts) => mathml`<mrow class="why-brackets">${row(...parts)}</mrow>`;
/** @param {string} symbol */
const operator = (symbol) => mathml`<mo form="infix">${symbol}</mo>`;
const log2 = mathml`<msub class="why-log"><mtext>log</mtext><mn>2</mn></msub>`;

/** @param {number} value */
const weight = (value) =>
  Math.abs(value - Math.round(value)) < 1e-9 ? count(Math.round(value)) : decimal(value).replace(/(\.\d+?)0+$/, "$1");
/** @param {number} part @param {number} whole */
const share = (part, whole) => frac(weight(part), weight(whole));

/** A value inside a formula. @param {Tree} tree @param {number} value */
function figure(tree, value) {
  const fraction = exactly(tree, value);
  return fraction ? frac(...fraction) : decimal(value);
}

/** The end of a formula: "= 8/27 ≈ 0.2963". @param {Tree} tree @param {number} value */
function result(tree, value) {
  const fraction = exactly(tree, value);
  const last = [operator(isRounded(value) ? "≈" : "="), mathml`<mn class="why-result">${decimal(value)}</mn>`];
  return fraction ? [operator("="), frac(...fraction), ...last] : last;
}

/** @param {string} sign @param {unknown[][]} terms @param {boolean} [leading] whether the first term has it too @returns {Pieces} */
function series(sign, terms, leading = false) {
  const kept = terms.length > MOST_TERMS ? [...terms.slice(0, MOST_TERMS - 2), ["…"]] : terms;
  return kept.map((term, i) => (i || leading ? [operator(sign), ...term] : term));
}

/** @param {number[]} parts @param {number} whole */
const entropyTerms = (parts, whole) =>
  series(
    "−",
    parts.filter((n) => n > 0).map((n) => [share(n, whole), log2, share(n, whole)]),
    true,
  );

/** The criterion of a set of rows: Gini(D₁). @param {Tree} tree @param {unknown} of */
function measure(tree, of) {
  const symbols = { gini: "Gini", entropy: "H", gain_ratio: "H", squared_error: "SSE", sigma: "σ" };
  return mathml`<mrow>${row(symbols[tree.options.criterion ?? "gini"])}<mtext>(</mtext>${row(of)}<mtext>)</mtext></mrow>`;
}

/** @param {Tree} tree @param {Group} group @returns {Pieces} */
function impurityTerms(tree, { samples, counts, mean, impurity }) {
  if (counts && tree.options.criterion !== "gini") return entropyTerms(counts, samples);
  if (counts) {
    const squares = counts.filter((n) => n > 0).map((n) => [sup(bracketed(share(n, samples)), 2)]);
    return [[1], ...series("−", squares, true)];
  }
  const centre = mean ?? 0;
  const size = Math.abs(centre) < 1e4 ? weight(Math.abs(centre)) : predictionText(tree, Math.abs(centre));
  const errors = [
    mathml`<mtext>Σ</mtext>`,
    bracketed("y", operator(centre < 0 ? "+" : "−"), size),
    mathml`<mtext>²</mtext>`,
  ];
  if (tree.options.criterion !== "sigma") return [errors];
  /** @param {...unknown} parts */
  const root = (...parts) => mathml`<mtext>√</mtext><mrow class="why-root">${row(...parts)}</mrow>`;
  return [[root(...errors)], [operator("="), root(decimal(impurity ** 2))]];
}

/** @param {string} step @param {unknown} caption @param {unknown} name @param {Pieces} pieces @param {unknown[]} end */
const line = (step, caption, name, pieces, end) =>
  html`<li data-step=${step}>
    <p class="why-caption">${caption}</p>
    <p class="why-formula">
      ${math(name, operator("="))}${pieces.map((piece) => math(...piece))}${math(...end)}
    </p>
  </li>`;

/** @param {Tree} tree @param {string} step @param {string} title @param {unknown} set @param {Group} group */
const groupLine = (tree, step, title, set, group) =>
  line(
    step,
    html`<b class="clip" title=${title}>${title}</b>${namedCounts(tree, group)}`,
    measure(tree, set),
    impurityTerms(tree, group),
    result(tree, group.impurity),
  );

/** @param {Tree} tree @param {Working} working */
function afterLine(tree, { whole, branches, after, test }) {
  const terms = branches
    .filter(({ samples }) => samples > 0)
    .map(({ samples, impurity }) =>
      tree.task === "regression"
        ? [decimal(impurity)]
        : [share(samples, whole.samples), operator("×"), figure(tree, impurity)],
    );
  const caption =
    tree.task === "regression"
      ? { en: "The branches added up", zh: "各分支相加" }
      : { en: "The branches, weighted by their rows", zh: "各分支按样本数加权" };
  // H(D, A) would be the joint entropy; this is the conditional one.
  const given = tree.task !== "regression" && tree.options.criterion !== "gini" ? "\u00a0|" : ",";
  const name = measure(tree, ["D", mathml`<mtext>${given}&nbsp;</mtext>`, mathml`<mtext>${test.feature}</mtext>`]);
  return line("after", html`<b>${t(caption)}</b>`, name, series("+", terms), result(tree, after));
}

/** Whether the gain is multiplied by the share of rows that have the feature. @param {Tree} tree @param {Working} working */
const isScaled = (tree, working) => tree.task !== "regression" && nodeWeight(working) > working.whole.samples;

/** @param {Tree} tree @param {Working} working */
function gainLine(tree, working) {
  const { whole, after, penalty, gain } = working;
  const total = nodeWeight(working);
  const fall = [figure(tree, whole.impurity), operator("−"), figure(tree, after)];
  const pieces = [isScaled(tree, working) ? [share(whole.samples, total), operator("×"), bracketed(...fall)] : fall];
  const notes = [t({ en: "What the split takes off", zh: "划分带来的下降" })];
  if (isScaled(tree, working)) notes.push(t({ en: "times the share of known rows", zh: "乘以无缺失样本的比例" }));
  if (penalty) {
    const cuts = count(Math.round(2 ** (penalty * total)));
    pieces.push([operator("−"), frac([log2, cuts], weight(total))]);
    notes.push(t({ en: `less the price of choosing among ${cuts} cuts`, zh: `再减去在 ${cuts} 个切分点中挑选的代价` }));
  }
  const caption = html`<b>${notes.join(t({ en: ", ", zh: "，" }))}</b>`;
  return line("gain", caption, gainName(tree), pieces, result(tree, gain));
}

/** @param {Tree} tree @param {Working} working */
function ratioLines(tree, working) {
  const { branches, whole, gain, split_information: information, score } = working;
  if (information === null) return nothing;
  const total = nodeWeight(working);
  const sizes = [...branches.map(({ samples }) => samples), total - whole.samples];
  const about =
    total > whole.samples
      ? {
          en: "The entropy of the branch sizes; missing rows are one more branch",
          zh: "分支大小的熵，缺失样本另算一支",
        }
      : { en: "The entropy of the branch sizes", zh: "分支大小的熵" };
  const why = { en: "Many small branches count against a split", zh: "分支越多越碎，得分越低" };
  return [
    line(
      "information",
      html`<b>${t(about)}</b>`,
      t(SPLIT_INFORMATION),
      entropyTerms(sizes, total),
      result(tree, information),
    ),
    information > 0
      ? line(
          "ratio",
          html`<b>${t(why)}</b>`,
          t(RATIO),
          [[frac(decimal(gain), decimal(information))]],
          result(tree, score),
        )
      : nothing,
  ];
}

/** Every step, from the node's counts to the score. @param {Tree} tree @param {Working} working */
export function arithmetic(tree, working) {
  const { whole, branches, test } = working;
  const title =
    nodeWeight(working) > whole.samples
      ? { en: `Rows with ${test.feature} known`, zh: `${test.feature} 无缺失的样本` }
      : { en: "This node", zh: "当前结点" };
  const filled = branches.flatMap((group, index) => (group.samples > 0 ? [{ group, index }] : []));
  return html`<ol class="why-arithmetic">
    ${whole.samples > 0 ? groupLine(tree, "parent", t(title), "D", whole) : nothing}
    ${filled
      .slice(0, MOST_TERMS)
      .map(({ group, index }) =>
        groupLine(tree, `child-${index}`, branchName(tree, working, index, conditionText), sub("D", index + 1), group),
      )}
    ${filled.length > MOST_TERMS ? html`<li class="hint">…</li>` : nothing}
    ${afterLine(tree, working)} ${gainLine(tree, working)} ${ratioLines(tree, working)}
  </ol>`;
}

/** The score in one line, each term with its name beneath. @param {Tree} tree @param {Working} working */
export function summary(tree, working) {
  const { whole, after, penalty, gain, split_information: information, score } = working;
  /** @param {string} step @param {string} name @param {...unknown} parts */
  const term = (step, name, ...parts) =>
    html`<span class="why-term" data-step=${step}><span>${math(...parts)}</span><small>${name}</small></span>`;
  /** @param {string} symbol */
  const sign = (symbol) => html`<span class="why-term"><span>${symbol}</span></span>`;
  const name = measureName(tree);
  const scaled = isScaled(tree, working);
  // A decimal less a fraction would read badly.
  const inFractions = [whole.impurity, after].every((value) => exactly(tree, value) || Number.isInteger(value));
  const written = (/** @type {number} */ value) => (inFractions ? figure(tree, value) : decimal(value));
  const fall = [
    term("parent", t({ en: `${name} before`, zh: `划分前${name}` }), written(whole.impurity)),
    sign("−"),
    term("after", t({ en: "after", zh: "划分后" }), written(after)),
  ];
  const known = term("known", t({ en: "known", zh: "无缺失" }), share(whole.samples, nodeWeight(working)));
  return html`<div class="why-summary">
    <p class=${scaled || exactly(tree, whole.impurity) ? "fractions" : ""}>
      ${scaled ? [known, sign("× ("), ...fall, sign(")")] : fall}
      ${penalty ? [sign("−"), term("penalty", t({ en: "penalty", zh: "惩罚" }), decimal(penalty))] : nothing}
      ${sign(inFractions || !isRounded(gain) ? "=" : "≈")}${term("gain", gainName(tree), ...result(tree, gain).slice(inFractions ? 1 : -1))}
    </p>
    ${
      information
        ? html`<p>
          ${term("dividend", gainName(tree), decimal(gain))}${sign("÷")}
          ${term("information", t(SPLIT_INFORMATION), decimal(information))}${sign(isRounded(score) ? "≈" : "=")}
          ${term("ratio", t(RATIO), ...result(tree, score).slice(1))}
        </p>`
        : nothing
    }
  </div>`;
}
