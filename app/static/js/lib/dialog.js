import { html } from "lit";
import { host, view } from "./component.js";
import { iconButton } from "./controls.js";
import { t } from "./text.js";

/**
 * Opens a dialog. A "drawer" leaves the tree visible and usable; "modal" and "wide" do not.
 * @param {{title: Words, mount: Component, kind?: "modal" | "wide" | "drawer", onClose?: () => void}} content
 * @returns {() => void} closes it
 */
export function openDialog({ title, mount, kind = "modal", onClose }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const close = () => dialog.close();
  dialog.className = kind;
  const dispose = view(() => {
    dialog.ariaLabel = t(title);
    return html`<div class="dialog-head"><h2>${t(title)}</h2>${iconButton("close", { en: "Close", zh: "关闭" }, close)}</div>
      <div class="dialog-body" tabindex="0" ${host(mount)}></div>`;
  })(dialog);
  dialog.addEventListener("close", () => {
    dispose();
    dialog.remove();
    onClose?.();
  });
  if (kind === "drawer") {
    for (const other of document.querySelectorAll("dialog.drawer")) /** @type {HTMLDialogElement} */ (other).close();
    dialog.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    dialog.show();
  } else {
    dialog.addEventListener("pointerdown", ({ target }) => target === dialog && close());
    dialog.showModal();
  }
  return close;
}
