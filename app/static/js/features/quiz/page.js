// Guess, then reveal: the tree so far beside a question on what happens next.

import { html, keyed, nothing } from "lit";
import { computed, effect, signal, untracked } from "signals";
import { all, host, view } from "../../lib/component.js";
import { errorNote, segmented } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { announce } from "../../lib/messages.js";
import { t } from "../../lib/text.js";
import { correct } from "../../lib/url.js";
import { count } from "../../model/format.js";
import { pictureSource } from "../../panels/stage.js";
import { motionTime } from "../../player.js";
import { frame, phase, sequence, tree } from "../../state.js";
import { legend } from "../../views/legend.js";
import { treeView } from "../../views/tree.js";
import { steered } from "../present/state.js";
import { chooseMethod, method } from "../prune/state.js";
import { linkGame } from "./link.js";
import { FULL } from "./points.js";
import { askAt, firstFrame, points, question, record, reveal, startGuessing } from "./question.js";
import { splitGame } from "./split.js";
import { revealed } from "./state.js";

/** @typedef {NonNullable<typeof question.value>} Question */

/**
 * One kind of question. Its functions may read signals.
 * @typedef {object} Game
 * @property {(asked: Question) => {title: Words, help: Words}} ask
 * @property {(asked: Question) => unknown} choices
 * @property {(asked: Question) => string | null} chosen the guess, in a few words
 * @property {(asked: Question) => {points: number | null, verdict: string, working: unknown} | null} outcome null until it arrives
 * @property {(id: number, asked: Question) => Decoration | null} decorate
 * @property {Readable<string | null>} failure
 * @property {Readable<boolean>} [unanswerable]
 * @property {(id: number) => void} [clickNode]
 */

const game = computed(() => (phase.value === "grow" ? splitGame : linkGame));
const outcome = computed(() => (question.value && revealed.value ? game.value.outcome(question.value) : null));

/** A split appears with its answer. A branch stays until the next question, so that its g(t) can be read. */
const subtree = computed(
  () => sequence.value?.at(frame.value + Number(phase.value === "grow" && revealed.value && !!question.value)) ?? null,
);
const clicked = signal(/** @type {number | null} */ (null));

/** @param {boolean} withPictures */
const treeSoFar = (withPictures) =>
  treeView({
    subtree,
    selected: clicked,
    active: computed(() => (phase.value === "grow" && question.value ? [question.value.node] : [])),
    decorate: ({ id }) => question.value && game.value.decorate(id, question.value),
    pictures: withPictures ? pictureSource.of : undefined,
    fades: computed(() => phase.value === "prune"),
    duration: motionTime,
    main: true,
  });

/** The picture of a regression leaf is drawn against the feature that will split it, so there are none. */
const hasClasses = computed(() => tree.value?.task !== "regression");
const picture = view(() =>
  keyed(hasClasses.value, html`<div class="main-tree" ${host(treeSoFar(hasClasses.value))}></div>`),
);

function total() {
  const scores = [...points.value.values()];
  if (!scores.length) return nothing;
  const [got, most] = [scores.reduce((sum, score) => sum + score), scores.length * FULL].map(count);
  return html`<p class="quiz-total">${t({ en: `Total ${got} of ${most}`, zh: `总分 ${got} / ${most}` })}</p>`;
}

const head = view(
  () =>
    html`${segmented(
      { en: "What to guess", zh: "猜什么" },
      /** @type {const} */ ([
        { value: "grow", label: t({ en: "Splits", zh: "划分" }) },
        { value: "prune", label: t({ en: "Weakest links", zh: "最弱连接" }) },
      ]).slice(),
      phase.value,
      startGuessing,
    )}${total()}`,
);

function finished() {
  if (!sequence.value) return nothing;
  const said = !sequence.value.last
    ? {
        en: "This tree has nothing to guess. Choose other data or options.",
        zh: "这棵树没有可猜的内容。请换一组数据或选项。",
      }
    : phase.value === "grow"
      ? { en: "The tree is fully grown: that was its last split.", zh: "树已生长完毕，没有更多的划分了。" }
      : { en: "Only the root is left: that was the last link.", zh: "只剩下根结点，没有更多的连接了。" };
  return html`<p class="empty">${t(said)}</p>`;
}

