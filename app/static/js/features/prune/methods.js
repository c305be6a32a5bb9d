// The pruning methods' names, and the numbers and verdicts that go with them.
import { t } from "../../lib/text.js";
import { figure } from "../../model/format.js";

/** @typedef {PostAnswer<"/api/pruning">} Verdicts */
/** @typedef {Verdicts["method"] | "alpha"} Method */

/** @type {Record<Method, {name: Words, about?: Words, measure?: Words, classesOnly?: boolean}>} */
export const METHODS = {
  alpha: { name: { en: "Cost-complexity (CCP)", zh: "代价复杂度剪枝（CCP）" } },
  one_at_a_time: { name: { en: "CCP, ties one at a time", zh: "CCP，并列时逐个剪" } },
  rep: {
    name: { en: "Reduced error (REP)", zh: "降低错误剪枝（REP）" },
    measure: { en: "error on the pruning rows", zh: "剪枝集误差" },
    about: {
      en: "From the leaves up, each node is tried as a leaf on the held-out rows, and cut unless its subtree does better.",
      zh: "自底向上，在留出的样本上比较每个结点与它的子树；子树没有更好，就剪去。",
    },
  },
  pep: {
    name: { en: "Pessimistic (PEP)", zh: "悲观剪枝（PEP）" },
    classesOnly: true,
    about: {
      en: "From the root down, each leaf is charged half an error. A subtree stays only if it beats a leaf by more than one standard error.",
      zh: "自顶向下，每个叶结点多计半个错误。子树比叶结点好出一个标准误以上才保留。",
    },
  },
  mep: {
    name: { en: "Minimum error (MEP)", zh: "最小错误剪枝（MEP）" },
    classesOnly: true,
    about: {
      en: "From the leaves up, each node’s error rate is estimated with m imaginary rows added, and compared with its children’s.",
      zh: "自底向上，给每个结点加上 m 个假想样本来估计错误率，再与子结点的加权错误率比较。",
    },
  },
  error_based: {
    name: { en: "Error-based (C4.5)", zh: "基于错误的剪枝（C4.5）" },
    classesOnly: true,
    about: {
      en: "From the leaves up, each leaf is charged the upper confidence limit of its errors, which weighs most on small leaves.",
      zh: "自底向上，用错误率的置信上限估计每个叶结点的错误数；叶结点越小，估计越悲观。",
    },
  },
  entropy_loss: {
    name: { en: "Entropy loss (Li Hang)", zh: "熵损失剪枝（李航）" },
    measure: { en: "loss", zh: "损失" },
    classesOnly: true,
    about: {
      en: "Sibling leaves merge into their parent if the loss, the total entropy plus α for each leaf, does not rise.",
      zh: "损失为总熵加上每个叶结点的 α。一组兄弟叶结点回缩到父结点后，若损失不增加，就剪枝。",
    },
  },
};

const ESTIMATE = { en: "estimated error", zh: "估计误差" };

export const OUTCOMES = {
  cut: { en: "cut", zh: "剪去" },
  keep: { en: "keep", zh: "保留" },
  raise: { en: "raise", zh: "提升" },
};

/** What a book would call a node. @param {number} bookNumber */
export const nodeName = (bookNumber) => `t${bookNumber}`;

/** One verdict, with the numbers that decide it. @param {Verdicts} answer @param {number} index */
export function verdictAt(answer, index) {
  const terms = Object.fromEntries(Object.entries(answer.terms).map(([name, values]) => [name, values[index]]));
  const raised = answer.raises.some(({ verdict }) => verdict === index);
  return {
    node: answer.node[index],
    name: nodeName(answer.number[index]),
    asLeaf: answer.as_leaf[index],
    asSubtree: answer.as_subtree[index],
    /** What the leaf's number is held against. */
    limit: answer.as_subtree[index] + (terms.se ?? 0),
    outcome: /** @type {keyof typeof OUTCOMES} */ (answer.cut[index] ? "cut" : raised ? "raise" : "keep"),
    terms,
  };
}

/** @param {Verdicts} answer @param {number} index */
export function verdictSentence(answer, index) {
  const { name, asLeaf, limit, outcome, terms } = verdictAt(answer, index);
  const [leaf, subtree] = [figure(asLeaf), figure(limit)];
  if (answer.method === "one_at_a_time") {
    return t({
      en: `At α = ${figure(terms.g)} the weakest link, ${name}, is cut, and its ${terms.leaves} leaves become one.`,
      zh: `α = ${figure(terms.g)} 时剪去最弱连接 ${name}，它的 ${terms.leaves} 个叶结点并为一个。`,
    });
  }
  if (outcome === "raise") {
    const branch = figure(terms.as_branch);
    return t({
      en: `${name}’s largest branch alone is estimated at ${branch} errors and its whole subtree at ${subtree}, so the branch is raised.`,
      zh: `${name} 的最大分支单独估计有 ${branch} 个错误，整棵子树为 ${subtree}，于是把该分支提升到它的位置。`,
    });
  }
  const [cut, se, measure] = [outcome === "cut", "se" in terms, t(METHODS[answer.method].measure ?? ESTIMATE)];
  return t({
    en: `${name}’s ${measure} is ${leaf} as a leaf and ${subtree} as a subtree${se ? " plus one SE" : ""}, so it is ${cut ? "cut" : "kept"}.`,
    zh: `${name} 的${measure}：作为叶结点是 ${leaf}，作为子树${se ? "加一个标准误" : ""}是 ${subtree}，所以${cut ? "剪去" : "保留"}。`,
  });
}
