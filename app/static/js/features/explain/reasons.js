// Why a split won, and where missing cells went, in words.

import { listOf, t } from "../../lib/text.js";
import { branchText, conditionText, impurityName, kindOf, predictionText } from "../../model/describe.js";
import { count, decimal, number, percent, rows, threshold } from "../../model/format.js";
import { nodeWeight, scoreName, testText, weightText } from "./figures.js";
import { whyItStopped } from "./stops.js";

/** @import {Explanation, Spread, Working} from "./figures.js" */

const MOST_NAMED = 3;

/** "a, b, c and 5 more". @param {string[]} names */
function few(names) {
  const more = names.length - MOST_NAMED;
  const named = more > 1 ? names.slice(0, MOST_NAMED) : names;
  return t({
    en: listOf(more > 1 ? [...named, `${more} more`] : named),
    zh: named.join("、") + (more > 1 ? ` 等 ${names.length} 项` : ""),
  });
}

/** Two different scores, with as many digits as show it. @param {number} a @param {number} b */
function toldApart(a, b) {
  let texts = [decimal(a), decimal(b)];
  for (let digits = 5; texts[0] === texts[1] && digits < 17; digits++) texts = [number(a, digits), number(b, digits)];
  return texts;
}

/** @param {Tree} tree @param {Explanation} answer */
function whyItWon(tree, { ranking, made, average_gain: average }) {
  const [winner, next] = ranking;
  const name = scoreName(tree);
  const tied = few(ranking.filter(({ tied }) => tied).map(({ feature }) => feature));
  const barred = ranking.filter(
    (other) => other.verdict === "below_average" && Number(other.score) > Number(winner.score),
  );
  const sentences = [];
  if (winner.gain === 0) {
    sentences.push({
      en: "No split gains anything by itself, but one may help the next.",
      zh: "任何一次划分本身都没有增益，但可能为下一次划分铺路。",
    });
  }
  if (tied) sentences.push({ en: `Tied with ${tied}; the first column wins.`, zh: `与 ${tied} 并列，取靠前的列。` });
  if (typeof average === "number") {
    const [mean, others] = [decimal(average), few(barred.map(({ feature }) => feature))];
    sentences.push(
      others
        ? {
            en: `Only a gain of at least the average, ${mean}, may compete. That rules out ${others}.`,
            zh: `只有增益不低于平均值 ${mean} 的特征才能参选，因此排除了 ${others}。`,
          }
        : {
            en: `The highest ratio among gains of at least the average, ${mean}.`,
            zh: `在增益不低于平均值 ${mean} 的特征中，它的信息增益比最高。`,
          },
    );
  }
  if (Number(winner.gain) < 0) {
    sentences.push({
      en: "Every split raises σ, since roots do not add up like squares; this one raises it least.",
      zh: "每种划分都会使 σ 之和变大（平方根不像平方和那样可加），这一个增加得最少。",
    });
  }
  if (sentences.length) return sentences.map(t).join(t({ en: " ", zh: "" }));
  if (next?.verdict !== "eligible") {
    return ranking.length > 1
      ? t({ en: "No other feature is in the running here.", zh: "此结点没有其他特征可以参选。" })
      : t({ en: `No other split has a higher ${name}.`, zh: `它的${name}最高。` });
  }
  const [its, other] = toldApart(winner.score ?? 0, next.score ?? 0);
  // The tree's own counts include the rows that lack the value, so the difference needs a word.
  if (made && nodeWeight(made) > made.whole.samples) {
    const known = count(made.whole.samples);
    return t({
      en: `Highest ${name}, ${its}, on the ${known} rows with this value.`,
      zh: `${name}最高：${its}，按该特征无缺失的 ${known} 行计算。`,
    });
  }
  return t({
    en: `Highest ${name}, ${its}. Next: ${next.feature}, ${other}.`,
    zh: `${name}最高：${its}；其次是 ${next.feature}，为 ${other}。`,
  });
}

/** How a split compares with the winner. @param {Tree} tree @param {Working} working @param {Working | null} best */
export function comparison(tree, { shortfall, score, allowed }, best) {
  if (!allowed) return t({ en: "a side is too small", zh: "某一侧样本过少" });
  if (!best || shortfall === null) return "";
  if (shortfall === 0) return t({ en: "ties the winner", zh: "与最优并列" });
  if (shortfall < 0) return t({ en: `higher ${scoreName(tree)}`, zh: `${scoreName(tree)}更高` });
  if (score <= 0) return t({ en: "gains nothing", zh: "没有增益" });
  const share = `${Math.min(99, Math.round((100 * score) / best.score))}%`;
  return t({ en: `${share} of the best`, zh: `最优的 ${share}` });
}

