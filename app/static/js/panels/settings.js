// How the page looks in this browser: language, theme and projector mode.
import { html } from "lit";
import { projector, theme } from "../lib/appearance.js";
import { view } from "../lib/component.js";
import { menu, segmented } from "../lib/controls.js";
import { language, t } from "../lib/text.js";
import { headerActions, keys } from "../slots.js";
import { KEYS_TITLE, showKeys } from "./keyboard.js";

const PROJECTOR = { en: "Projector mode", zh: "投影模式" };
const THEME = { en: "Theme", zh: "主题" };
const THEMES = /** @type {const} */ ([
  ["auto", { en: "Auto", zh: "自动" }],
  ["light", { en: "Light", zh: "浅色" }],
  ["dark", { en: "Dark", zh: "深色" }],
]);

function toggleProjector() {
  projector.value = projector.value === "on" ? "off" : "on";
}

function switchLanguage() {
  language.value = language.value === "zh" ? "en" : "zh";
}

keys.add({ key: "p", label: PROJECTOR, run: toggleProjector });
keys.add({ key: "l", label: { en: "Switch language", zh: "切换语言" }, run: switchLanguage });

const displayMenu = () => html`<div class="menu-row">
    ${t(THEME)}
    ${segmented(
      THEME,
      THEMES.map(([value, label]) => ({ value, label: t(label) })),
      theme.value,
      (value) => {
        theme.value = value;
      },
    )}
  </div>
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
