// A link to hand to a class: as a QR code, as text to copy, and with a warning if it will not work for them.
import { html, nothing } from "lit";
import { encode } from "qr";
import { signal } from "signals";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { isLocalOnly } from "./address.js";

/** The most that a QR code holds. */
const MOST_QR_BYTES = 2953;
/** Scanners need this many blank squares around a code. */
const QUIET_ZONE = 4;
const COPIED_LASTS = 2500;

const copying = signal(/** @type {"done" | "refused" | null} */ (null));

/** @param {string} link */
function qrCode(link) {
  if (link.length > MOST_QR_BYTES) {
    return html`<p class="note">${t({
      en: "This link is too long for a QR code. Copy it instead, or choose Present in the Teach menu.",
      zh: "此链接太长，无法生成二维码。请复制链接，或在“教学”菜单中选择“演示”。",
    })}</p>`;
  }
  const { size, data } = encode(link, { border: QUIET_ZONE, boostEcc: true });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${t({ en: "QR code", zh: "二维码" })}>
    <path d=${squares} />
  </svg>`;
}

/** Plain http has no clipboard API, but it has the older command. @param {HTMLInputElement} box */
async function copy(box) {
  const byCommand = () => {
    box.select();
    return document.execCommand("copy");
  };
  const done = await (navigator.clipboard?.writeText(box.value).then(() => true, byCommand) ?? byCommand());
  copying.value = done ? "done" : "refused";
  setTimeout(() => {
    copying.value = null;
  }, COPIED_LASTS);
}

/** @param {string} link */
function localWarning(link) {
  const { port } = new URL(link);
  const [address, flag] = [`http://192.168.1.20:${port || 80}`, port && port !== "8000" ? ` --port ${port}` : ""];
  return html`<div class="note stack local-only">
    <p><b>${icon("warning")}${t({ en: "Only this computer can open this link.", zh: "此链接只能在这台电脑上打开。" })}</b></p>
    <p>${t({
      en: "To let others in, start cartlens like this, with this computer’s network address in place of 192.168.1.20:",
      zh: "要让其他人也能访问，请用下面的命令启动 cartlens，并把 192.168.1.20 换成这台电脑的局域网地址：",
    })}</p>
    <code>cartlens --host 0.0.0.0${flag} --public-url ${address}</code>
    <p>${t({ en: "With Docker:", zh: "使用 Docker 时：" })}</p>
    <code>CARTLENS_PUBLIC_URL=${address} docker compose up</code>
  </div>`;
}

/** @param {string} link */
export function linkCard(link) {
  const boxOf = (/** @type {Event} */ { currentTarget }) =>
    /** @type {HTMLInputElement} */ (/** @type {Element} */ (currentTarget).parentElement?.querySelector("input"));
  const outcome = {
    done: { en: "Copied.", zh: "已复制。" },
    refused: { en: "The link is selected: copy it with Ctrl+C.", zh: "链接已选中，请按 Ctrl+C 复制。" },
  };
  return html`${qrCode(link)}
    <div class="link-row">
      <input readonly aria-label=${t({ en: "Link", zh: "链接" })} .value=${link} @focus=${(/** @type {Event} */ event) => boxOf(event).select()} />
      <button class="primary" @click=${(/** @type {Event} */ event) => copy(boxOf(event))}>
        ${copying.value === "done" ? icon("check") : nothing}${t({ en: "Copy", zh: "复制" })}
      </button>
    </div>
    <p role="status" class=${copying.value === "refused" ? "hint" : "sr-only"}>${copying.value && t(outcome[copying.value])}</p>
    ${isLocalOnly(link) ? localWarning(link) : nothing}`;
}
