import { html } from "lit";
import { view } from "../../lib/component.js";
import { errorNote } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { lessons, openPart, wantsFocus } from "./course.js";

/** @param {() => void} close */
export const lessonList = (close) =>
  view(() => {
    if (lessons.error.value) return errorNote(lessons.error.value);
    /** @param {import("./course.js").Lesson} lesson @param {number} index */
    function entry(lesson, index) {
      const start = () => {
        close();
        openPart(lesson, 1);
        wantsFocus.value = true;
      };
      return html`<li><button class="quiet" @click=${start}>
        <span class="lesson-number" aria-hidden="true">${index + 1}</span>
        <span><b>${t(lesson.title)}</b><span>${t(lesson.about)}</span></span>
      </button></li>`;
    }
    return html`<ol class="lesson-list">${lessons.value.value?.map(entry)}</ol>`;
  });
