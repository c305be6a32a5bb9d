// The working of the other methods, as pure functions of an answer from api/pruning.
import { html, nothing } from "lit";
import { styles } from "../../lib/component.js";
import { frac, math, parens } from "../../lib/mathml.js";
import { t } from "../../lib/text.js";
import { count } from "../../model/format.js";
import { figure, OUTCOMES, verdictAt } from "./methods.js";

/** @typedef {import("./methods.js").Verdicts} Verdicts */
/** @typedef {ReturnType<typeof verdictAt>} Verdict */

const LEAF = { en: "leaf", zh: "叶结点" };
const SUBTREE = { en: "subtree", zh: "子树" };
const BRANCH = { en: "branch", zh: "最大分支" };

/** What each method calls the numbers that it compares. @param {Verdicts} answer */
const headings = ({ method }) =>
  method === "mep"
    ? [t({ en: "static", zh: "静态误差" }), t({ en: "backed-up", zh: "回传误差" })]
    : [t(LEAF), t(SUBTREE)];

/** One line of working, which wraps between its parts. @param {string} name @param {...(unknown[] | string)} steps */
const line = (name, ...steps) =>
  html`<div class="cut-working">${steps.map((step, index) => math(...(index ? [] : [name]), "=", step))}</div>`;

/** @param {Words} words */
const remark = (words) => html`<p class="hint">${t(words)}</p>`;

/** @type {Partial<Record<Verdicts["method"], (verdict: Verdict, names: string[], regression: boolean) => unknown[]>>} */
const WORKING = {
  rep({ asLeaf, asSubtree, outcome, terms }, _, regression) {
    const [n, loss] = [
      count(terms.rows),
      regression ? { en: "Squared error", zh: "平方误差" } : { en: "Errors", zh: "错误数" },
    ];
    const tie = Math.abs(asLeaf - asSubtree) <= 1e-12 * asLeaf;
    return [
      remark({
        en: `${loss.en} on the pruning rows that reach it (${n}): with its training prediction, and with its ${terms.leaves} leaves.`,
        zh: `到达此结点的 ${n} 行剪枝样本上的${loss.zh}：用它在训练集上的预测，或用它的 ${terms.leaves} 个叶结点。`,
      }),
      tie
        ? remark(
            outcome === "cut"
              ? { en: "A tie: Quinlan’s rule takes the smaller tree.", zh: "持平：按 Quinlan 的规则取较小的树。" }
              : { en: "A tie: Zhou Zhihua cuts only for a strict gain.", zh: "持平：周志华书中只在严格改善时才剪。" },
          )
        : nothing,
    ];
  },
  pep({ asLeaf, asSubtree, terms }, [leaf, subtree]) {
    const [n, total] = [figure(terms.rows), figure(asSubtree)];
    const rest = asSubtree > terms.rows ? "0" : parens(n, "−", total);
    return [
      line(leaf, ["e", "+", "½"], [figure(terms.errors), "+", "½"], figure(asLeaf)),
      line(subtree, ["∑", "e", "+", "L", "/", 2], [figure(terms.leaf_errors), "+", terms.leaves, "/", 2], total),
      line("SE", ["√", parens(total, "×", rest, "/", n)], figure(terms.se)),
    ];
  },
  mep({ asLeaf, asSubtree, terms }, [leaf, subtree]) {
    const [n, m] = [figure(terms.rows), figure(terms.m)];
    const filled = frac([figure(terms.rows - terms.in_class), "+", m, "×", figure(1 - terms.prior)], [n, "+", m]);
    return [
      line(leaf, [frac(["e", "+", "m", parens(1, "−", "q")], ["n", "+", "m"])], [filled], figure(asLeaf)),
      line(
        subtree,
        ["∑", frac(["n", parens("c")], "n"), t({ en: "error", zh: "误差" }), parens("c")],
        figure(asSubtree),
      ),
      remark({
        en: "q is the prior of the likeliest class, e the rows outside that class, and c each child.",
        zh: "q 是最可能的类别的先验概率，e 是不属于该类的样本数，c 取遍各子结点。",
      }),
    ];
  },
  error_based({ asLeaf, asSubtree, terms }, [leaf, subtree]) {
    const [n, e, estimate] = [figure(terms.rows), figure(terms.errors), ["n", "·", "U", parens("e", ",", "n")]];
    return [
      line(leaf, [n, "·", "U", parens(e, ",", n)], [n, "×", figure(asLeaf / terms.rows)], figure(asLeaf)),
      line(subtree, ["∑", ...estimate], figure(asSubtree)),
      remark({
        en: `U(e, n) is the upper limit of the error rate, given e errors in n rows. ${"as_branch" in terms ? "“Branch” is the largest child’s subtree, given all of these rows. " : ""}The smaller tree wins within 0.1.`,
        zh: `U(e, n) 是 n 行中有 e 个错误时错误率的置信上限。${"as_branch" in terms ? "“最大分支”指把全部样本交给最大子结点的子树。" : ""}相差不超过 0.1 时取较小的树。`,
      }),
    ];
  },
  entropy_loss({ asLeaf, asSubtree, terms }, [leaf, subtree]) {
    const alpha = figure(terms.alpha);
    return [
      line(leaf, ["n", "H", "+", "α"], [figure(terms.bits), "+", alpha], figure(asLeaf)),
      line(
        subtree,
        ["∑", "n", "H", "+", "α", "L"],
        [figure(terms.child_bits), "+", alpha, "×", terms.leaves],
        figure(asSubtree),
      ),
    ];
  },
};

