// The open lesson, above the page that it drives.

import { html, nothing } from "lit";
import { batch, computed, effect, untracked } from "signals";
import { all, view } from "../../lib/component.js";
import { iconButton } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { same } from "../../lib/records.js";
import { language, t } from "../../lib/text.js";
import { correct, pageState } from "../../lib/url.js";
import { keys } from "../../slots.js";
import { mode } from "../../state.js";
import { steered } from "../present/state.js";
import { QUIZ } from "../quiz/state.js";
import { lessons, openPart, stateOf, wantsFocus } from "./course.js";
import { lessonName, partNumber } from "./state.js";

const BACK = { en: "Back", zh: "上一页" };
const CONTINUE = { en: "Continue", zh: "继续" };
/** The text stays true whatever these hold, unless the part itself sets them. */
const INCIDENTAL = ["lesson", "part", "focus", "upper", "lower", "x", "y"];

const place = computed(() => {
  const course = lessons.value.value ?? [];
  const index = course.findIndex(({ name }) => name === lessonName.value);
  if (index < 0) return null;
  const lesson = course[index];
  const number = Math.min(partNumber.value, lesson.parts.length);
  return { lesson, number, part: lesson.parts[number - 1], following: course.at(index + 1) };
});

/** Whether the page is as the part left it in one language. @param {string} tongue */
function isAsWritten(tongue) {
  if (!place.value) return false;
  const [written, now] = [stateOf(place.value.part, tongue), pageState.value];
  const names = [...Object.keys(written), ...Object.keys(now).filter((name) => !INCIDENTAL.includes(name))];
  return names.every((name) => same(written[name], now[name]));
}

/** A part that asks for guesses expects the page to move on. */
const inStep = computed(
  () => ["en", "zh"].some(isAsWritten) || (place.value?.part.state.mode === QUIZ && mode.value === QUIZ),
);

/** The place that the text is about, until the student chooses another panel or mode. */
const look = computed(() => {
  const part = place.value?.part;
  const kept = ["mode", "upper", "lower"].every((name) => part?.state[name] === pageState.value[name]);
  return (kept && part?.look) || "";
});

const close = () =>
  batch(() => {
    lessonName.value = "";
    partNumber.value = 1;
  });

/** @param {number} by */
function turn(by) {
  const at = place.peek();
  if (!at || at.number + by < 1) return;
  if (at.number + by <= at.lesson.parts.length) openPart(at.lesson, at.number + by);
  else if (at.following) openPart(at.following, 1);
  else close();
}

function restorePicture() {
  turn(0);
  wantsFocus.value = true;
}

/** A link may name a lesson and no picture; and a table that has a translation follows the language. */
function keepToThePart() {
  const [at, tongue, loaded] = [place.value, language.value, lessons.value.value];
  untracked(() => {
    const bare = Object.keys(pageState.value).every((name) => name === "lesson" || name === "part");
    const inOtherTongue = !steered.value && !isAsWritten(tongue) && ["en", "zh"].some(isAsWritten);
    if (at && (bare || inOtherTongue)) correct(() => openPart(at.lesson, at.number));
    if (loaded && !at) correct(close);
  });
}

const strip = view(() => {
  if (!place.value)
    return lessons.error.value ? html`<p class="banner" role="alert">${lessons.error.value}</p>` : nothing;
  const { lesson, number, part, following } = place.value;
  const onward =
    number < lesson.parts.length
      ? CONTINUE
      : following
        ? { en: "Next lesson", zh: "下一课" }
        : { en: "Finish", zh: "完成" };
  const restore = html`<button class="small" @click=${restorePicture}>
    ${icon("undo")}${t({ en: "Restore the lesson’s picture", zh: "恢复本页的画面" })}</button>`;
  return html`<section class="banner lesson" aria-label=${t(lesson.title)} data-look=${look.value}>
    <div id="lesson-words" class="lesson-words" aria-live="polite" aria-atomic="true">
      <h2>${t(part.title)}<small>${t(lesson.title)} · ${number} / ${lesson.parts.length}</small></h2>
      <p>${t(part.text)}</p>
    </div>
    <div class="lesson-controls">
      <div class="cluster">
        ${iconButton("previous", BACK, () => turn(-1), number === 1)}
        <button class="primary" aria-describedby="lesson-words" @click=${() => turn(1)}>${t(onward)}${icon("next")}</button>
        ${iconButton("close", { en: "Close the lesson", zh: "关闭课程" }, close)}
      </div>
      ${inStep.value ? nothing : restore}
    </div>
  </section>`;
});

/** @type {Component} */
export const lessonStrip = (element) =>
  all(
    // A slide clicker sends these two.
    keys.add({ key: "PageDown", label: { en: "Continue the lesson", zh: "课程的下一页" }, run: () => turn(1) }),
    keys.add({ key: "PageUp", label: { en: "Go back in the lesson", zh: "课程的上一页" }, run: () => turn(-1) }),
    effect(keepToThePart),
    strip(element),
    effect(() => {
      if (!wantsFocus.value || !place.value) return;
      wantsFocus.value = false;
      queueMicrotask(() => /** @type {HTMLElement | null} */ (element.querySelector(".primary"))?.focus());
    }),
  );
