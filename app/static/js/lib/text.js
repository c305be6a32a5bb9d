import { preference } from "./preference.js";

/** The browser's language until the user picks one. */
export const language = preference("language", navigator.language.startsWith("zh") ? "zh" : "en", ["en", "zh"]);

/** The words in the current language. Reading them inside an effect redraws it on a switch. @param {Words} words */
export const t = (words) => words[language.value];

/** "a, b and c". @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export const listOf = (items, type = "conjunction") =>
  new Intl.ListFormat(language.value === "zh" ? "zh" : "en-GB", { type })
    .formatToParts(items)
    .map((part) => (part.type === "literal" ? part.value.replace(/[和或]/, " $& ") : part.value))
    .join("");
