// Runs the registered shortcuts, and lists them on "?".
import { html } from "lit";
import { all, view } from "../lib/component.js";
import { openDialog } from "../lib/dialog.js";
import { focusedByPointer } from "../lib/pointer-focus.js";
import { t } from "../lib/text.js";
import { player } from "../player.js";
import { keys, modes } from "../slots.js";
import { mode, selected } from "../state.js";
import { MOVES } from "./player-buttons.js";

/** @type {Record<string, string>} */
const CAPS = { ArrowLeft: "←", ArrowRight: "→", " ": "Space", Escape: "Esc" };
const TREE_KEYS = [
  { caps: ["↑", "↓"], label: { en: "Parent, first child", zh: "父结点、第一个子结点" } },
  { caps: ["←", "→"], label: { en: "Neighbours on the same level", zh: "同一层的相邻结点" } },
  { caps: ["Enter"], label: { en: "Open a folded branch", zh: "展开折叠的分支" } },
  { caps: ["+", "−", "0"], label: { en: "Zoom in, out, and back", zh: "放大、缩小、还原" } },
];

/** @param {{caps: string[], label: Words}[]} rows */
const keyList = (rows) =>
  html`<dl class="key-list">
    ${rows.map(({ caps, label }) => html`<dt>${caps.map((cap) => html`<kbd>${cap}</kbd>`)}</dt><dd>${t(label)}</dd>`)}
  </dl>`;

export const KEYS_TITLE = { en: "Keyboard shortcuts", zh: "键盘快捷键" };

export const showKeys = () =>
  openDialog({
    title: KEYS_TITLE,
    mount: view(
      () => html`${keyList(keys.items.value.map(({ key, label }) => ({ caps: [CAPS[key] ?? key], label })))}
        <h3>${t({ en: "In the tree, after Tab", zh: "用 Tab 键进入树之后" })}</h3>
        ${keyList(TREE_KEYS)}`,
    ),
  });

/** Gives a player the timeline's keys, until the result is called. @param {import("../player.js").Player} player @param {() => boolean} [when] */
export const withKeys = ({ frame, last, seek, toggle, pause }, when) =>
  all(
    ...[
      { key: "ArrowRight", label: MOVES.next, run: () => seek(frame.value + 1) },
      { key: "ArrowLeft", label: MOVES.previous, run: () => seek(frame.value - 1) },
      { key: " ", label: { en: "Play or pause", zh: "播放或暂停" }, run: toggle },
      { key: "Home", label: MOVES.first, run: () => seek(0) },
      { key: "End", label: MOVES.last, run: () => seek(last()) },
    ].map((shortcut) => keys.add({ ...shortcut, when, order: 1 })),
    pause,
  );

withKeys(player, () => !modes.items.value.find(({ id }) => id === mode.value)?.mount);
keys.add({
  key: "Escape",
  label: { en: "Clear the selection", zh: "取消选择" },
  run() {
    selected.value = null;
  },
});
keys.add({ order: 99, key: "?", label: { en: "This list", zh: "显示本列表" }, run: showKeys });

/** Whether the key already means something where it was pressed. @param {KeyboardEvent} event */
function isTaken({ key, target, defaultPrevented, ctrlKey, metaKey, altKey }) {
  if (defaultPrevented || ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (document.querySelector(":popover-open") || target.closest("dialog:modal")) return true;
  if (focusedByPointer(target)) return false;
  if (target.matches("[type=range]")) return key.startsWith("Arrow") || key === "Home" || key === "End";
  return target.matches(`input:not([type=file]), select, textarea${key === " " ? ", button, summary, input" : ""}`);
}

addEventListener("keydown", (event) => {
  const shortcut = keys.items.value.find(({ key }) => key === event.key);
  if (!shortcut || isTaken(event)) return;
  event.preventDefault();
  // A clicked button would now show a focus ring, and some browsers would press it when Space is let go.
  if (focusedByPointer(event.target) && event.target instanceof HTMLElement) event.target.blur();
  shortcut.run();
});
