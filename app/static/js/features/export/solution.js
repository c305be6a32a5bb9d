// The second part of a worksheet: each split and each cut, worked as the page's panels work them.
import { html, nothing } from "lit";
import { t } from "../../lib/text.js";
import { count, figure, rows } from "../../model/format.js";
import { arithmetic } from "../explain/arithmetic.js";
import { headline, missingRows } from "../explain/reasons.js";
import { candidateTable } from "../explain/tables.js";
import { linkFormula, linkTable, linkVerdict } from "../prune/link-views.js";
import { METHODS } from "../prune/methods.js";
import { verdictCard } from "../prune/verdict-views.js";
import { wayText } from "./questions.js";

/** @typedef {import("./questions.js").Worked} Worked */

/** Past this many candidates, a node lists only each feature's best. */
const MOST_CANDIDATES = 32;

/** @param {Worked} worked @param {Worked["splits"][number]} answer */
function split({ tree, names }, answer) {
  const { what, why } = headline(tree, answer);
  const listed = answer.table?.flatMap(({ splits }) => splits).length ?? 0;
  return html`<section class="sheet-step">
    <h3><span class="badge">${names.get(answer.node) ?? "t1"}</span> ${wayText(tree, answer.node)}
      <span class="muted">· ${rows(tree.nodes[answer.node].samples)}</span></h3>
    <p><b>${what}${t({ en: ". ", zh: "。" })}</b>${why} ${missingRows(tree, answer).join(" ")}</p>
    ${
      answer.made
        ? html`<div class="sheet-pair">
          ${candidateTable(tree, listed > MOST_CANDIDATES ? { ...answer, table: null } : answer)}
          ${arithmetic(tree, answer.made)}
        </div>`
        : nothing
    }
  </section>`;
}

/** @param {Worked} worked */
function weakestLinks({ tree, rounds, verdicts }) {
  const round = (/** @type {Worked["links"]} */ answer, /** @type {number} */ index) =>
    html`<section class="sheet-step">
      <h3>${t({ en: `Cut ${index + 1}`, zh: `第 ${index + 1} 次剪枝` })}</h3>
      <div class="sheet-pair">
        ${linkTable(answer)}
        <div class="stack">${linkFormula(answer)}<p>${answer.subject && linkVerdict(answer, answer.subject, Boolean(verdicts))}</p></div>
      </div>
    </section>`;
  const line = (/** @type {string} */ name, /** @type {string[]} */ cells) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td class="number">${cell}</td>`)}</tr>`;
  return html`${rounds.map(round)}
    <section class="sheet-step">
      <h3>${t({ en: "The best subtree from each α on", zh: "各 α 对应的最优子树" })}</h3>
      <table class="table">
        ${line(
          "α",
          tree.path.map(({ alpha }) => figure(alpha)),
        )}
        ${line(
          t({ en: "Leaves", zh: "叶结点数" }),
          tree.path.map(({ leaves }) => count(leaves)),
        )}
      </table>
    </section>`;
}

/** @param {Worked} worked @param {import("../prune/methods.js").Verdicts} answer */
function verdictByVerdict({ tree, played, pruned }, answer) {
  const verdict = (/** @type {number} */ _, /** @type {number} */ index) =>
    html`<section class="sheet-step">
      <div class="sheet-pair">${verdictCard(answer, index, tree.task === "regression")}</div>
      <p>${played.sentence(index + 1)}</p>
    </section>`;
  return html`${answer.node.map(verdict)}<figure>${pruned}</figure>`;
}

/** @param {Worked} worked */
export function solution(worked) {
  const { splits, links, verdicts, byLinks, grown } = worked;
  return html`<figure>${grown}</figure>
    ${splits.map((answer) => split(worked, answer))}
    ${
      links.count
        ? html`<h2>${t(METHODS[verdicts?.pruning.method ?? "alpha"].name)}</h2>
          ${verdicts && !byLinks ? verdictByVerdict(worked, verdicts.answer) : weakestLinks(worked)}`
        : nothing
    }`;
}
