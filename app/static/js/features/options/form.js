// The growth options of one tree. A change takes effect at once.

import { html, liveValue, nothing, ref } from "lit";
import { dropdown, segmented } from "../../lib/controls.js";
import { cleared } from "../../lib/records.js";
import { t } from "../../lib/text.js";
import { ABOUT_ALGORITHM, ALGORITHMS, OPTIONS, PRESETS, SECTIONS } from "./catalogue.js";

/** @typedef {import("./catalogue.js").Option} Option */
/**
 * `spec` is what is asked for, and `tree` what last arrived.
 * @typedef {{spec: Spec, tree: Tree, change: (changes: Partial<Spec>) => void}} Source
 */

const CLEARED = cleared(["algorithm", "preset", ...OPTIONS.map(({ name }) => name).filter((name) => name !== "seed")]);

const TYPING_PAUSE = 350;
let typing = 0;

/**
 * A tree that arrives must not rewrite a number that is half typed.
 * @param {Element | undefined} input @param {unknown} value
 */
function showUnlessTyping(input, value) {
  if (input instanceof HTMLInputElement && input !== document.activeElement) input.value = String(value ?? "");
}

/** Why a choice would be refused. @param {Tree} tree @param {string} name @param {unknown} value */
const objection = (tree, name, value) =>
  tree.unavailable.find((entry) => entry.option === name && entry.value === value)?.reason;

/** @param {Tree} tree @param {string} name @param {[string, string][]} labels */
const choicesOf = (tree, name, labels) =>
  labels.map(([value, label]) => {
    const title = objection(tree, name, value);
    return { value, label, title, disabled: Boolean(title) };
  });

/** @param {Source} source @param {Option} option */
function control({ spec, tree, change }, { name, label, choices, number }) {
  const value = spec[name] === undefined ? tree.options[name] : spec[name];
  const set = (/** @type {unknown} */ next) => change({ [name]: next });
  if (choices) {
    const labels = Object.entries(choices).map(
      ([choice, words]) => /** @type {[string, string]} */ ([choice, t(words)]),
    );
    return dropdown(label, choicesOf(tree, name, labels), String(value), set);
  }
  if (!number) {
    const reason = objection(tree, name, !value);
    return html`<input type="checkbox" role="switch" aria-label=${t(label)} title=${reason ?? ""}
      ?disabled=${Boolean(reason)} .checked=${liveValue(Boolean(value))} @change=${() => set(!value)} />`;
  }
  /** @param {Event} event */
  function enter({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    clearTimeout(typing);
    if (!input.reportValidity()) return;
    // An empty depth lifts a preset's limit; any other empty box goes back to its default.
    set(input.value ? input.valueAsNumber : name === "max_depth" && spec.preset ? null : undefined);
  }
  /** A pause in typing is as good as Enter. @param {Event} event */
  function type({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    clearTimeout(typing);
    if (input.value && input.checkValidity()) typing = setTimeout(() => set(input.valueAsNumber), TYPING_PAUSE);
  }
  /** @param {Event} event */
  function leave({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    if (!input.value || !input.checkValidity()) input.value = String(value ?? "");
  }
  return html`<input type="number" aria-label=${t(label)} min=${number.min} max=${number.max ?? nothing} step=${number.step}
    placeholder=${number.blank ? t(number.blank) : ""} ${ref((input) => showUnlessTyping(input, value))} @change=${enter} @input=${type} @blur=${leave} />`;
}

/** @param {Source} source @param {Option} option */
function optionRow(source, option) {
  const moved = source.spec[option.name] !== undefined || source.tree.changed.includes(option.name);
  return html`<label class="option ${moved ? "moved" : ""}">
    <span><span class="option-name">${t(option.label)}</span><small>${t(option.help)}</small></span>
    ${control(source, option)}
  </label>`;
}

/** What the algorithm or the preset has set, against plain CART. @param {Tree} tree */
function changesMade(tree) {
  const changed = OPTIONS.filter(({ name }) => tree.changed.includes(name));
  if (!changed.length) return nothing;
  const { preset, algorithm = "cart" } = tree.options;
  const by = preset ? PRESETS[preset] : ALGORITHMS[algorithm];
  /** @param {Option} option */
  const valueText = ({ name, choices }) => {
    const value = tree.options[name];
    if (typeof value === "boolean") return t(value ? { en: "on", zh: "开" } : { en: "off", zh: "关" });
    return choices ? t(choices[String(value)]) : String(value);
  };
  return html`<div class="note changes">
    <b>${t({ en: `${by} sets`, zh: `${by} 设置了` })}</b>
    <dl>${changed.map((option) => html`<dt>${t(option.label)}</dt><dd>${valueText(option)}</dd>`)}</dl>
  </div>`;
}

/** @param {Source} source @param {unknown} [more] further sections, before the rarely used ones */
export function optionsForm(source, more) {
  const { spec, tree, change } = source;
  const algorithm = spec.algorithm ?? tree.options.algorithm ?? "cart";
  const match = { en: "Match a tool", zh: "与某个工具一致" };
  const presets = Object.entries(PRESETS).map(
    ([value, name]) => /** @type {[string, string]} */ ([value, t({ en: `Match ${name}`, zh: `同 ${name}` })]),
  );
  /** @param {(typeof SECTIONS)[number]} section */
  const rows = ({ options }) => options.map((option) => optionRow(source, option));
  return html`<div class="options">
    ${segmented(
      { en: "Algorithm", zh: "算法" },
      choicesOf(tree, "algorithm", Object.entries(ALGORITHMS)),
      algorithm,
      (value) =>
        change({ ...CLEARED, algorithm: value === "cart" ? undefined : /** @type {Spec["algorithm"]} */ (value) }),
    )}
    <p class="hint">${t(ABOUT_ALGORITHM[algorithm])}</p>
    <label class="option">
      <span><span class="option-name">${t(match)}</span><small>${t({ en: "Use its default settings.", zh: "采用该工具的默认设置。" })}</small></span>
      ${dropdown(
        match,
        [{ value: "", label: t({ en: "None", zh: "无" }) }, ...choicesOf(tree, "preset", presets)],
        spec.preset ?? "",
        (value) => change({ ...CLEARED, preset: /** @type {Spec["preset"]} */ (value || undefined) }),
      )}
    </label>
    ${changesMade(tree)}
    ${SECTIONS.filter(({ folded }) => !folded).map((section) => html`<section><h3>${t(section.title)}</h3>${rows(section)}</section>`)}
    ${more}
    ${SECTIONS.filter(({ folded }) => folded).map((section) => html`<details><summary>${t(section.title)}</summary>${rows(section)}</details>`)}
    <button ?disabled=${!Object.keys(CLEARED).some((name) => name in spec)} @click=${() => change(CLEARED)}>
      ${t({ en: "Reset all options", zh: "恢复默认选项" })}
    </button>
  </div>`;
}
