// The header's left side: which table, Upload, what to predict, and the way to the Data panel.
import { html, nothing } from "lit";
import { signal } from "signals";
import { config } from "../../config.js";
import { host, lazy, view } from "../../lib/component.js";
import { dropdown } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { changeSpec, spec, tree } from "../../state.js";
import { chooseTarget, targetOf } from "./choices.js";
import { dataName, description, openDataPanel, openFile } from "./sources.js";

const menuIsOpen = signal(false);
const menuContent = lazy(() => import("./menu.js").then(({ dataMenu }) => dataMenu));

const tableMenu = () =>
  html`<button class="data-name" popovertarget="data-menu" title=${t({ en: "Samples and your uploads", zh: "示例数据和你上传的文件" })}>
      <span class="clip">${dataName.value}</span>${icon("down")}
    </button>
    <div id="data-menu" class="menu data-menu" popover
      @beforetoggle=${(/** @type {ToggleEvent} */ { newState }) => {
        menuIsOpen.value = newState === "open";
      }}>${menuIsOpen.value ? html`<div ${host(menuContent)}></div>` : nothing}</div>`;

/** @param {Event} event */
function chosen({ target }) {
  const input = /** @type {HTMLInputElement} */ (target);
  const file = input.files?.[0];
  // Emptied, so that choosing the same file again after mending it is a change too.
  input.value = "";
  if (file) openFile(file);
}

const uploadButton = () =>
  html`<label class="button tool upload" title=${t({ en: "Choose a CSV file or a workbook. You can also drop one, or paste cells.", zh: "选择 CSV 文件或工作簿，也可以直接拖入文件或粘贴单元格。" })}>
    ${icon("upload")}<span>${t({ en: "Upload", zh: "上传" })}</span>
    <input type="file" aria-label=${t({ en: "Upload", zh: "上传" })} @change=${chosen} />
  </label>`;

/** @param {Spec} of @param {import("./upload.js").Description} table @param {(changes: Partial<Spec>) => void} change */
export const targetPicker = (of, table, change) =>
  dropdown(
    { en: "Target", zh: "目标列" },
    table.columns.map(({ name, kind }) => ({ value: name, label: name, disabled: kind === "date" })),
    targetOf(of, table),
    (name) => change(chooseTarget(of, table, name)),
  );

function target() {
  const table = description.latest.value;
  if (!table) return nothing;
  return html`<span class="data-target" ?inert=${table.id !== spec.value.dataset}>
    <span class="muted" aria-hidden="true">${t({ en: "predict", zh: "预测" })}</span>${targetPicker(spec.value, table, changeSpec)}
  </span>`;
}

function dataButton() {
  const notices = tree.value?.notices.length;
  const label = t({ en: "Data", zh: "数据" });
  return html`<button class="quiet tool" aria-label=${label} title=${label} @click=${() => openDataPanel()}>
    ${icon("table")}<span>${label}</span>${notices ? html`<b class="badge strong notice-count" data-count=${notices}></b>` : nothing}
  </button>`;
}

export const dataControls = view(() => [
  tableMenu(),
  config.uploads ? uploadButton() : nothing,
  target(),
  dataButton(),
]);
