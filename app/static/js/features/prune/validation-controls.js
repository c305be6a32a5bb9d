// Choosing the rows that a tree is tested on.
import { html, nothing } from "lit";
import { config } from "../../config.js";
import { view } from "../../lib/component.js";
import { dropdown } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { percent, rows } from "../../model/format.js";
import { changeSpec, phase, spec, tree } from "../../state.js";
import { chooseFile, ownUploads, uploadFile } from "../data/upload.js";
import { checkField, numberField } from "./fields.js";
import { folds, showsHeldOut } from "./state.js";

const SHARES = [0.1, 0.2, 0.25, 0.3, 0.4, 0.5];
const MOST_FOLDS = 1000;
const HELD_OUT = { en: "Held-out rows", zh: "留出集" };

/** @param {number | string} source a share of the rows, or a second file's id */
export const holdOut = (source) =>
  changeSpec({
    test_fraction: (typeof source === "number" && source) || undefined,
    test_dataset: typeof source === "string" ? source : undefined,
  });

const chooseSecondFile = () =>
  chooseFile(async (file) => {
    const table = await uploadFile(file);
    if (table) holdOut(table.id);
  });

export const secondFileButton = () =>
  config.uploads
    ? html`<button @click=${chooseSecondFile}>${t({ en: "Use a second file…", zh: "使用第二个文件…" })}</button>`
    : nothing;

function heldOutControls() {
  const { test_fraction: share = 0, test_dataset: file } = spec.value;
  const fileName = ownUploads.value.find(({ id }) => id === file)?.name ?? t({ en: "A second file", zh: "第二个文件" });
  /** @type {{value: number | string, label: string}[]} */
  const choices = [
    ...[...new Set([0, ...SHARES, share])].sort().map((value) => ({
      value,
      label: t(
        value ? { en: `${percent(value)} of the rows`, zh: `${percent(value)} 的行` } : { en: "None", zh: "无" },
      ),
    })),
    ...(file ? [{ value: file, label: fileName }] : []),
  ];
  const held = tree.value?.test_rows;
  const about = held
    ? { en: `${rows(held)}, kept from the tree.`, zh: `${rows(held)}，不参与建树。` }
    : { en: "Kept from the tree, to test it on.", zh: "不参与建树，用来测试。" };
  const show = (/** @type {boolean} */ value) => {
    showsHeldOut.value = value;
  };
  return html`<label class="option"><span>${t(HELD_OUT)}<small>${t(about)}</small></span>
      ${dropdown(HELD_OUT, choices, file ?? share, holdOut)}</label>
    <div class="cluster spread">
      ${held ? checkField(t({ en: "Count them in the nodes", zh: "在结点上显示计数" }), showsHeldOut.value, show) : html`<span></span>`}
      ${secondFileButton()}
    </div>`;
}

function foldControls() {
  const set = (/** @type {number | undefined} */ value) => {
    folds.value = value ?? 10;
  };
  return html`<hr />
    ${numberField(t({ en: "Cross-validation folds", zh: "交叉验证的折数" }), folds.value, set, { min: 2, max: MOST_FOLDS, step: 1 })}
    <p class="hint">${t({
      en: "A tree is grown without each fold in turn, and tested on it. The band is one standard error either way.",
      zh: "每次留下一折，用其余各折建树，再在这一折上测试。色带为上下各一个标准误。",
    })}</p>`;
}

export const heldOutSection = view(
  () => html`<section><h3>${t({ en: "Testing", zh: "测试" })}</h3>${heldOutControls()}</section>`,
);

export const validationMenu = view(
  () => html`<button class="quiet" popovertarget="validation-menu">${t({ en: "Test", zh: "测试" })}${icon("down")}</button>
    <div id="validation-menu" class="menu validation-menu" popover>
      ${heldOutControls()}${phase.value === "prune" ? foldControls() : nothing}
    </div>`,
);