/** What happened at a node, and why. @param {Tree} tree @param {Explanation} answer */
export function headline(tree, answer) {
  const { made, best } = answer;
  const node = tree.nodes[answer.node];
  if (!made) {
    const guess = predictionText(tree, node.prediction);
    return { what: t({ en: `A leaf: ${guess}`, zh: `叶结点：${guess}` }), why: t(whyItStopped(tree, node, answer)) };
  }
  const test = testText(tree, made.test);
  if (!node.forced) return { what: t({ en: `Best: ${test}`, zh: `最优：${test}` }), why: whyItWon(tree, answer) };
  const what = t({ en: `Your split: ${test}`, zh: `你的划分：${test}` });
  if (!best)
    return { what, why: t({ en: "The algorithm would have made a leaf here.", zh: "算法本会在此停止划分。" }) };
  const [greedy, name, its, yours] = [
    testText(tree, best.test),
    scoreName(tree),
    decimal(best.score),
    decimal(made.score),
  ];
  return {
    what,
    why: t({
      en: `Your ${name} is ${yours}. The greedy choice, ${greedy}, has ${its}.`,
      zh: `你的${name}为 ${yours}；贪心算法会选 ${greedy}，为 ${its}。`,
    }),
  };
}

/** Links a regression's gain, which is in totals, to the variance that the tree shows. @param {Tree} tree */
export function sseNote({ task, options }) {
  if (task !== "regression") return "";
  return options.criterion === "sigma"
    ? t({ en: " Gain is the fall in σ = √(rows × variance).", zh: "增益是 σ = √(行数 × 方差) 的下降量。" })
    : t({ en: " Gain is the fall in SSE = rows × variance.", zh: "增益是误差平方和 SSE（行数 × 方差）的下降量。" });
}

/** One node's squared error in each of its three forms. @param {Tree} tree @param {TreeNode} node */
function squaredErrors(tree, { samples, impurity, error }) {
  if (tree.task !== "regression" || !error) return null;
  const [sum, all] = [`${count(samples)} × ${decimal(impurity)} ≈ ${decimal(error)}`, rows(tree.rows)];
  return t({
    en: `This node’s sum of squared errors (SSE) is its rows times its variance: ${sum}. The tree’s mean squared error (MSE) is its leaves’ SSE over all ${all}.`,
    zh: `此结点的误差平方和（SSE）等于行数乘以方差：${sum}。各叶结点的 SSE 之和除以全部 ${all}，就是树的均方误差（MSE）。`,
  });
}

/** @param {Tree} tree @param {Spread | null} spread */
function tieWithinFeature(tree, spread) {
  const best = spread?.curve.find(({ best }) => best);
  const tied = spread?.curve.filter(({ tied }) => tied) ?? [];
  if (!best || !tied.length) return null;
  const [first, others] = [testText(tree, best.test), few(tied.map(({ test }) => testText(tree, test)))];
  const rule = best.test.groups
    ? t({ en: "the grouping tried first", zh: "最先尝试的分组" })
    : t({ en: "the lowest threshold", zh: "最小的阈值" });
  return t({ en: `${first} ties with ${others}; ${rule} is taken.`, zh: `${first} 与 ${others} 并列，取${rule}。` });
}

/** Why a split was made whose branches agree. @param {Tree} tree @param {TreeNode} node */
function sameClass(tree, node) {
  const parent = node.split ? node : tree.nodes[node.parent ?? -1];
  if (tree.task === "regression" || !parent || parent.forced) return null;
  const children = parent.children.map((id) => tree.nodes[id]).filter(({ samples }) => samples > 0);
  const guess = (node.split ? children[0] : node).prediction;
  const alike = children.filter(({ prediction }) => prediction === guess);
  if (alike.length < children.length) {
    return node.split || !node.samples || alike.length < 2
      ? null
      : t({
          en: `A sibling also predicts ${guess}: a multiway split gives every value a branch, whatever it predicts.`,
          zh: `有兄弟结点也预测 ${guess}：多叉划分给每个取值一个分支，不论其预测是什么。`,
        });
  }
  const column = tree.classes.indexOf(String(guess));
  const shares = few(children.map(({ counts, samples }) => percent((counts?.[column] ?? 0) / samples)));
  const [name, gain] = [impurityName(tree), number(parent.gain ?? 0)];
  const start = node.split
    ? t({ en: `Every branch predicts ${guess}.`, zh: `各分支都预测 ${guess}。` })
    : t({ en: `Its sibling predicts ${guess} too.`, zh: `它的兄弟结点也预测 ${guess}。` });
  return parent.gain
    ? t({
        en: `${start} Splits are chosen by ${name}, not by errors, and the branches are not equally sure (${shares}), so ${name} still falls by ${gain}.`,
        zh: `${start}划分依据的是${name}而不是错误数；各分支的把握不同（${shares}），所以${name}仍下降了 ${gain}。`,
      })
    : t({
        en: `${start} The split gains nothing, but these options split any node that is not pure.`,
        zh: `${start}这次划分没有增益，但在当前选项下，不纯的结点都会继续划分。`,
      });
}

