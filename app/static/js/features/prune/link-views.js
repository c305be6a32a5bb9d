// The working of cost-complexity pruning, as pure functions of an answer from api/weakest-links.
import { html, nothing } from "lit";
import { frac, math } from "../../lib/mathml.js";
import { listOf, t } from "../../lib/text.js";
import { count, figure } from "../../model/format.js";
import { nodeName } from "./methods.js";

/** @typedef {PostAnswer<"/api/weakest-links">} Links */
/** @typedef {Links["candidates"][number]} Link */

/** A fraction is easier to check by hand than a decimal, up to this many rows. */
const FRACTION_ROWS = 2000;
const MOST_NAMED = 4;

/** @param {Links} answer @param {Link} link */
const inFractions = ({ cost, divisor }, link) =>
  cost === "error" && divisor <= FRACTION_ROWS && [divisor, link.as_leaf, link.as_subtree].every(Number.isInteger);

/** g(t) in lowest terms. @param {Links} answer @param {Link} link */
function fractionOf({ divisor }, link) {
  const [top, bottom] = [link.as_leaf - link.as_subtree, divisor * (link.leaves - 1)];
  let [common, rest] = [top, bottom];
  while (rest) [common, rest] = [rest, common % rest];
  return [top / common, bottom / common];
}

/** R(t) and R(Tt). @param {Links} answer @param {Link} link */
const costsOf = (answer, link) =>
  [link.as_leaf, link.as_subtree].map((total) =>
    inFractions(answer, link) ? `${total}/${answer.divisor}` : figure(total / answer.divisor),
  );

/** g(t), filled in. It wraps at its equals signs. @param {Links} answer @param {Link | null} [link] */
export function linkFormula(answer, link = answer.subject) {
  if (!link) return nothing;
  const [asLeaf, asSubtree] = costsOf(answer, link);
  const fraction = inFractions(answer, link) && link.g > 0 && fractionOf(answer, link);
  return html`<div class="cut-working">
    ${math(`g(${nodeName(link.number)})`, "=", frac(["R(t)", "−", "R(Tₜ)"], [t({ en: "leaves", zh: "叶结点数" }), "−", 1]))}
    ${math("=", frac([asLeaf, "−", asSubtree], [count(link.leaves), "−", 1]))}
    ${math(...(fraction ? ["=", frac(fraction[0], fraction[1])] : []), "=", figure(link.g))}
  </div>`;
}

/** Whether a link falls next, and with which others. @param {Links} answer @param {Link} link */
export function linkVerdict({ weakest, candidates }, link, oneAtATime = false) {
  const [name, g] = [nodeName(link.number), figure(link.g)];
  if (!link.weakest) {
    return t({
      en: `Each extra leaf under ${name} saves ${g}. A weaker link falls first.`,
      zh: `${name} 之下每多一个叶结点，代价减少 ${g}。更弱的连接会先被剪去。`,
    });
  }
  if (weakest.length === 1) {
    return t({
      en: `${name} saves least for each leaf, so it falls next, at α\u00a0=\u00a0${g}.`,
      zh: `${name} 的每个叶结点收益最小，下一个被剪去，此时 α\u00a0=\u00a0${g}。`,
    });
  }
  const names = candidates.filter((other) => other.weakest).map((other) => nodeName(other.number));
  const many = t({ en: `${count(weakest.length)} links`, zh: `${count(weakest.length)} 个连接` });
  const tied = names.length === weakest.length && names.length <= MOST_NAMED ? listOf(names) : many;
  return oneAtATime
    ? t({
        en: `${tied} tie at α\u00a0=\u00a0${g}. The cut that leaves the smaller tree goes first.`,
        zh: `${tied} 并列，α\u00a0=\u00a0${g}。先剪能得到更小的树的那个。`,
      })
    : t({
        en: `${tied} tie, so they fall together at α\u00a0=\u00a0${g}.`,
        zh: `${tied} 并列，α\u00a0=\u00a0${g} 时一起剪去。`,
      });
}

/**
 * @param {Links} answer
 * @param {{chosen?: number, choose?: (node: number) => void, blank?: boolean | "g"}} [options]
 *   `blank` leaves all the numbers, or only g(t), to be worked out
 */
export function linkTable(answer, { chosen, choose, blank = false } = {}) {
  const mark = t(answer.weakest.length > 1 ? { en: "tie", zh: "并列" } : { en: "weakest", zh: "最弱" });
  /** @param {Link} link */
  function row(link) {
    const [name, weakest] = [nodeName(link.number), link.weakest && !blank];
    const cells = [...costsOf(answer, link), count(link.leaves), blank ? "?" : figure(link.g)];
    return html`<tr class="${weakest ? "best" : ""} ${link.node === chosen ? "selected" : ""} ${choose ? "clickable" : ""}"
      @click=${() => choose?.(link.node)}>
      <th scope="row">${choose ? html`<button class="row-name" aria-pressed=${link.node === chosen}>${name}</button>` : name}
        ${weakest ? html`<span class="badge strong">${mark}</span>` : nothing}</th>
      ${cells.map((cell) => html`<td class="number">${blank === true ? "" : cell}</td>`)}
    </tr>`;
  }
  // The order would give the answer away.
  const links = blank ? answer.candidates.toSorted((a, b) => a.number - b.number) : answer.candidates;
  return html`<table class="table links" aria-label=${t({ en: "Candidates for the next cut", zh: "下一次剪枝的候选结点" })}>
    <thead><tr>
      <th scope="col">${t({ en: "Node", zh: "结点" })}</th>
      ${["R(t)", "R(Tₜ)", t({ en: "Leaves", zh: "叶结点数" }), "g(t)"].map((name) => html`<th scope="col" class="number">${name}</th>`)}
    </tr></thead>
    <tbody>${links.map(row)}</tbody>
  </table>`;
}
