// The features in rank, and the table of every candidate. Pure functions of the server's answer.
import { html, nothing } from "lit";
import { styles } from "../../lib/component.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { decimal } from "../../model/format.js";
import { exactly, gainName, measureName, RATIO, SPLIT_INFORMATION, sameTest, scoreName, testText } from "./figures.js";
import { countsText } from "./groups.js";

/** @import {Candidate, Explanation, Working} from "./figures.js" */

/** Why a feature was out of the running. @type {Record<Candidate["verdict"], Words | null>} */
const VERDICTS = {
  eligible: null,
  below_average: { en: "gain below average", zh: "增益低于平均" },
  penalised: { en: "lost to the penalty", zh: "增益被惩罚抵消" },
  too_small: { en: "a side would be too small", zh: "某一侧样本过少" },
  constant: { en: "does not vary here", zh: "在此结点取值相同" },
  used_above: { en: "already used above", zh: "已在上层用过" },
  not_drawn: { en: "not drawn for this node", zh: "本结点未抽中" },
};
const TIE = { en: "tie", zh: "并列" };
const WINNER = { en: "winner", zh: "胜出" };

/** @param {boolean} won */
const tick = (won) =>
  html`<span class="why-tick">${won ? html`${icon("check")}<span class="sr-only">${t(WINNER)}</span>` : nothing}</span>`;

/**
 * Features with a bar for each one's best score. With `choose`, each is a button.
 * @param {Tree} tree @param {Explanation} answer
 * @param {{listed?: Candidate[], current?: string, choose?: (feature: string) => void}} [options]
 */
export function ranking(tree, answer, { listed = answer.ranking, current, choose } = {}) {
  const longest = answer.ranking.reduce((most, { score }) => Math.max(most, score ?? 0), 0) || 1;
  /** @param {Candidate} candidate */
  function entry({ feature, verdict, test, score, winner, tied }) {
    const name = test ? testText(tree, test) : feature;
    const out = VERDICTS[verdict];
    const width = `${(100 * Math.max(0, score ?? 0)) / longest}%`;
    const cells = html`${tick(winner ?? false)}
      <span class="why-name"><span class="clip">${name}</span>${tied ? html`<span class="badge">${t(TIE)}</span>` : nothing}</span>
      ${out ? html`<span class="why-out">${t(out)}</span>` : html`<span class="why-bar"><i ${styles({ width })}></i></span>`}
      ${typeof score === "number" ? html`<span class="why-score">${decimal(score, longest)}</span>` : nothing}`;
    return html`<li data-feature=${feature} class=${winner ? "winner" : out ? "out" : ""}>
      ${
        choose
          ? html`<button title=${name} aria-pressed=${feature === current} @click=${() => choose(feature)}>${cells}</button>`
          : html`<div title=${name}>${cells}</div>`
      }
    </li>`;
  }
  return html`<ol class="why-ranking" aria-label=${t({ en: `Features by ${scoreName(tree)}`, zh: `按${scoreName(tree)}排序的特征` })}>
    ${listed.map(entry)}
  </ol>`;
}

/** @param {Tree} tree @param {number} value */
function both(tree, value) {
  const fraction = exactly(tree, value);
  return html`${fraction && fraction[1] < 1000 ? html`<span class="why-fraction">${fraction.join("/")}</span> ` : nothing}${decimal(value)}`;
}

/**
 * Every split of every feature, in the order of the search; in a large node, each feature's best.
 * @param {Tree} tree @param {Explanation} answer
 * @param {{current?: Working | null, choose?: (test: Working["test"]) => void}} [options]
 */
