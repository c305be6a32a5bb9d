// Files dropped on the page, and cells pasted from a spreadsheet.
import { html } from "lit";
import { signal } from "signals";
import { view } from "../../lib/component.js";
import { openDialog } from "../../lib/dialog.js";
import { t } from "../../lib/text.js";
import { openFile } from "./sources.js";

/** @param {string} text */
const openCells = (text) => openFile(new File([text], t({ en: "Pasted cells", zh: "粘贴的单元格" })));

/** Two lines with a separator: anything less was pasted by accident. @param {string} text */
const looksLikeTable = (text) => /[\t,;|].*[\r\n]+.*[\t,;|]/.test(text.slice(0, 100_000));

/** @param {Event} event @param {string} selector */
const isWithin = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

export function acceptDropsAndPastes() {
  /** @param {DragEvent} event */
  const isOurs = (event) => event.dataTransfer?.types.includes("Files") && !isWithin(event, "[data-own-drop]");
  /** @param {boolean | undefined} shown */
  function showHint(shown) {
    if (shown)
      document.body.dataset.drop = t({
        en: "Drop a CSV file or an Excel workbook",
        zh: "松开即可上传 CSV 文件或 Excel 工作簿",
      });
    else delete document.body.dataset.drop;
  }
  addEventListener("dragover", (event) => {
    showHint(isOurs(event));
    if (isOurs(event)) event.preventDefault();
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || showHint(false));
  addEventListener("drop", (event) => {
    showHint(false);
    const file = event.dataTransfer?.files[0];
    if (!file || !isOurs(event)) return;
    event.preventDefault();
    openFile(file);
  });
  addEventListener("paste", (event) => {
    if (isWithin(event, "textarea, input:not([type=file], [type=range], [type=checkbox])")) return;
    // Excel also puts a picture of the cells on the clipboard, so the text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    if (looksLikeTable(text)) openCells(text);
    else if (file && !file.type.startsWith("image/")) openFile(file);
  });
}

/** For a phone, which has no keys to paste with, and for typing a small table in. */
export function openPasteDialog() {
  const text = signal("");
  const label = { en: "Cells, with the column names first", zh: "单元格（第一行为列名）" };
  function use() {
    close();
    openCells(text.value);
  }
  const close = openDialog({
    title: { en: "Paste cells", zh: "粘贴单元格" },
    mount: view(
      () => html`<label class="field">${t(label)}
          <textarea class="pasted-cells" rows="10" wrap="off" spellcheck="false" autofocus
            @input=${(/** @type {any} */ event) => {
              text.value = event.target.value;
            }}></textarea>
        </label>
        <div><button class="primary" ?disabled=${!text.value.trim()} @click=${use}>${t({ en: "Use these cells", zh: "使用这些数据" })}</button></div>`,
    ),
  });
}
