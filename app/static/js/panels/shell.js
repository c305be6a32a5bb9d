// The frame of the page: header, tree, side panels and timeline, filled from the slots.
import { html, keyed, nothing } from "lit";
import { batch, computed, signal } from "signals";
import { host, view } from "../lib/component.js";
import { parts, tabs } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { field, isString } from "../lib/url.js";
import { banners, headerActions, headerData, modes, panels } from "../slots.js";
import { mode, setMode } from "../state.js";
import { messages } from "./messages.js";
import "./node.js";
import { stage } from "./stage.js";
import { transport } from "./transport.js";

modes.add({ id: "grow", order: 10, label: { en: "Grow", zh: "生长" } });
modes.add({ id: "prune", order: 20, label: { en: "Prune", zh: "剪枝" } });

const currentMode = computed(() => modes.items.value.find(({ id }) => id === mode.value) ?? modes.items.value[0]);

/** The panel chosen in each place. Where that one is absent, the first is shown. */
const openPanel = { upper: field("upper", "", isString), lower: field("lower", "", isString) };

/** On a slide, or a small screen, the tree may want the room. It is not remembered, so that no panel is ever lost. */
export const sidePanels = signal(/** @type {"both" | "upper" | "lower" | "none"} */ ("both"));

/** @param {string} id */
const enterMode = (id) =>
  batch(() => {
    setMode(id);
    modes.items.value.find((item) => item.id === id)?.onEnter?.();
  });

const header = view(
  () => html`<h1 class="brand">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M10 2v4c0 6-6 5-6 12v4" stroke="#e69f00" /><path d="M14 2v4c0 6 6 5 6 12v4" stroke="#56b4e9" />
      </svg>
      <span>cartlens</span>
    </h1>
    <div class="header-data">${parts(headerData.items.value)}</div>
    ${tabs(
      { en: "Mode", zh: "模式" },
      modes.items.value.map(({ id, label }) => ({ value: id, label: t(label) })),
      currentMode.value.id,
      enterMode,
    )}
    <div class="header-actions">${parts(headerActions.items.value)}</div>`,
);

/** @param {"upper" | "lower"} place */
const sidePlace = (place) =>
  view(() => {
    const here = ["both", place].includes(sidePanels.value)
      ? panels.items.value.filter((panel) => panel.place === place)
      : [];
    const open = here.find(({ id }) => id === openPanel[place].value) ?? here[0];
    if (!open) return nothing;
    const choices = here.map(({ id, title }) => ({ value: id, label: t(title) }));
    const choose = (/** @type {string} */ id) => {
      openPanel[place].value = id;
    };
    return html`<section class="side-place ${place}" ?data-chosen=${openPanel[place].value !== ""} aria-label=${t(open.title)}>
      ${here.length > 1 ? tabs({ en: "Panels", zh: "面板" }, choices, open.id, choose) : html`<h2>${t(open.title)}</h2>`}
      ${keyed(open, html`<div class="panel" data-panel=${open.id} tabindex="0" ${host(open.mount)}></div>`)}
    </section>`;
  });

const [upper, lower] = [sidePlace("upper"), sidePlace("lower")];

const workspace = () =>
  html`<main class="workspace">
    <div class="stage" ${host(stage)}></div>
    <div class="transport" ${host(transport)}></div>
    <div class="side"><div class="part" ${host(upper)}></div><div class="part" ${host(lower)}></div></div>
  </main>`;

const bannerStrip = view(() => parts(banners.items.value));
const ownPage = computed(() => currentMode.value.mount);

export const shell = view(
  () => html`<header class="header" ${host(header)}></header>
    <aside class="banners" ${host(bannerStrip)}></aside>
    ${ownPage.value ? keyed(ownPage.value, html`<main class="mode-page" ${host(ownPage.value)}></main>`) : workspace()}
    <div class="messages" ${host(messages)}></div>`,
);
