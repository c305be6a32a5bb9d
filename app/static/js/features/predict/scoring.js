// A second file: the tree's answers for all of its rows, and their error if it has the target.

import { html, nothing } from "lit";
import { computed, signal } from "signals";
import { download, post, showError } from "../../api.js";
import { config } from "../../config.js";
import { view } from "../../lib/component.js";
import { errorNote, shareBar, swatch } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { resource } from "../../lib/resource.js";
import { language, t } from "../../lib/text.js";
import { classColour, paletteOf } from "../../model/colour.js";
import { errorText, predictionText } from "../../model/describe.js";
import { count, rows } from "../../model/format.js";
import { fit, tree } from "../../state.js";
import { chooseFile, uploadFile } from "../data/upload.js";
import { save, stemOf } from "../export/save.js";
import { confusionTable, fitPlot } from "../prune/score-views.js";
import { shownRequest } from "../prune/shown.js";

/** @typedef {PostAnswer<"/api/scores">} Scores */

const SCORING = { en: "Scoring the file…", zh: "正在对文件进行预测…" };

/** It stays out of the URL, so that sharing the tree does not share this file. */
const uploaded = signal(/** @type {{id: string, name: string, table: string | undefined} | null} */ (null));
const file = computed(() => (uploaded.value?.table === fit.value?.spec.dataset ? uploaded.value : null));
const request = computed(() => file.value && shownRequest.value && { ...shownRequest.value, dataset: file.value.id });

const scores = resource(
  () => request.value && { body: request.value, language: language.value },
  async ({ body }, signal) => {
    const asked = { tree: tree.peek(), id: body.dataset };
    return { ...(await post("api/scores", body, { signal, progress: SCORING })), ...asked };
  },
  { delay: 40 },
);

/** @param {File | undefined} chosen */
async function take(chosen) {
  const sent = chosen && (await uploadFile(chosen));
  if (sent) uploaded.value = { id: sent.id, name: sent.name, table: fit.peek()?.spec.dataset };
}

const choose = () => chooseFile(take);

/** @param {DragEvent} event */
function drop(event) {
  event.preventDefault();
  take(event.dataTransfer?.files[0]);
}

function saveScored() {
  const name = `${stemOf(file.peek()?.name ?? "")}-${t({ en: "scored", zh: "预测结果" })}.csv`;
  download("api/scores/file", request.peek(), SCORING).then((csv) => save(csv, name), showError);
}

/** @param {Tree} tree @param {Scores} scores */
function spread(tree, { counts, mean, rows: total }) {
  const absent = html`<p class="hint">${t({
    en: `The file has no values of ${tree.target}, so the error cannot be measured.`,
    zh: `文件中没有 ${tree.target} 的值，无法计算误差。`,
  })}</p>`;
  if (!counts) {
    const average = predictionText(tree, mean ?? 0);
    return html`<p>${t({ en: `The mean prediction is ${average}.`, zh: `预测值的平均数为 ${average}。` })}</p>${absent}`;
  }
  const present = counts.flatMap((n, i) => (n ? [{ n, i, colour: classColour(i), share: n / total }] : []));
  return html`${shareBar(present)}
    <p class="cluster">${present.map(({ n, i, colour }) => html`<span>${swatch(colour)}${tree.classes[i]} <b>${count(n)}</b></span>`)}</p>
    ${absent}`;
}

/** @param {Tree} tree @param {NonNullable<Scores["score"]>} score */
function measured(tree, score) {
  const [error, n] = [errorText(tree, score.error), rows(score.rows)];
  const words = score.confusion
    ? { en: `wrong, of ${n}`, zh: `错误率，共 ${n}` }
    : { en: `mean squared error, on ${n}`, zh: `均方误差，共 ${n}` };
  return html`<p class="answer"><strong>${error}</strong><span class="muted">${t(words)}</span></p>
    ${score.confusion ? confusionTable(score) : fitPlot(score, undefined, paletteOf(tree).of)}`;
}

const invitation = () => html`<div class="drop-zone">
  <p>${t({
    en: "Drop a second file here, with the same columns. You get its rows back with the tree’s answers, and the error if it has the target.",
    zh: "把列名相同的另一个文件拖到这里，即可下载带预测结果的表格；若其中含有目标列，还会给出误差。",
  })}</p>
  <button @click=${choose}>${icon("upload")}${t({ en: "Choose a file", zh: "选择文件" })}</button>
</div>`;

/** @param {{id: string, name: string}} chosen */
function results({ id, name }) {
  const found = scores.latest.value?.id === id ? scores.latest.value : null;
  return html`<div class="row-chooser">
      <b class="clip" title=${name}>${name}</b>
      <button class="quiet small" @click=${choose}>${t({ en: "Another file", zh: "换一个文件" })}</button>
    </div>
    ${errorNote(scores.error.value)}
    ${
      found?.tree
        ? html`<button @click=${saveScored}>
              ${icon("download")}${t({ en: `Download ${rows(found.rows)} with their answers`, zh: `下载 ${rows(found.rows)}及其预测结果` })}
            </button>
            <div class="stack ${scores.loading.value ? "stale" : ""}">
              ${found.score ? measured(found.tree, found.score) : spread(found.tree, found)}
              ${found.notices.map(({ message }) => html`<p class="note hint">${message}</p>`)}
            </div>`
        : nothing
    }`;
}

export const scoring = view(() => {
  if (!config.uploads) {
    const words = { en: "Uploads are turned off on this server.", zh: "此服务器已关闭上传功能。" };
    return html`<p class="empty">${t(words)}</p>`;
  }
  return html`<div class="scoring stack" data-own-drop @dragover=${(/** @type {Event} */ event) => event.preventDefault()} @drop=${drop}>
    ${file.value ? results(file.value) : invitation()}
  </div>`;
});
