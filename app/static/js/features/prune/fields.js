// Small controls that the pruning panels share.
import { html, liveValue } from "lit";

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
