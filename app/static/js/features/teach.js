// The Teach menu, and the places on the page of what it opens: lessons, guessing, presenting and following.
import { html } from "lit";
import { effect } from "signals";
import { lazy, view } from "../lib/component.js";
import { menu } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { t } from "../lib/text.js";
import { correct } from "../lib/url.js";
import { banners, headerActions, modes } from "../slots.js";
import { mode } from "../state.js";
import { lessonName } from "./lessons/state.js";
import { followedRoom, presenting, wasPresenting } from "./present/state.js";
import { KINDS, QUIZ, revealed } from "./quiz/state.js";

const LESSONS = { en: "Guided lessons", zh: "引导课程" };
const presenter = () => import("./present/presenter.js");

function chooseLesson() {
  const close = openDialog({
    title: LESSONS,
    mount: lazy(() => import("./lessons/list.js").then(({ lessonList }) => lessonList(() => close()))),
  });
}

/** @param {keyof typeof KINDS} kind */
const guess = (kind) => () => import("./quiz/question.js").then(({ startGuessing }) => startGuessing(kind));

/** @param {Words} label @param {Words} help @param {() => void} run */
const item = (label, help, run) =>
  html`<button class="menu-item" @click=${run}><span>${t(label)}<small>${t(help)}</small></span></button>`;

const items = () =>
  html`${item(LESSONS, { en: "From the first split to a forest", zh: "从第一次划分到随机森林" }, chooseLesson)}
    ${item(KINDS.grow, { en: "Place a cut, and be scored against the best", zh: "自己选一个划分，再与最优划分比一比" }, guess("grow"))}
    ${item(KINDS.prune, { en: "Which branch does pruning take next?", zh: "下一个被剪去的是哪个分支？" }, guess("prune"))}
    <hr />
    ${item({ en: "Present", zh: "演示" }, { en: "Students’ pages follow yours", zh: "让学生的页面跟随你的页面" }, () =>
      presenter().then(({ present }) => present()),
    )}`;

headerActions.add({ order: 40, mount: view(() => menu("teach-menu", "book", { en: "Teach", zh: "教学" }, items())) });

// A page of its own, so that no panel, badge or chart of the other modes can give an answer away.
modes.add({
  id: QUIZ,
  order: 50,
  when: () => mode.value === QUIZ,
  label: { en: "Guess", zh: "猜一猜" },
  mount: lazy(() => import("./quiz/page.js").then(({ quizPage }) => quizPage)),
});
effect(() => {
  if (mode.value === QUIZ || !revealed.value) return;
  correct(() => {
    revealed.value = false;
  });
});

banners.add({
  order: 10,
  when: () => presenting.value,
  mount: lazy(() => presenter().then(({ presenterStrip }) => presenterStrip)),
});
banners.add({
  order: 10,
  when: () => followedRoom.value,
  mount: lazy(() => import("./present/follower.js").then(({ followerStrip }) => followerStrip)),
});
banners.add({
  order: 20,
  when: () => lessonName.value,
  mount: lazy(() => import("./lessons/strip.js").then(({ lessonStrip }) => lessonStrip)),
});

if (wasPresenting()) presenter().then(({ resume }) => resume());
