// The lessons, and the page state that each part of one stands for.
import { signal } from "signals";
import { get } from "../../api.js";
import { resource } from "../../lib/resource.js";
import { language } from "../../lib/text.js";
import { setPageState } from "../../lib/url.js";
import { player } from "../../player.js";

/** @typedef {GetAnswer<"/api/lessons">[number]} Lesson */
/** @typedef {Lesson["parts"][number]} Part */

export const lessons = resource(
  () => "api/lessons",
  (_, abort) => get("api/lessons", { signal: abort }),
);

/** Set when the control that had the focus has just gone, so that the lesson's own button takes it. */
export const wantsFocus = signal(false);

/** @param {Part} part @param {string} tongue @returns {Record<string, unknown>} */
export const stateOf = ({ state, spec_zh }, tongue) => ({
  ...state,
  spec: { .../** @type {Spec} */ (state.spec), ...(tongue === "zh" && spec_zh) },
});

/** @param {Lesson} lesson @param {number} number from 1 */
export function openPart({ name, parts }, number) {
  player.pause();
  setPageState({ ...stateOf(parts[number - 1], language.peek()), lesson: name, part: number });
}
