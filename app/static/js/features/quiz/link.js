// Guess the weakest link: the costs to work from, and then every g(t).
import { html, nothing } from "lit";
import { computed } from "signals";
import { post } from "../../api.js";
import { frac, math, parens, sub } from "../../lib/mathml.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { figure, number } from "../../model/format.js";
import { linkFormula, linkTable, linkVerdict } from "../prune/link-views.js";
import { nodeName } from "../prune/methods.js";
import { linkPoints } from "./points.js";
import { perQuestion, question } from "./question.js";
import { revealed } from "./state.js";

/** @typedef {PostAnswer<"/api/weakest-links">} Links */

/** The most that the server lists at once. */
const MOST_LINKS = 1000;

const guess = perQuestion(/** @type {number | null} */ (null));

const links = resource(
  () => question.value && { tree: question.value.spec, alpha: question.value.alpha, limit: MOST_LINKS },
  (body, signal) => post("api/weakest-links", body, { signal }),
);
const byNode = computed(() => new Map(links.value.value?.candidates.map((link) => [link.node, link])));
const mine = computed(() => byNode.value.get(guess.value ?? -1));

/** @param {number} node */
function choose(node) {
  if (byNode.peek().has(node) && !revealed.peek()) guess.value = node;
}

/** @param {Words} whose @param {Links} answer @param {import("./points.js").Link} link @param {string} side */
const column = (whose, answer, link, side) =>
  html`<div class="quiz-working" data-working=${side}>
    <h3><span class="muted">${t(whose)}</span>${nodeName(link.number)}</h3>
    ${linkFormula(answer, link)}
  </div>`;

/** @type {import("./page.js").Game} */
export const linkGame = {
  failure: links.error,
  clickNode: choose,

  ask: () => ({
    title: { en: "Which branch does pruning cut next?", zh: "下一个被剪去的是哪个分支？" },
    help: {
      en: "Choose the node whose extra leaves save least each. R(t) is its cost as a leaf, and R(Tₜ) the cost of its branch.",
      zh: "选出每多一个叶结点收益最小的结点。R(t) 是它作为叶结点的代价，R(Tₜ) 是整个分支的代价。",
    },
  }),

  choices() {
    const answer = links.value.value;
    if (!answer) return nothing;
    const saved = ["R", parens("t"), "−", "R", parens(sub("T", "t"))];
    return html`<div>${math("g", parens("t"), "=", frac(saved, [t({ en: "leaves", zh: "叶结点数" }), "−", 1]))}</div>
      ${linkTable(answer, { blank: "g", chosen: mine.value?.node, choose })}`;
  },

  chosen: () => (mine.value ? nodeName(mine.value.number) : null),

  outcome() {
    const [answer, yours] = [links.value.value, mine.value];
    if (!answer) return null;
    const best = yours?.weakest ? yours : answer.candidates[0];
    const missed = yours && !yours.weakest ? yours : null;
    const [name, g] = missed ? [nodeName(missed.number), figure(missed.g)] : [];
    const lead = t({
      en: `Each extra leaf under ${name} saves ${g}. `,
      zh: `${name} 之下每多一个叶结点，代价减少 ${g}。`,
    });
    return {
      points: yours ? linkPoints(best, yours) : null,
      verdict: (missed ? lead : "") + linkVerdict(answer, best),
      working: html`${missed ? column({ en: "Yours", zh: "你的" }, answer, missed, "yours") : nothing}
        ${column({ en: "Weakest", zh: "最弱" }, answer, best, "best")}
        ${linkTable(answer, { chosen: yours?.node })}`,
    };
  },

  decorate(id) {
    const link = byNode.value.get(id);
    if (!link) return null;
    const name = nodeName(link.number);
    if (!revealed.value) return { badge: name, strong: link === mine.value };
    return { badge: `g(${name}) = ${number(link.g)}`, strong: link.weakest };
  },
};
