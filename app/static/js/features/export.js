// The Export menu: the tree on screen as a picture, a handout, a program or text.
import { html } from "lit";
import { download, showError } from "../api.js";
import { view } from "../lib/component.js";
import { menu } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { leaves, number } from "../model/format.js";
import { headerActions, modes } from "../slots.js";
import { frame, mode, phase, sequence, shown, tree } from "../state.js";
import { dataName } from "./data/sources.js";
import { save, stemOf } from "./export/save.js";
import { shownRequest } from "./prune/shown.js";

const WRITING = { en: "Writing the file…", zh: "正在生成文件…" };

/** @typedef {{name: Words, about: Words, run: (title: string) => Promise<unknown>}} Entry */

/** @param {PostBody<"/api/exports">["format"]} format @param {string} extension @returns {Entry["run"]} */
const asText = (format, extension) => async (title) => {
  const file = await download("api/exports", { ...shownRequest.peek(), format }, WRITING);
  // A hyphen would keep Python from importing it.
  save(file, format === "python" ? "tree.py" : `${title}-${format === "rules" ? "rules" : "tree"}.${extension}`);
};

/** @type {Entry[][]} */
const GROUPS = [
  [
    {
      name: { en: "Pictures…", zh: "图片…" },
      about: { en: "The tree or a chart, as SVG or PNG", zh: "树或图表，SVG 或 PNG 格式" },
      run: async (title) => (await import("./export/gallery.js")).openGallery(title),
    },
    {
      name: { en: "Offline page", zh: "离线网页" },
      about: { en: "One HTML file that replays it, without the data", zh: "可回放生长与剪枝的 HTML 文件，不含数据" },
      run: async (title) => save(await (await import("./export/replay.js")).replayFile(title), `${title}-tree.html`),
    },
    {
      name: { en: "Worksheet…", zh: "练习题…" },
      about: { en: "Questions and worked solution, to print", zh: "题目与完整解答，可打印" },
      run: async (title) => (await import("./export/worksheet.js")).openWorksheet(title),
    },
  ],
  [
    {
      name: { en: "Rules", zh: "规则" },
      about: { en: "If … then …, one line a leaf", zh: "如果……则……，每个叶结点一行" },
      run: asText("rules", "txt"),
    },
    {
      name: { en: "Python", zh: "Python" },
      about: { en: "predict(row), with nothing to install", zh: "predict(row) 函数，无需安装任何库" },
      run: asText("python", "py"),
    },
    {
      name: { en: "SQL", zh: "SQL" },
      about: { en: "One SELECT", zh: "一条 SELECT 语句" },
      run: asText("sql", "sql"),
    },
    {
      name: { en: "Graphviz", zh: "Graphviz" },
      about: { en: "DOT, with every node", zh: "包含全部结点的 DOT 文件" },
      run: asText("dot", "dot"),
    },
    {
      name: { en: "JSON", zh: "JSON" },
      about: { en: "Nodes, counts and options", zh: "结点、计数与选项" },
      run: asText("json", "json"),
    },
  ],
];

/** @param {Entry} entry */
const item = ({ name, about, run }) =>
  html`<button class="menu-item" @click=${() => run(stemOf(dataName.peek())).catch(showError)}>
    <span>${t(name)}<small>${t(about)}</small></span>
  </button>`;

/** Says which tree the files will hold, since a look at Grow or Prune changes it. */
function which() {
  const held = leaves(shown.value?.leaves[0] ?? 1);
  const place = sequence.value?.kind === "alpha" ? ` · α = ${number(sequence.value.x[frame.value])}` : "";
  // A mode with a page of its own shows other trees, which only the pictures are of.
  const name = !modes.items.value.find(({ id }) => id === mode.value)?.mount
    ? { en: "The tree on screen: ", zh: "当前的树：" }
    : phase.value === "grow"
      ? { en: "The tree under Grow: ", zh: "“生长”页中的树：" }
      : { en: "The tree under Prune: ", zh: "“剪枝”页中的树：" };
  return html`<h3>${t(name)}${held}${place}</h3>`;
}

headerActions.add({
  order: 20,
  when: () => tree.value,
  mount: view(() =>
    menu(
      "export-menu",
      "download",
      { en: "Export", zh: "导出" },
      html`${which()}${GROUPS[0].map(item)}<hr />${GROUPS[1].map(item)}`,
    ),
  ),
});
