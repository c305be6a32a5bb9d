// A categorical feature in one node: its categories on their two sides, each a button that moves it across.
import { html, repeat } from "lit";
import { styles } from "../../lib/component.js";
import { shareBar } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { count } from "../../model/format.js";
import { countsText, stripesOf } from "./groups.js";

/** @import {Spread} from "./figures.js" */

/**
 * @param {Tree} tree @param {Spread} spread @param {string[][]} groups two of them
 * @param {(groups: string[][]) => void} regroup
 */
export function categorySides(tree, { categories }, groups, regroup) {
  const first = new Set(groups[0]);
  const sideOf = (/** @type {string} */ name) => (first.has(name) ? 0 : 1);
  const sizes = [0, 0];
  const places = categories.map(({ name }) => ++sizes[sideOf(name)]);

  /** @param {string} name */
  function move(name) {
    const from = sideOf(name);
    const moved = groups.map((group) => group.filter((other) => other !== name));
    moved[1 - from] = [...moved[1 - from], name].sort();
    regroup(moved);
  }

  // One list, placed by the grid, so that a button keeps the focus as it changes sides.
  return html`<div class="why-sides" role="group" aria-label=${t({ en: "Categories on each side", zh: "两侧的取值" })}>
    ${repeat(
      categories,
      ({ name }) => name,
      ({ name, rows }, i) => {
        const side = sideOf(name);
        const label = t({ en: `Move ${name} to the other side`, zh: `把 ${name} 移到另一侧` });
        return html`<button class="small" data-side=${side} title=${`${label}: ${countsText(tree, rows)}`}
          ${styles({ "grid-area": `${places[i]} / ${side + 1}` })} @click=${() => move(name)}>
          <span class="sr-only">${label}</span><span class="clip" aria-hidden="true">${name}</span>
          ${shareBar(stripesOf(tree, rows))}<span class="muted" aria-hidden="true">${count(rows.samples)}</span>
          ${icon(side ? "previous" : "next")}
        </button>`;
      },
    )}
  </div>`;
}
