import { html, nothing } from "lit";
import { swatch } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { paletteOf } from "../../model/colour.js";
import { branchText, conditionOf, kindOf, predictionText, splitsOnMissing } from "../../model/describe.js";
import { count, exact, leaves, percent } from "../../model/format.js";
import { pathTo } from "../../model/subtree.js";
import { fieldText } from "./journey.js";

/** @typedef {import("./journey.js").Journey} Journey */
/** @typedef {Journey["turns"][number]} Turn */
/** @typedef {NonNullable<TreeNode["split"]>} Split */

/** A deeper way is shown by its two ends. */
const SHOWN_AT_EACH_END = 20;
const CONDITIONS_OF_AN_ENDING = 3;

/** @param {Tree} tree @param {string} feature @param {string | number} value */
export function valueText(tree, feature, value) {
  const kind = kindOf(tree, feature) ?? "";
  return kind === "numeric" ? exact(Number(value)) : fieldText(kind, value);
}

/**
 * A branch's condition. A threshold is rounded to tell training rows apart, so a new value can lie on the wrong side
 * of the rounded one; it then gets all of its digits.
 * @param {Tree} tree @param {import("../../model/describe.js").Test} test @param {number} side @param {unknown} value
 */
function conditionFor(tree, test, side, value) {
  const text = branchText(tree, test, side);
  if (test.groups || splitsOnMissing(test) || typeof value !== "number") return text;
  const [sign, rounded] = [text[0], text.slice(2)];
  const isDate = kindOf(tree, test.feature) === "date";
  const limit = isDate ? Date.parse(`${rounded}Z`) / 1000 : Number(rounded.replaceAll("−", "-"));
  const holds = { "≤": value <= limit, "<": value < limit, ">": value > limit, "≥": value >= limit }[sign];
  return holds ? text : `${side ? ">" : "≤"} ${valueText(tree, test.feature, test.threshold ?? 0)}`;
}

/** "bill_length is 39.1, which is ≤ 43.35". @param {Journey} journey @param {import("../../model/describe.js").Test} test @param {number} side */
function answerText({ tree, values }, test, side) {
  const [name, value] = [test.feature, html`<b>${valueText(tree, test.feature, values[test.feature] ?? "")}</b>`];
  const branch = conditionFor(tree, test, side, values[name]);
  if (test.groups?.[side].length === 1) return html`${name} ${t({ en: "is", zh: "为" })} ${value}`;
  const reason = test.groups
    ? t({ en: `, one of ${branch}`, zh: `，属于 ${branch}` })
    : splitsOnMissing(test)
      ? t({ en: ", so it is not missing", zh: "，没有缺失" })
      : t({ en: `, which is ${branch}`, zh: `，满足 ${branch}` });
  return html`${name} ${t({ en: "is", zh: "为" })} ${value}${reason}`;
}

/** Why a node's own test has no answer. @param {Journey} journey @param {Split} split */
function gapText({ values, typed }, { feature, groups }) {
  const [value, given] = [values[feature], typed.get(feature)?.trim()];
  if (value !== null) {
    return t({
      en: `${feature} is ${value}, which no training row at this node had`,
      zh: `${feature} 为 ${value}，此结点的训练样本中没有这个取值`,
    });
  }
  if (!given) return t({ en: `${feature} is blank`, zh: `${feature} 缺失` });
  return groups
    ? t({ en: `${feature} has a value that training never saw`, zh: `${feature} 的取值在训练时从未出现` })
    : t({ en: `${feature} cannot be read, so it counts as blank`, zh: `${feature} 无法识别，按缺失处理` });
}