const sheet = view(() => {
  const [asked, { ask, choices, failure, unanswerable }, result] = [question.value, game.value, outcome.value];
  if (!asked) return finished();
  const { title, help } = ask(asked);
  const heading = html`<h2>${t(title)}</h2>`;
  if (failure.value) return html`${heading}${errorNote(failure.value)}`;
  if (unanswerable?.value) {
    return html`<p class="empty">${t({
      en: "The next split was chosen by hand, where the algorithm would have stopped.",
      zh: "下一次划分是手动指定的，算法本会在此停止。",
    })}</p>`;
  }
  if (!revealed.value) return html`${heading}<p class="muted">${t(help)}</p>${choices(asked)}`;
  if (!result) return heading;
  return html`<div class="quiz-verdict">
      ${result.points === null ? nothing : html`<p class="quiz-points ${result.points === FULL ? "full" : ""}"><b>${result.points}</b> / ${FULL}</p>`}
      <h2>${result.verdict}</h2>
    </div>
    ${result.working}`;
});

/** Always the one button, so that it keeps the focus from question to question. @returns {[Words, () => void]} */
function nextMove() {
  if (!question.value) return [{ en: "Start again", zh: "重新开始" }, () => askAt(firstFrame())];
  if (revealed.value || game.value.unanswerable?.value) {
    return [{ en: "Next question", zh: "下一题" }, () => askAt(frame.peek() + 1)];
  }
  return [
    game.value.chosen(question.value) ? { en: "Reveal", zh: "揭晓答案" } : { en: "Just show me", zh: "直接看答案" },
    reveal,
  ];
}

const foot = view(() => {
  const guess = question.value && game.value.chosen(question.value);
  const guessing = question.value && !revealed.value;
  const [label, run] = nextMove();
  const waiting = guessing ? t({ en: "The presenter will reveal the answer.", zh: "等待演示者揭晓答案。" }) : "";
  return html`<p class="clip">${guessing && guess ? html`<span class="muted">${t({ en: "Your guess: ", zh: "你的答案：" })}</span><b>${guess}</b>` : nothing}</p>
    ${
      steered.value
        ? html`<p class="muted">${waiting}</p>`
        : html`<button class=${guessing && !guess ? "" : "primary"} ?disabled=${!sequence.value?.last} @click=${run}>${t(label)}${icon("next")}</button>`
    }`;
});

const key = view(() => tree.value && legend(tree.value));
const sheetKey = computed(() => `${question.value?.key} ${revealed.value}`);

const layout = view(
  () => html`<div class="quiz" data-game=${phase.value}>
    <div class="stage">
      <div class="part" ${host(picture)}></div>
      <div class="stage-foot" ${host(key)}></div>
    </div>
    <section class="quiz-side" aria-label=${t({ en: "Question", zh: "问题" })}>
      <div class="quiz-head" ${host(head)}></div>
      ${keyed(sheetKey.value, html`<div class="panel quiz-sheet" tabindex="0" ${host(sheet)}></div>`)}
      <div class="quiz-foot" ${host(foot)}></div>
    </section>
  </div>`,
);

/** @type {Component} */
export const quizPage = (element) =>
  all(
    effect(() => {
      if (phase.value === "prune" && method.value !== "alpha") correct(() => chooseMethod("alpha"));
    }),
    effect(() => {
      const id = clicked.value;
      if (id !== null) untracked(() => game.value.clickNode?.(id));
    }),
    effect(() => {
      sheetKey.value;
      clicked.value = null;
    }),
    effect(() => {
      const [asked, result] = [question.value, outcome.value];
      if (typeof result?.points === "number") record(result.points);
      const score = typeof result?.points === "number" ? `${result.points} / ${FULL}. ` : "";
      if (result) announce(score + result.verdict);
      else if (asked && !revealed.value) announce(t(game.value.ask(asked).title));
    }),
    layout(element),
  );