/** Where the rows went that the node's test could not place. @param {Tree} tree @param {Explanation} answer @returns {string[]} */
export function missingRows(tree, { node, gaps }) {
  const { split } = tree.nodes[node];
  if (!gaps || !split) return [];
  const { feature } = split;
  /** @param {number[]} samples @param {(n: number) => string} amount */
  const where = (samples, amount = weightText) =>
    few(
      samples.flatMap((n, index) => {
        const branch = branchText(tree, split, index);
        return n > 0 ? [t({ en: `${amount(n)} to “${branch}”`, zh: `${amount(n)} 进入“${branch}”` })] : [];
      }),
    );
  /** @param {NonNullable<Explanation["gaps"]>["routes"][number]} route */
  function told({ surrogate, samples }) {
    const stand = split?.surrogates?.[surrogate ?? -1];
    const sent = where(samples);
    if (stand) {
      const [test, agrees] = [conditionText(tree, stand, Number(stand.flipped)), percent(stand.agreement)];
      return t({
        en: `Surrogate “${test}” (agrees on ${agrees} of rows): ${sent}.`,
        zh: `代理划分“${test}”（一致率 ${agrees}）：${sent}。`,
      });
    }
    if (split?.missing === null) {
      const parts = where(samples, (n) => weightText(n / (gaps?.samples ?? 1)));
      return t({
        en: `Each is shared out as the known rows are: ${parts}.`,
        zh: `每个样本按无缺失样本的比例分配权重：${parts}。`,
      });
    }
    const fill = gaps?.fill ?? null;
    if (fill !== null) {
      const kind = kindOf(tree, feature);
      const filled =
        typeof fill === "string"
          ? t({ en: `the commonest value, ${fill}`, zh: `众数 ${fill}` })
          : t({ en: `the median, ${threshold(fill, null, kind)}`, zh: `中位数 ${threshold(fill, null, kind)}` });
      return t({
        en: `The gap is filled with ${filled}, which sends ${sent}.`,
        zh: `缺失值用${filled} 填补，因此 ${sent}。`,
      });
    }
    if (tree.options.missing !== "best_side") {
      return t({
        en: `Where no surrogate can answer, the larger branch: ${sent}.`,
        zh: `没有可用的代理划分时归入较大的分支：${sent}。`,
      });
    }
    return split?.groups && tree.options.categorical_split === "one_vs_rest"
      ? t({ en: `Missing counts as one more category: ${sent}.`, zh: `缺失被当作一个单独的取值：${sent}。` })
      : t({
          en: `Both sides were tried, and the one that gains more is kept: ${sent}.`,
          zh: `两侧都试过，取增益较大的一侧：${sent}。`,
        });
  }
  const n = count(gaps.samples);
  return [
    t({
      en: `${rows(gaps.samples)} ${n === "1" ? "has" : "have"} no ${feature}.`,
      zh: `有 ${rows(gaps.samples)}缺少 ${feature}。`,
    }),
    ...gaps.routes.map(told),
  ];
}

/** What else a reader would wonder about. @param {Tree} tree @param {Explanation} answer */
export function remarks(tree, answer) {
  const { spread, ranking, average_gain: average } = answer;
  const unaveraged = ranking.filter(
    ({ verdict, averaged }) => !averaged && ["eligible", "below_average"].includes(verdict),
  );
  const many = average === null ? "" : few(unaveraged.map(({ feature }) => feature));
  const byGain = tree.options.criterion === "gain_ratio" && spread?.bins.length && spread.cuts > 1;
  const offered = ranking.find(({ feature }) => feature === spread?.feature)?.gain ?? Infinity;
  const found = {
    squares: squaredErrors(tree, tree.nodes[answer.node]),
    tie: tieWithinFeature(tree, spread),
    missing: missingRows(tree, answer).join("\n"),
    siblings: sameClass(tree, tree.nodes[answer.node]),
    missed:
      spread?.curve.some(({ allowed, best, tied, gain }) => allowed && !best && !tied && gain > offered) &&
      t({
        en: `Another grouping of ${spread.feature} gains more, but these options try only the categories in order of share or mean.`,
        zh: `${spread.feature} 还有增益更大的分组，但当前选项只尝试按比例或均值排序后的切分。`,
      }),
    axis:
      spread?.by_rank &&
      t({
        en: "The axis is spaced by rank, since a few outliers would crowd out the rest.",
        zh: "存在少数极端值，因此图中横轴按排名等距排列。",
      }),
    threshold:
      byGain &&
      t({
        en: "A threshold is chosen by gain; the ratio then compares features.",
        zh: "阈值按信息增益选取，特征之间再比较信息增益比。",
      }),
    average:
      many &&
      t({
        en: `The average leaves out ${many}: a feature with 3 or more values to every 10 rows would inflate it.`,
        zh: `${many} 的取值数达到样本数的三成，不计入平均增益。`,
      }),
  };
  return Object.entries(found).flatMap(([kind, text]) => (text ? [{ kind, text }] : []));
}
