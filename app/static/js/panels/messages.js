import { html, nothing } from "lit";
import { view } from "../lib/component.js";
import { iconButton } from "../lib/controls.js";
import { icon } from "../lib/icons.js";
import { announcement, dismiss, jobs, toasts } from "../lib/messages.js";
import { t } from "../lib/text.js";

export const messages = view(
  () => html`<p class="sr-only" aria-live="polite">${announcement.value}</p>
    ${jobs.value.map(
      ({ label, message, share, cancel }) => html`<div class="toast" role="status">
        <span>${message.value ?? t(label)}</span>
        <progress aria-label=${t(label)} value=${share.value ?? nothing}></progress>
        ${cancel && html`<button class="quiet" @click=${cancel}>${t({ en: "Cancel", zh: "取消" })}</button>`}
      </div>`,
    )}
    ${toasts.value.map(
      (toast) => html`<div class="toast ${toast.kind}" role=${toast.kind === "error" ? "alert" : "status"}>
        ${icon(toast.kind === "error" ? "warning" : "info")}<span>${toast.text}</span>
        ${iconButton("close", { en: "Dismiss", zh: "关闭提示" }, () => dismiss(toast))}
      </div>`,
    )}`,
);
