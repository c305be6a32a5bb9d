// Small controls that the pruning panels share.
import { html, liveValue, nothing } from "lit";
import { iconButton } from "../../lib/controls.js";
import { count } from "../../model/format.js";

/**
 * An empty box sets `undefined`.
 * @param {unknown} label @param {number | string} value @param {(value: number | undefined) => void} set
 * @param {{min: number, max?: number, step?: number}} range
 */
export function numberField(label, value, set, { min, max = 1e12, step }) {
  /** @param {Event} event */
  function enter({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.reportValidity()) set(input.value ? input.valueAsNumber : undefined);
  }
  // Only a new value is written, so a redraw leaves what is being typed alone.
  return html`<label class="prune-field"><span>${label}</span>
    <input type="number" min=${min} max=${max} step=${step ?? "any"} .value=${String(value)} @change=${enter} /></label>`;
}

/** @param {string} label @param {boolean} value @param {(value: boolean) => void} set */
export const checkField = (label, value, set) =>
  html`<label class="prune-field">
    <input type="checkbox" .checked=${liveValue(value)} @change=${() => set(!value)} /><span>${label}</span></label>`;

/** @param {number} first @param {number} size @param {number} total @param {(first: number) => void} turn */
export const pager = (first, size, total, turn) =>
  total > size
    ? html`<div class="cluster spread hint">
        ${iconButton("previous", { en: "Earlier rows", zh: "上一页" }, () => turn(first - size), first === 0)}
        ${count(first + 1)}–${count(Math.min(first + size, total))} / ${count(total)}
        ${iconButton("next", { en: "Later rows", zh: "下一页" }, () => turn(first + size), first + size >= total)}
      </div>`
    : nothing;
