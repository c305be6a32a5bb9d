// Small templates that every panel shares.
import { html, liveValue, nothing, repeat } from "lit";
import { host, styles } from "./component.js";
import { icon } from "./icons.js";
import { focusedByPointer } from "./pointer-focus.js";
import { t } from "./text.js";

/** @typedef {import("./icons.js").IconName} IconName */

/** A button that is only an icon. @param {IconName} name @param {Words} label @param {() => void} run */
export const iconButton = (name, label, run, disabled = false) =>
  html`<button class="quiet square" aria-label=${t(label)} title=${t(label)} ?disabled=${disabled} @click=${run}>
    ${icon(name)}
  </button>`;

/**
 * A header button, whose label gives way where room is short.
 * @param {IconName} name @param {Words} label @param {() => void} run
 */
export const toolButton = (name, label, run) =>
  html`<button class="quiet tool" title=${t(label)} @click=${run}>${icon(name)}<span>${t(label)}</span></button>`;

/**
 * A header button that opens a menu, which closes when one of its `.menu-item`s is used.
 * @param {string} id @param {IconName} name @param {Words} label @param {unknown} content
 */
export function menu(id, name, label, content) {
  const close = (/** @type {Event} */ { target, currentTarget }) => {
    if (/** @type {Element} */ (target).closest(".menu-item")) /** @type {HTMLElement} */ (currentTarget).hidePopover();
  };
  return html`<button class="quiet tool" title=${t(label)} popovertarget=${id}>${icon(name)}<span>${t(label)}</span></button>
    <div id=${id} class="menu" popover @click=${close}>${content}</div>`;
}

/** @template T @typedef {{value: T, label: string, disabled?: boolean, title?: string}} Choice */

/**
 * A few choices side by side.
 * @template T @param {Words} label @param {Choice<T>[]} choices @param {T} current @param {(value: T) => void} choose
 */
export const segmented = (label, choices, current, choose) =>
  html`<div class="segmented" role="group" aria-label=${t(label)}>
    ${choices.map(
      ({ value, label, disabled, title }) =>
        html`<button aria-pressed=${value === current} ?disabled=${disabled} title=${title ?? ""} @click=${() => choose(value)}>${label}</button>`,
    )}
  </div>`;

/**
 * @template T @param {Words} label @param {Choice<T>[]} choices @param {T} current @param {(value: T) => void} choose
 */
export function dropdown(label, choices, current, choose) {
  const change = (/** @type {Event} */ { target }) =>
    choose(choices[/** @type {HTMLSelectElement} */ (target).selectedIndex].value);
  return html`<select aria-label=${t(label)} @change=${change}>
    ${choices.map(
      ({ value, label, disabled, title }) =>
        html`<option value=${String(value)} title=${title ?? ""} ?disabled=${disabled} .selected=${liveValue(value === current)}>${label}</option>`,
    )}
  </select>`;
}

/**
 * A row of tabs, with the arrow keys that screen readers expect.
 * @template T @param {Words} label @param {Choice<T>[]} choices @param {T} current @param {(value: T) => void} choose
 */
export function tabs(label, choices, current, choose) {
  /** @param {KeyboardEvent} event */
  function move(event) {
    const tab = /** @type {HTMLElement} */ (event.target);
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click the arrows go on stepping the tree; only a tab reached by keyboard takes them.
    if (!by || focusedByPointer(tab)) return;
    event.preventDefault();
    const index = (choices.findIndex(({ value }) => value === current) + by + choices.length) % choices.length;
    choose(choices[index].value);
    tab.parentElement?.querySelectorAll("button")[index].focus();
  }
  return html`<div class="tabs" role="tablist" aria-label=${t(label)} @keydown=${move}>
    ${choices.map(
      ({ value, label }) =>
        html`<button role="tab" aria-selected=${value === current} tabindex=${value === current ? 0 : -1} @click=${() => choose(value)}>${label}</button>`,
    )}
  </div>`;
}

/** Why something failed, if it did. @param {string | null | undefined | false} reason */
export const errorNote = (reason) => (reason ? html`<p class="note error" role="alert">${reason}</p>` : nothing);

/** @param {string} colour */
export const swatch = (colour) => html`<i class="swatch" ${styles({ background: colour })}></i>`;

/** A bar of class shares: `paletteOf(tree).stripes(node)`. @param {{colour: string, share: number}[]} stripes */
export const shareBar = (stripes) =>
  html`<span class="share-bar">
    ${stripes.map(({ colour, share }) => html`<i ${styles({ background: colour, "flex-grow": String(share * 1000) })}></i>`)}
  </span>`;

/** Mounts a slot's parts, each redrawing by itself. @param {{mount: Component}[]} items */
export const parts = (items) =>
  repeat(
    items,
    (item) => item,
    (item) => html`<div class="part" ${host(item.mount)}></div>`,
  );
