// Guess the next split: the features to cut, and then the guess beside the best.

import { html, keyed, nothing, repeat } from "lit";
import { computed } from "signals";
import { host, view } from "../../lib/component.js";
import { t } from "../../lib/text.js";
import { conditionOf } from "../../model/describe.js";
import { decimal, rows } from "../../model/format.js";
import { pager } from "../../views/pager.js";
import { arithmetic, summary } from "../explain/arithmetic.js";
import { sameTest, scoreName, testText } from "../explain/figures.js";
import { children } from "../explain/groups.js";
import { ranking } from "../explain/tables.js";
import { explanation, featureCard, guess } from "./feature-card.js";
import { FULL, ruledOut, splitPoints } from "./points.js";
import { perQuestion, question } from "./question.js";
import { revealed } from "./state.js";

/** @import {Explanation, Working} from "../explain/figures.js" */

const CARDS = 8;
/** The other verdicts follow from the options and the path, so leaving those features out gives nothing away. */
const IN_THE_RUNNING = ["eligible", "below_average", "penalised"];

const search = explanation(() => undefined);
const scoring = explanation(() => (revealed.value ? guess.value : null));
const answer = computed(() => (revealed.value && guess.value ? scoring : search).value.value);

const sought = perQuestion("");
const firstCard = perQuestion(0);

/** In the table's order, since the ranking's would be the answer. */
const cards = computed(() => {
  const [tree, ranked] = [question.value?.tree, search.value.value?.ranking];
  if (!tree || !ranked) return [];
  const open = new Set(ranked.filter(({ verdict }) => IN_THE_RUNNING.includes(verdict)).map(({ feature }) => feature));
  return tree.features
    .filter(({ name }) => open.has(name))
    .map(({ name }) => ({ name, mount: featureCard(tree, name) }));
});

const choices = view(() => {
  const found = cards.value.filter(({ name }) => name.toLowerCase().includes(sought.value.toLowerCase()));
  const [first, find] = [firstCard.value, t({ en: "Find a feature", zh: "查找特征" })];
  const turn = (/** @type {number} */ to) => {
    firstCard.value = to;
  };
  const seek = (/** @type {any} */ { target }) => {
    [firstCard.value, sought.value] = [0, target.value];
  };
  const finder = html`<div class="cluster hint">
    <input type="search" class="small" aria-label=${find} placeholder=${find} .value=${sought.value} @input=${seek} />
    ${pager(first, CARDS, found.length, turn)}
  </div>`;
  return html`${cards.value.length > CARDS ? finder : nothing}
    <div class="quiz-cards">
      ${repeat(
        found.slice(first, first + CARDS),
        (card) => card,
        ({ mount }) => html`<div class="part" ${host(mount)}></div>`,
      )}
    </div>`;
});

/** @param {Tree} tree @param {Explanation} found @param {Working} best @param {Working | null} mine @returns {Words} */
function verdict(tree, found, best, mine) {
  const [winner, name, top] = [testText(tree, best.test), scoreName(tree), decimal(best.score)];
  if (!mine) return { en: `${winner} wins, with a ${name} of ${top}.`, zh: `${winner} 胜出，${name}为 ${top}。` };
  if (!mine.allowed) {
    return {
      en: `Your split leaves a branch too few rows, so it is not allowed. ${winner} wins.`,
      zh: `你的划分使某个分支的样本过少，因此不被允许。${winner} 胜出。`,
    };
  }
  if (splitPoints(found, mine) === FULL) {
    return sameTest(mine.test, best.test)
      ? { en: `That is the very split that wins, with a ${name} of ${top}.`, zh: `这正是最优划分，${name}为 ${top}。` }
      : {
          en: `Yours ties with ${winner}, at a ${name} of ${top}. The tree takes the one that it meets first.`,
          zh: `你的划分与 ${winner} 并列，${name}都是 ${top}。算法取先遇到的那个。`,
        };
  }
  const [yours, mean] = [decimal(mine.score), decimal(found.average_gain ?? 0)];
  return {
    below_average: {
      en: `This feature’s gain is below the average, ${mean}, so its ratio may not compete. ${winner} wins.`,
      zh: `这个特征的信息增益低于平均值 ${mean}，其信息增益比不能参选。${winner} 胜出。`,
    },
    not_by_gain: {
      en: `Your ratio is higher, but a feature’s cut is chosen by gain before ratios are compared. ${winner} wins.`,
      zh: `你的信息增益比更高，但每个特征先按信息增益选定切分点，再比较信息增益比。${winner} 胜出。`,
    },
    beaten: {
      en: `Your ${name} is ${yours}. ${winner} wins, with ${top}.`,
      zh: `你的${name}为 ${yours}。${winner} 以 ${top} 胜出。`,
    },
  }[ruledOut(found, mine) ?? "beaten"];
}

/** @param {Tree} tree @param {Words} whose @param {Working} working @param {string} side */
const column = (tree, whose, working, side) =>
  html`<div class="quiz-working" data-working=${side}>
    <h3><span class="muted">${t(whose)}</span><span class="clip">${testText(tree, working.test)}</span></h3>
    ${children(tree, working)}${summary(tree, working)}${arithmetic(tree, working)}
  </div>`;

/** @type {import("./page.js").Game} */
export const splitGame = {
  failure: computed(() => search.error.value ?? scoring.error.value),
  // Where the user forced a split on a node that the search would leave alone, there is no best to guess.
  unanswerable: computed(() => search.value.value?.best === null),

  ask({ tree, node }) {
    const [n, where, name] = [rows(tree.nodes[node].samples), conditionOf(tree, node), scoreName(tree)];
    return {
      title: node
        ? { en: `How would you split the ${n} where ${where}?`, zh: `“${where}”处的 ${n}，你会怎样划分？` }
        : { en: `How would you split these ${n}?`, zh: `这 ${n}，你会怎样划分？` },
      help: {
        en: `Click in a chart to place a cut, or click categories. The highest ${name} wins.`,
        zh: `在图中点击来放置切分点，或点击类别特征的取值。${name}最高者胜出。`,
      },
    };
  },

  choices: ({ key }) => keyed(key, html`<div class="part" ${host(choices)}></div>`),
  chosen: ({ tree }) =>
    guess.value &&
    (typeof guess.value.threshold === "number" || guess.value.groups
      ? testText(tree, guess.value)
      : guess.value.feature),

  outcome({ tree, node }) {
    const found = answer.value;
    if (!found?.best) return null;
    const { best } = found;
    const mine = guess.value ? found.shown : null;
    const forced = {
      en: "The tree shows the split that was chosen by hand here.",
      zh: "树上显示的是此前手动指定的划分。",
    };
    return {
      points: mine && splitPoints(found, mine),
      verdict: t(verdict(tree, found, best, mine)),
      working: html`${tree.nodes[node].forced ? html`<p class="note">${t(forced)}</p>` : nothing}
        <div class="quiz-columns">
          ${mine && !sameTest(mine.test, best.test) ? column(tree, { en: "Yours", zh: "你的" }, mine, "yours") : nothing}
          ${column(tree, { en: "Best", zh: "最优" }, best, "best")}
        </div>
        <h3>${t({ en: "Best split of each feature", zh: "各特征的最优划分" })}</h3>
        ${ranking(tree, found)}`,
    };
  },

  decorate(id, asked) {
    const badge = t({ en: "splits next", zh: "下一个划分" });
    return id === asked.node && !revealed.value ? { badge, strong: true } : null;
  },
};
