// The working of the other methods, as pure functions of an answer from api/pruning.
import { html, nothing } from "lit";
import { styles } from "../../lib/component.js";
import { frac, math, sup } from "../../lib/mathml.js";
import { t } from "../../lib/text.js";
import { count, figure, ungrouped } from "../../model/format.js";
import { OUTCOMES, verdictAt } from "./methods.js";

/** @typedef {import("./methods.js").Verdicts} Verdicts */
/** @typedef {ReturnType<typeof verdictAt>} Verdict */

const LEAF = { en: "leaf", zh: "叶结点" };
const SUBTREE = { en: "subtree", zh: "子树" };
const CHILDREN = { en: "its children’s", zh: "各子结点之和" };
const MOST_TERMS = 5;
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

/** A sum over the children, term by term where they are few. @param {number[][]} parts @param {(rows: number, value: number) => unknown[]} term */
const addedUp = (parts, term) =>
  parts.length > MOST_TERMS
    ? []
    : [parts.flatMap(([, rows, value], index) => [...(index ? ["+"] : []), ...term(rows, value)])];

/** U(e, n), filled in. @param {Verdict} verdict */
function upperLimit({ asLeaf, terms: { rows, errors, z, cf } }) {
  const [n, result] = [figure(rows), figure(asLeaf / rows)];
  if (errors + 0.5 >= rows && errors >= 1)
    return remark({ en: "With e + ½ ≥ n, U is 1.", zh: "e + ½ ≥ n 时 U 取 1。" });
  if (errors < 1) {
    const between = {
      en: "For e below 1, U lies in a line between U(0, n) and U(1, n).",
      zh: "e 小于 1 时，U 在 U(0, n) 与 U(1, n) 之间线性插值。",
    };
    return [
      line("U(0, n)", [1, "−", sup(figure(cf), `1/${n}`)], ...(errors ? [] : [result])),
      errors ? remark(between) : nothing,
    ];
  }
  return [
    line("U", [frac("f + z²/2n + z √(f(1 − f)/n + z²/4n²)", "1 + z²/n")], result),
    line("f", [`(${figure(errors)} + ½) / ${n}`], figure((errors + 0.5) / rows)),
    line("z", [`Φ⁻¹(1 − ${figure(cf)})`], figure(z)),
  ];
}

/** @type {Partial<Record<Verdicts["method"], (verdict: Verdict, names: string[], parts: number[][], regression: boolean) => unknown[]>>} */
const WORKING = {
  rep({ asLeaf, asSubtree, outcome, terms }, [leaf, subtree], parts, regression) {
    const n = count(terms.rows);
    const loss = regression
      ? { en: `SSE on ${n} pruning rows`, zh: `${n} 行剪枝样本上的误差平方和` }
      : { en: `errors among ${n} pruning rows`, zh: `${n} 行剪枝样本中的错误数` };
    const tie =
      outcome === "cut"
        ? { en: "A tie: Quinlan’s rule takes the smaller tree.", zh: "持平：按 Quinlan 的规则取较小的树。" }
        : { en: "A tie: Zhou Zhihua cuts only for a strict gain.", zh: "持平：周志华书中只在严格改善时才剪。" };
    return [
      line(leaf, t(loss), figure(asLeaf)),
      line(subtree, t(CHILDREN), ...addedUp(parts, (_, value) => [figure(value)]), figure(asSubtree)),
      Math.abs(asLeaf - asSubtree) <= 1e-12 * asLeaf ? remark(tie) : nothing,
    ];
  },
  pep({ asLeaf, asSubtree, terms }, [leaf, subtree]) {
    const [n, total] = [figure(terms.rows), figure(asSubtree)];
    const rest = asSubtree > terms.rows ? "0" : `(${n} − ${total})`;
    return [
      line(leaf, ["e", "+", "½"], [figure(terms.errors), "+", "½"], figure(asLeaf)),
      line(subtree, ["∑", "e", "+", "L", "/", 2], [figure(terms.leaf_errors), "+", terms.leaves, "/", 2], total),
      line("SE", `√(${total} × ${rest} / ${n})`, figure(terms.se)),
    ];
  },
  mep({ asLeaf, asSubtree, terms }, [leaf, subtree], parts) {
    const [n, m] = [figure(terms.rows), figure(terms.m)];
    const filled = frac([figure(terms.rows - terms.in_class), "+", m, "×", figure(1 - terms.prior)], [n, "+", m]);
    const weighted = addedUp(
      parts.filter(([, rows]) => rows > 0),
      (rows, total) => [frac(figure(rows), n), "×", figure(total / rows)],
    );
    return [
      line(leaf, [frac("e + m (1 − q)", "n + m")], [filled], figure(asLeaf)),
      line(subtree, ...weighted, figure(asSubtree)),
      remark({
        en: "q is the likeliest class’s prior, and e the rows outside it. Each child’s error is weighed by its rows.",
        zh: "q 是最可能的类别的先验概率，e 是不属于该类的样本数。各子结点的误差按样本数加权。",
      }),
    ];
  },
  error_based(verdict, [leaf, subtree], parts) {
    const { asLeaf, asSubtree, terms } = verdict;
    const [n, e] = [figure(terms.rows), figure(terms.errors)];
    const branch = {
      en: "“Branch” is the largest child’s subtree, given all of this node’s rows.",
      zh: "“最大分支”指把此结点的全部样本交给最大子结点的子树。",
    };
    return [
      line(
        leaf,
        [n, "×", `U(${ungrouped(e)}, ${ungrouped(n)})`],
        [n, "×", figure(asLeaf / terms.rows)],
        figure(asLeaf),
      ),
      line(subtree, t(CHILDREN), ...addedUp(parts, (_, value) => [figure(value)]), figure(asSubtree)),
      html`<details class="hint"><summary>${t({ en: "U is an upper limit on the error rate", zh: "U 是错误率的置信上限" })}</summary>
        <div class="verdict-working">${upperLimit(verdict)}${"as_branch" in terms ? remark(branch) : nothing}
          ${remark({ en: "The smaller tree wins unless it is worse by more than 0.1.", zh: "较小的树只要差得不超过 0.1 就胜出。" })}</div>
      </details>`,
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
  const parts = answer.parts.filter(([of]) => of === index);
  const longest = Math.max(...bars.map(({ value }) => value)) || 1;
  return html`<div class="cut-verdict">
    <div class="verdict-name"><b>${name}</b><span class="badge strong">${t(OUTCOMES[outcome])}</span></div>
    <div class="score-bars">${bars.map(({ label, value, wins }) => bar(label, value / longest, figure(value), wins))}</div>
  </div>
  <div class="verdict-working">${WORKING[answer.method]?.(verdict, names, parts, regression)}</div>`;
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