export function candidateTable(tree, answer, { current, choose } = {}) {
  const ratio = tree.options.criterion === "gain_ratio";
  const splits = answer.table?.flatMap(({ splits }) => splits);
  const withCounts = splits?.every(({ branches }) => branches.length === 2) && tree.classes.length <= 4;
  // A hand-sized table keeps its counts even in the side panel.
  const short =
    !ratio && splits?.every(({ test, whole }) => testText(tree, test).length + countsText(tree, whole).length < 18);
  const wide = short ? "" : "why-wide";
  const verdicts = new Map(answer.ranking.map((candidate) => [candidate.feature, candidate]));
  const [name, largest] = [measureName(tree), answer.best?.gain ?? 0];

  /** @param {Partial<Working> & Pick<Working, "test">} split */
  function entry({ test, branches, after, gain, split_information, score, best = true, tied, allowed = true }) {
    const candidate = verdicts.get(test.feature);
    const won = best && Boolean(candidate?.winner);
    const ties = (best && candidate?.tied) || (tied && (candidate?.winner || candidate?.tied));
    const out = allowed ? best && VERDICTS[candidate?.verdict ?? "eligible"] : VERDICTS.too_small;
    const text = testText(tree, test);
    const classes = [won && "best", out && "muted", choose && "clickable", sameTest(test, current?.test) && "selected"];
    return html`<tr class=${classes.filter(Boolean).join(" ")} @click=${() => choose?.(test)}>
      <th scope="row">
        <span class="why-name">${tick(won)}
          ${
            choose
              ? html`<button class="row-name clip" title=${text} aria-pressed=${sameTest(test, current?.test)}>${text}</button>`
              : html`<span class="clip" title=${text}>${text}</span>`
          }
          ${ties ? html`<span class="badge">${t(TIE)}</span>` : nothing}</span>
        ${out ? html`<small class="why-aside">${t(out)}</small>` : nothing}
      </th>
      ${withCounts ? branches?.map((group) => html`<td class="number muted ${wide}">${countsText(tree, group)}</td>`) : nothing}
      ${after === undefined || ratio ? nothing : html`<td class="number" data-column="after">${both(tree, after)}</td>`}
      <td class="number" data-column="gain">${decimal(gain ?? 0, largest)}</td>
      ${
        ratio
          ? html`<td class="number" data-column="information">${decimal(split_information ?? 0)}</td>
            <td class="number" data-column="ratio">${decimal(score ?? 0, largest)}</td>`
          : nothing
      }
    </tr>`;
  }

  const bestOnly = answer.ranking.flatMap(({ test, gain, score, split_information }) =>
    test ? [{ test, gain: gain ?? 0, score: score ?? 0, split_information }] : [],
  );
  const partial = answer.table?.filter(({ complete }) => !complete).map(({ feature }) => feature) ?? [];
  /** @param {string} text */
  const heading = (text, more = "") => html`<th scope="col" class="number ${more}">${text}</th>`;
  const sides = [t({ en: "left", zh: "左" }), t({ en: "right", zh: "右" })];
  return html`<div class="why-candidates">
    <table class="table">
      <thead><tr>
        <th scope="col">${t({ en: "Split", zh: "划分" })}</th>
        ${withCounts ? sides.map((side) => heading(side, wide)) : nothing}
        ${splits && !ratio ? heading(t({ en: `${name} after`, zh: `划分后${name}` })) : nothing}
        ${heading(gainName(tree))}
        ${ratio ? [heading(t(SPLIT_INFORMATION)), heading(t(RATIO))] : nothing}
      </tr></thead>
      <tbody>${(splits ?? bestOnly).map(entry)}</tbody>
    </table>
    ${splits ? nothing : html`<p class="hint">${t(TOO_MANY)}</p>`}
    ${partial.map(
      (feature) =>
        html`<p class="hint">${t({
          en: `${feature} has too many subsets to list: only the best found is here.`,
          zh: `${feature} 的子集太多，这里只列出找到的最优者。`,
        })}</p>`,
    )}
  </div>`;
}

const TOO_MANY = {
  en: "This node has too many candidates to list, so here is each feature’s best.",
  zh: "此结点的候选划分太多，这里只列出每个特征的最优划分。",
};