/** The numbers compared, as bars, then how they were worked out. @param {Verdicts} answer @param {number} index */
export function verdictCard(answer, index, regression = false) {
  const verdict = verdictAt(answer, index);
  const { name, asLeaf, limit, outcome, terms } = verdict;
  const names = headings(answer);
  const bars = [
    { label: names[0], value: asLeaf, wins: outcome === "cut" },
    { label: "se" in terms ? `${names[1]} + SE` : names[1], value: limit, wins: outcome === "keep" },
    ...("as_branch" in terms ? [{ label: t(BRANCH), value: terms.as_branch, wins: outcome === "raise" }] : []),
  ];
  const longest = Math.max(...bars.map(({ value }) => value)) || 1;
  return html`<div class="cut-verdict">
    <div class="verdict-name"><b>${name}</b><span class="badge strong">${t(OUTCOMES[outcome])}</span></div>
    <div class="score-bars">${bars.map(({ label, value, wins }) => bar(label, value / longest, figure(value), wins))}</div>
  </div>
  <div class="verdict-working">${WORKING[answer.method]?.(verdict, names, regression)}</div>`;
}

/** A row of a `.score-bars` grid. @param {string} label @param {number} share @param {string} text @param {boolean} strong */
export const bar = (label, share, text, strong) =>
  html`<div class="score-bar ${strong ? "strong" : ""}"><span class="clip" title=${label}>${label}</span>
    <span><i ${styles({ width: `${100 * share}%` })}></i></span><span class="number">${text}</span></div>`;

/**
 * The verdicts from `first` to before `end`. Those from `reached` on are still to come, and are left blank.
 * @param {Verdicts} answer
 * @param {{first?: number, end?: number, reached?: number, chosen?: number, choose?: (index: number) => void}} [options]
 */
export function verdictTable(answer, { first = 0, end = Infinity, reached = Infinity, chosen, choose } = {}) {
  const extra = Object.entries({ se: "SE", as_branch: t(BRANCH) }).filter(([term]) => term in answer.terms);
  const columns = [...headings(answer), ...extra.map(([, name]) => name), t({ en: "verdict", zh: "判定" })];
  const rows = answer.node.slice(first, end).map((_, offset) => {
    const index = first + offset;
    const { name, asLeaf, asSubtree, outcome, terms } = verdictAt(answer, index);
    const cells = [...[asLeaf, asSubtree, ...extra.map(([term]) => terms[term])].map(figure), t(OUTCOMES[outcome])];
    const made = index < reached;
    return html`<tr class="${made ? (outcome === "keep" ? "" : "best") : "muted"} ${index === chosen ? "selected" : ""} ${choose ? "clickable" : ""}"
      @click=${() => choose?.(index)}>
      <th scope="row">${choose ? html`<button class="row-name">${name}</button>` : name}</th>
      ${cells.map((cell) => html`<td class="number">${made ? cell : "·"}</td>`)}
    </tr>`;
  });
  return html`<table class="table verdicts" aria-label=${t({ en: "Verdicts in order", zh: "按顺序排列的判定" })}>
    <thead><tr><th scope="col">${t({ en: "node", zh: "结点" })}</th>${columns.map((name) => html`<th scope="col" class="number">${name}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}
