// How the page looks in this browser: language, theme, side panels and projector mode.
import { html } from "lit";
import { projector, theme } from "../lib/appearance.js";
import { view } from "../lib/component.js";
import { menu, segmented } from "../lib/controls.js";
import { language, t } from "../lib/text.js";
import { headerActions, keys } from "../slots.js";
import { KEYS_TITLE, showKeys } from "./keyboard.js";
import { sidePanels } from "./shell.js";

const PROJECTOR = { en: "Projector mode", zh: "投影模式" };
const THEME = { en: "Theme", zh: "主题" };
const THEMES = /** @type {const} */ ([
  ["auto", { en: "Auto", zh: "自动" }],
  ["light", { en: "Light", zh: "浅色" }],
  ["dark", { en: "Dark", zh: "深色" }],
]);

const PANELS = { en: "Side panels", zh: "侧边面板" };
const PLACES = /** @type {const} */ ([
  ["both", { en: "Both", zh: "全部" }],
  ["upper", { en: "Upper", zh: "上方" }],
  ["lower", { en: "Lower", zh: "下方" }],
  ["none", { en: "None", zh: "隐藏" }],
]);

/** @template T @param {Words} label @param {readonly (readonly [T, Words])[]} choices @param {Signal<T>} chosen */
const choiceRow = (label, choices, chosen) =>
  html`<div class="menu-row">
    ${t(label)}
    ${segmented(
      label,
      choices.map(([value, words]) => ({ value, label: t(words) })),
      chosen.value,
      (value) => {
        chosen.value = value;
      },
    )}
  </div>`;

function togglePanels() {
  sidePanels.value = sidePanels.value === "none" ? "both" : "none";
}

function toggleProjector() {
  projector.value = projector.value === "on" ? "off" : "on";
}

function switchLanguage() {
  language.value = language.value === "zh" ? "en" : "zh";
}

keys.add({ key: "p", label: PROJECTOR, run: toggleProjector });
keys.add({ key: "s", label: { en: "Hide or show the side panels", zh: "隐藏或显示侧边面板" }, run: togglePanels });
keys.add({ key: "l", label: { en: "Switch language", zh: "切换语言" }, run: switchLanguage });

const displayMenu = () => html`${choiceRow(THEME, THEMES, theme)}${choiceRow(PANELS, PLACES, sidePanels)}
  <label class="menu-row">
    <span>${t(PROJECTOR)}<small>${t({ en: "Large text, strong contrast", zh: "大字号、高对比度" })}</small></span>
    <input type="checkbox" role="switch" .checked=${projector.value === "on"} @change=${toggleProjector} />
  </label>
  <hr />
  <button class="menu-item" @click=${showKeys}>${t(KEYS_TITLE)}<kbd>?</kbd></button>`;

headerActions.add({
  order: 90,
  mount: view(
    () => html`<span class="icon-only">${menu("display-menu", "screen", { en: "Display", zh: "显示" }, displayMenu())}</span>
      <button class="quiet language" lang=${language.value === "zh" ? "en" : "zh-Hans"} @click=${switchLanguage}>
        ${language.value === "zh" ? "English" : "中文"}
      </button>`,
  ),
});
