// The first part of a worksheet: the data, the conventions and the questions.
import { html, nothing } from "lit";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { conditionOf } from "../../model/describe.js";
import { exact } from "../../model/format.js";
import { pathTo } from "../../model/subtree.js";
import { measureName, scoreName, testText } from "../explain/figures.js";
import { ALGORITHMS, OPTIONS } from "../options/catalogue.js";
import { valueText } from "../predict/turns.js";
import { linkTable } from "../prune/link-views.js";
import { settingsInWords } from "../prune/method-settings.js";
import { METHODS } from "../prune/methods.js";

/** @typedef {Awaited<ReturnType<typeof import("./worked.js").workedOut>>} Worked */

/** A long and narrow table is set in several blocks side by side, as far as the page's letters across allow. */
const BLOCK = { rows: 20, lettersAcross: 92, padding: 2 };

/** @param {string[]} texts */
const lettersOf = (texts) => Math.max(...texts.map((text) => textWidth(text, 12))) / textWidth("0", 12);

/** @param {Tree} tree @param {Pick<Worked["training"], "columns" | "rows">} table */
function dataTable(tree, { columns, rows }) {
  // A heading may wrap after an underscore.
  const headings = ["#", ...columns, tree.target].map((name) => name.split(/(?<=[_ ])/));
  const lines = rows.map(({ number, cells, actual }) => [
    String(number),
    ...cells.map((cell, i) => (cell === null ? "?" : valueText(tree, columns[i], cell))),
    typeof actual === "number" ? exact(actual) : actual,
  ]);
  const widths = headings.map((words, i) => lettersOf([...words, ...lines.map((cells) => cells[i])]) + BLOCK.padding);
  const fitting = Math.floor(BLOCK.lettersAcross / widths.reduce((sum, width) => sum + width, BLOCK.padding));
  const blocks = Math.max(1, Math.min(Math.ceil(rows.length / BLOCK.rows), fitting));
  const size = Math.ceil(rows.length / blocks);
  const line = (/** @type {string[]} */ [number, ...cells]) =>
    html`<tr><th scope="row" class="muted">${number}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  const heading = (/** @type {string[]} */ words) =>
    html`<th scope="col">${words.map((word) => html`${word}<wbr />`)}</th>`;
  const block = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    html`<table class="table">
      <thead><tr>${headings.map(heading)}</tr></thead>
      <tbody>${lines.slice(index * size, (index + 1) * size).map(line)}</tbody>
    </table>`;
  return html`<div class="sheet-data">${Array.from({ length: blocks }, block)}</div>`;
}

/** The options that decide this tree, in the words of the Options drawer. @param {Worked} worked @param {Spec} spec */
function conventions({ tree, training }, spec) {
  const kinds = new Set(tree.features.map(({ kind }) => kind === "categorical"));
  /** @type {Record<string, boolean>} */
  const bears = {
    criterion: true,
    categorical_split: kinds.has(true),
    threshold_rule: kinds.has(false),
    missing: training.rows.some(({ cells }) => cells.includes(null)),
  };
  const stated = OPTIONS.filter(({ name }) => bears[name] ?? (name in spec || tree.changed.includes(name))).map(
    ({ name, label, choices, number }) => {
      const value = tree.options[name];
      const words = choices?.[String(value)] ?? (value === null ? number?.blank : undefined);
      const yesOrNo = value ? { en: "yes", zh: "是" } : { en: "no", zh: "否" };
      return [t(label), words ? t(words) : typeof value === "boolean" ? t(yesOrNo) : String(value)];
    },
  );
  const pairs = [[t({ en: "Algorithm", zh: "算法" }), ALGORITHMS[tree.options.algorithm ?? "cart"]], ...stated];
  return html`<p class="sheet-rules">${pairs.map(([name, value]) => html`<span><span class="muted">${name}</span> ${value}</span>`)}</p>`;
}

/** @param {Worked} worked */
function pruningQuestions({ tree, links, verdicts, byLinks }) {
  if (!links.count) return [];
  if (verdicts && !byLinks) {
    const { name, about } = METHODS[verdicts.pruning.method];
    const settings = settingsInWords(tree, verdicts.pruning.method).join(t({ en: "; ", zh: "；" }));
    return [
      html`${t({ en: `Prune the tree. Method: ${name.en}. `, zh: `用${name.zh}对这棵树剪枝。` })}${about ? t(about) : ""}
        ${settings && t({ en: `Settings: ${settings}.`, zh: `设置：${settings}。` })}
        ${t({ en: "Give the numbers compared at each node, and draw what is left.", zh: "写出每个结点处比较的数值，并画出剪枝后的树。" })}`,
    ];
  }
  const cost = {
    error: { en: "its wrong rows over all rows", zh: "错分样本数除以样本总数" },
    impurity: { en: `its ${measureName(tree)} times its share of the rows`, zh: `其${measureName(tree)}乘以样本占比` },
    entropy: { en: "its rows times its entropy", zh: "样本数乘以熵" },
    squared_error: { en: "its sum of squared errors over all rows", zh: "误差平方和除以样本总数" },
  }[links.cost];
  return [
    html`${t({
      en: `Let a node’s cost R(t) be ${cost.en}. Work out g(t) for each inner node. Which is the weakest link?`,
      zh: `设结点的代价 R(t) 为${cost.zh}。计算每个内部结点的 g(t)，哪一个是最弱连接？`,
    })}${linkTable(links, { blank: true })}`,
    t({
      en: "Cut it, and repeat until only the root is left. List each α with the leaves of its subtree.",
      zh: "剪去它，并重复这一过程，直到只剩根结点。列出每个 α 及对应子树的叶结点数。",
    }),
  ];
}

/** @param {Worked} worked @param {Spec} spec */
export function questions(worked, spec) {
  const { tree, training, heldOut, names } = worked;
  const [measure, score] = [measureName(tree), scoreName(tree)];
  const headings = [t({ en: "Feature", zh: "特征" }), t({ en: "Its best split", zh: "最优划分" }), score];
  const binary = tree.nodes.every(({ children, depth }) => children.length <= 2 && depth < 14);
  const naming = binary
    ? {
        en: "Call the root t1; the children of tn are t(2n) and t(2n+1).",
        zh: "记根结点为 t1，tn 的两个子结点为 t(2n) 和 t(2n+1)。",
      }
    : { en: "Number the nodes t1, t2, … level by level.", zh: "逐层把结点编号为 t1、t2……" };
  const forced = tree.nodes.filter((node) => node.forced).length;
  const asked = [
    t({ en: `Work out the ${measure} of the root.`, zh: `计算根结点的${measure}。` }),
    html`${t({
      en: `Find each feature’s best split of the root, and its ${score}. Which split wins?`,
      zh: `求每个特征在根结点的最优划分及其${score}。应选哪一个划分？`,
    })}
      <table class="table">
        <thead><tr>${headings.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>${tree.features.map(({ name }) => html`<tr><th scope="row">${name}</th><td></td><td></td></tr>`)}</tbody>
      </table>`,
    html`${t({
      en: "Do the same at each child until no node can be split, and draw the tree. In a tie, take the earlier column, then the lower threshold.",
      zh: "对每个子结点重复上述步骤，直到不能再划分，并画出这棵树。并列时取靠前的列，再取较小的阈值。",
    })} ${names.size ? t(naming) : ""} ${forced ? givenChoices(worked) : ""}`,
    ...pruningQuestions(worked),
  ];
  return html`<p>${t({ en: `Grow a decision tree that predicts ${tree.target} from these rows.`, zh: `根据下表生成一棵预测“${tree.target}”的决策树。` })}</p>
    ${dataTable(tree, training)}
    ${heldOut.rows.length ? html`<h3>${t({ en: "Held-out rows", zh: "留出的样本" })}</h3>${dataTable(tree, heldOut)}` : nothing}
    ${conventions(worked, spec)}
    <ol class="sheet-questions">${asked.map((question) => html`<li>${question}</li>`)}</ol>`;
}

/** The lecturer's own splits and stops, which no calculation would find. @param {Worked} worked */
function givenChoices({ tree }) {
  const choices = tree.nodes
    .filter(({ forced }) => forced)
    .map(
      ({ id, split }) => `${wayText(tree, id)}: ${split ? testText(tree, split) : t({ en: "a leaf", zh: "叶结点" })}`,
    );
  return t({ en: `Take these as given. ${choices.join("; ")}.`, zh: `以下选择已给定。${choices.join("；")}。` });
}

/** The conditions that lead to a node. @param {Tree} tree @param {number} id */
export const wayText = (tree, id) =>
  pathTo(tree, id)
    .slice(id ? 1 : 0)
    .map((step) => conditionOf(tree, step))
    .join(t({ en: ", ", zh: "，" }));
