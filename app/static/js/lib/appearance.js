import { computed, effect, signal } from "signals";
import { preference } from "./preference.js";
import { language } from "./text.js";

/** @param {string} query */
function media(query) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemIsDark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");
export const theme = preference("theme", "auto", ["auto", "light", "dark"]);
export const dark = computed(() => (theme.value === "auto" ? systemIsDark.value : theme.value === "dark"));
export const projector = preference("projector", "off", ["off", "on"]);

/** The smallest text on screen, in pixels: `--text-s` in the style sheets. */
export const textSize = computed(() => (projector.value === "on" ? 18 : 12));

effect(() => {
  const root = document.documentElement;
  root.lang = language.value === "zh" ? "zh-Hans" : "en";
  root.dataset.theme = dark.value ? "dark" : "light";
  root.dataset.projector = projector.value;
});

const tokens = computed(() => ({ dark: dark.value, values: /** @type {Map<string, string>} */ (new Map()) }));

/**
 * A colour of tokens.css, such as "--ink", for a canvas. An effect that reads it follows the theme.
 * @param {string} name
 */
export function token(name) {
  const { values } = tokens.value;
  if (!values.has(name)) values.set(name, getComputedStyle(document.documentElement).getPropertyValue(name));
  return values.get(name) ?? "";
}
