// One field for each feature. Those that the tree asks about soonest come first.
import { html, liveValue, repeat } from "lit";
import { dropdown } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { perTree } from "../../model/subtree.js";
import { fieldText, typed } from "./journey.js";
import { setValues } from "./row.js";

/** @typedef {Tree["features"][number]} Feature */

const inOrderOfUse = perTree(({ nodes, features }) => {
  const byName = new Map(features.map((feature) => [feature.name, feature]));
  const names = new Set([...nodes.flatMap(({ split }) => split?.feature ?? []), ...byName.keys()]);
  return [...names].map((name) => /** @type {Feature} */ (byName.get(name)));
});

const BLANK = { en: "(blank)", zh: "（缺失）" };
/** Stands for any category that the table does not have. */
const UNSEEN = "(never seen)";

/** @param {Feature} feature @param {string} text */
function control({ name, kind, categories }, text) {
  const set = (/** @type {string} */ value) => setValues({ [name]: value || null });
  if (categories) {
    const choices = [
      ...categories.map((value) => ({ value, label: value })),
      { value: "", label: t(BLANK) },
      { value: text && !categories.includes(text) ? text : UNSEEN, label: t({ en: UNSEEN, zh: "（未见过的取值）" }) },
    ];
    return dropdown({ en: name, zh: name }, choices, text, set);
  }
  return html`<input type=${kind === "date" ? "text" : "number"} step="any" autocomplete="off" aria-label=${name}
    placeholder=${kind === "date" ? "YYYY-MM-DD" : t(BLANK)} .value=${liveValue(text)}
    @input=${(/** @type {any} */ event) => set(event.target.value)} />`;
}

/** @param {import("./journey.js").Journey} journey */
export function form({ tree, turns, values }) {
  const asked = new Set(turns.map(({ node }) => tree.nodes[node].split?.feature));
  const field = (/** @type {Feature} */ feature) => {
    const { name, kind } = feature;
    return html`<label class="field" ?data-asked=${asked.has(name)}>
      <span class="clip" title=${name}>${name}</span>
      ${control(feature, typed.value.get(name) ?? fieldText(kind, values[name]))}
    </label>`;
  };
  return html`<div class="row-form">${repeat(inOrderOfUse(tree), ({ name }) => name, field)}</div>`;
}
