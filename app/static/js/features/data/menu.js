// The menu of tables: this browser's uploads, then the samples by group.
import { html, nothing } from "lit";
import { computed, signal } from "signals";
import { showError } from "../../api.js";
import { config } from "../../config.js";
import { view } from "../../lib/component.js";
import { iconButton } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { language, t } from "../../lib/text.js";
import { rows } from "../../model/format.js";
import { changeSpec, FIRST_SPEC, openSpec, spec } from "../../state.js";
import { specOf } from "./choices.js";
import { openPasteDialog } from "./receiving.js";
import { currentSamples, describe, openUpload, samples } from "./sources.js";
import { deleteUpload, ownUploads } from "./upload.js";

/** @typedef {import("./choices.js").Sample} Sample */
/** @typedef {import("./upload.js").OwnUpload} OwnUpload */

/** @type {Record<Sample["group"], Words>} */
const GROUPS = {
  course: { en: "From your course", zh: "课程数据" },
  real: { en: "Real data", zh: "真实数据" },
  generated: { en: "Generated shapes", zh: "生成的图形" },
  textbook: { en: "Worked examples", zh: "教材例题" },
};

const pointedAt = signal(/** @type {Sample | null} */ (null));
const explained = computed(() => pointedAt.value ?? currentSamples.value[0]);

/** @param {() => unknown} run */
const closing = (run) => () => {
  document.getElementById("data-menu")?.hidePopover();
  pointedAt.value = null;
  run();
};

/** @param {string} dataset */
const openUnknown = (dataset) => describe(dataset).then(openUpload, showError);

/** @param {Sample} sample */
function sampleItem(sample) {
  const point = () => {
    pointedAt.value = sample;
  };
  const opened = specOf(sample, language.value);
  const open = () => (sample.group === "course" ? openUnknown(opened.dataset) : openSpec(opened));
  return html`<button class="menu-item" aria-current=${sample === currentSamples.value[0]}
    @pointerenter=${point} @focus=${point} @click=${closing(open)}>${t(sample.title)}</button>`;
}

/** @param {Sample["group"]} name */
function group(name) {
  const members = samples.value.filter((sample) => sample.group === name);
  if (!members.length) return nothing;
  return html`<div role="group" aria-label=${t(GROUPS[name])}><h3 aria-hidden="true">${t(GROUPS[name])}</h3>${members.map(sampleItem)}</div>`;
}

/** @param {OwnUpload} upload */
function confirmDelete(upload) {
  async function remove() {
    close();
    await deleteUpload(upload);
    if (spec.peek().dataset === upload.id) openSpec(FIRST_SPEC);
    else if (spec.peek().test_dataset === upload.id) changeSpec({ test_dataset: undefined });
  }
  const warning = {
    en: `“${upload.name}” will be removed from the server, and links to it will stop working.`,
    zh: `“${upload.name}”将从服务器删除，指向它的链接也会失效。`,
  };
  const close = openDialog({
    title: { en: "Delete this upload?", zh: "删除这个文件？" },
    mount: view(
      () => html`<p>${t(warning)}</p>
        <div class="cluster">
          <button class="primary" @click=${() => remove().catch(showError)}>${t({ en: "Delete", zh: "删除" })}</button>
          <button @click=${() => close()}>${t({ en: "Keep", zh: "保留" })}</button>
        </div>`,
    ),
  });
}

/** @param {OwnUpload} upload */
function uploadItem(upload) {
  const when = new Date(upload.at).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
  const remove = { en: `Delete ${upload.name}`, zh: `删除 ${upload.name}` };
  return html`<div class="own-upload">
    <button class="menu-item" aria-current=${upload.id === spec.value.dataset} title=${upload.name}
      @click=${closing(() => openUnknown(upload.id))}>
      <span class="clip">${upload.name}<small class="clip">${rows(upload.rows)} · ${when}</small></span>
    </button>
    ${iconButton(
      "trash",
      remove,
      closing(() => confirmDelete(upload)),
    )}
  </div>`;
}

function own() {
  if (!config.uploads && !ownUploads.value.length) return nothing;
  const title = t({ en: "Your tables", zh: "你的数据" });
  const paste = html`<button class="menu-item" @click=${closing(openPasteDialog)}>${t({ en: "Paste cells…", zh: "粘贴单元格…" })}</button>`;
  const hint = {
    en: "Upload or drop a CSV file or a workbook. Only people who have its link can see it.",
    zh: "上传或拖入 CSV 文件、工作簿。只有拿到链接的人才能看到它。",
  };
  return html`<div role="group" aria-label=${title}>
    <h3 aria-hidden="true">${title}</h3>
    ${config.uploads ? paste : nothing}
    ${ownUploads.value.length ? html`<div class="own-uploads">${ownUploads.value.map(uploadItem)}</div>` : html`<p class="hint">${t(hint)}</p>`}
  </div>`;
}

/** What a sample is, and whose. @param {Sample | undefined} sample */
export const aboutSample = (sample) =>
  sample?.about
    ? html`<p><b>${t(sample.title)}</b> ${t(sample.about)}</p>
        ${sample.credit ? html`<p class="hint">${t(sample.credit)}</p>` : nothing}`
    : nothing;

export const dataMenu = view(
  () => html`<div class="data-groups">
      <div>${group("course")}${group("real")}${group("generated")}</div>
      <div>${group("textbook")}</div>
      <div>${own()}</div>
    </div>
    <div class="data-about">${aboutSample(explained.value)}</div>`,
);