/** What the tree's missing-value rule does about it. @param {Journey} journey @param {Split} split @param {Turn} turn */
function remedy(journey, split, { branch, rule }) {
  const { tree, fills } = journey;
  if (branch === null) {
    return t({
      en: "The row goes down every branch, in proportion to the training rows.",
      zh: "样本按训练样本的比例同时进入各个分支。",
    });
  }
  const side = branchText(tree, split, branch).replace(/^(.) /, "$1\u00a0");
  const surrogate = rule ? split.surrogates?.[rule - 1] : null;
  if (surrogate) {
    const answer = answerText(journey, surrogate, surrogate.flipped ? 1 - branch : branch);
    return html`${t({ en: "A surrogate stands in: ", zh: "改用代理划分：" })}${answer}${t({
      en: `, so the row goes with “${side}”.`,
      zh: `，因此进入“${side}”分支。`,
    })}`;
  }
  if (fills) {
    const fill = valueText(tree, split.feature, fills[split.feature] ?? "");
    return split.groups
      ? t({
          en: `It is taken as the commonest value, ${fill}, and goes with “${side}”.`,
          zh: `按众数 ${fill} 填补，进入“${side}”分支。`,
        })
      : t({ en: `It is taken as the median, ${fill}, which is ${side}.`, zh: `按中位数 ${fill} 填补，满足 ${side}。` });
  }
  if (tree.options.missing === "best_side") {
    return t({
      en: `It goes with “${side}”: the side that suited blanks best in training or, if there were none, the larger.`,
      zh: `进入“${side}”分支：训练时缺失值归入这一侧效果最好；若当时没有缺失值，则取样本较多的一侧。`,
    });
  }
  return t({
    en: `No surrogate can stand in, so it follows the majority, to “${side}”.`,
    zh: `没有可用的代理划分，因此随多数样本进入“${side}”分支。`,
  });
}

/** @param {Journey} journey @param {Turn} turn */
function turnText(journey, turn) {
  const split = /** @type {Split} */ (journey.tree.nodes[turn.node].split);
  if (turn.rule === 0) return answerText(journey, split, turn.branch ?? 0);
  return html`<b>${gapText(journey, split)}</b><span class="remedy">${remedy(journey, split, turn)}</span>`;
}

/** Where the parts of a shared row end. @param {Journey} journey */
function endingList({ tree, turns, endings, leaves: total }) {
  const fork = turns.at(-1);
  if (fork?.branch !== null) return nothing;
  const rest = total - endings.length;
  const items = endings.map(({ node, part }) => {
    const way = pathTo(tree, node).slice(turns.length);
    const last = way.slice(-CONDITIONS_OF_AN_ENDING).map((id) => conditionOf(tree, id));
    const { prediction } = tree.nodes[node];
    return html`<li>
      <b>${percent(part)}</b>
      <span>${way.length > last.length ? "… " : ""}${last.join(t({ en: ", ", zh: "，" }))}</span>
      <span class="clip">${swatch(paletteOf(tree).of(prediction))}${predictionText(tree, prediction)}</span>
    </li>`;
  });
  return html`<ul class="endings">${items}</ul>
    ${rest ? html`<p class="hint">${t({ en: `The rest is spread over ${leaves(rest)}.`, zh: `其余部分分散在 ${leaves(rest)}中。` })}</p>` : nothing}`;
}

/** @param {Journey} journey @param {(node: number | null) => void} point tells which node the pointer is on */
export function turnList(journey, point) {
  const hidden = journey.turns.length - 2 * SHOWN_AT_EACH_END;
  const items = journey.turns.map((turn, index) => {
    const inside = index - SHOWN_AT_EACH_END;
    if (hidden > 1 && inside >= 0 && inside < hidden) {
      const skipped = { en: `… ${count(hidden)} more tests …`, zh: `……另有 ${count(hidden)} 次判断……` };
      return inside ? nothing : html`<li class="muted"><i></i><p>${t(skipped)}</p></li>`;
    }
    return html`<li @pointerenter=${() => point(turn.node)} @pointerleave=${() => point(null)}>
      <i>${index + 1}</i><p>${turnText(journey, turn)}</p>
    </li>`;
  });
  return html`<ol class="turns">${items}</ol>${endingList(journey)}`;
}
