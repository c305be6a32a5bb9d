// The controls for how a file is read. Each starts on the guess, and says what that was.
import { html, liveValue, nothing } from "lit";
import { dropdown } from "../../lib/controls.js";
import { t } from "../../lib/text.js";

/** @typedef {import("./choices.js").Reading} Reading */
/** @typedef {[value: string | number, label: string][]} Options */

/** @returns {Options} */
const encodings = () => [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["gb18030", t({ en: "GBK, Simplified Chinese", zh: "GBK 简体中文" })],
  ["big5", t({ en: "Big5, Traditional Chinese", zh: "Big5 繁体中文" })],
  ["cp932", t({ en: "Shift-JIS, Japanese", zh: "Shift-JIS 日文" })],
  ["cp949", t({ en: "CP949, Korean", zh: "CP949 韩文" })],
  ["cp1252", t({ en: "Windows-1252, Western", zh: "Windows-1252 西欧" })],
  ["cp1251", t({ en: "Windows-1251, Cyrillic", zh: "Windows-1251 西里尔文" })],
];

/** @returns {Options} */
const separators = () => [
  [",", t({ en: "Comma", zh: "逗号" })],
  [";", t({ en: "Semicolon", zh: "分号" })],
  ["\t", t({ en: "Tab", zh: "制表符" })],
  ["|", t({ en: "Vertical bar", zh: "竖线" })],
  [" ", t({ en: "Spaces", zh: "空格" })],
  [":", t({ en: "Colon", zh: "冒号" })],
  ["，", t({ en: "Full-width comma", zh: "全角逗号" })],
];

/** @returns {Options} */
const decimalMarks = () => [
  [".", "1,234.5"],
  [",", "1.234,5"],
];

/** @returns {Options} */
const dateOrders = () => [
  ["dmy", t({ en: "Day first", zh: "日/月/年" })],
  ["mdy", t({ en: "Month first", zh: "月/日/年" })],
  ["ymd", t({ en: "Year first", zh: "年/月/日" })],
];

/** @param {{line: number, cells: string[]}[]} top @returns {Options} */
const headerRows = (top) => [
  [0, t({ en: "No header", zh: "没有表头" })],
  ...top
    .filter(({ cells }) => cells.some(Boolean))
    .map(({ line, cells }) => {
      const start = cells.filter(Boolean).join(", ").slice(0, 40);
      return /** @type {Options[number]} */ ([
        line,
        t({ en: `Line ${line}: ${start}`, zh: `第 ${line} 行：${start}` }),
      ]);
    }),
];

/**
 * @param {Partial<Reading>} given
 * @param {import("./upload.js").Description} table
 * @param {{line: number, cells: string[]}[]} top the first lines of the file
 * @param {(changes: Partial<Reading>) => void} change
 */
export function readingForm(given, table, top, change) {
  /** @param {"sheet" | "encoding" | "separator" | "header_row" | "decimal" | "date_order"} name @param {Words} label @param {Options} options */
  function choice(name, label, options) {
    const [chosen, found] = [given[name] ?? undefined, table.reading[name]];
    const guess = chosen === undefined && (options.find(([value]) => value === found)?.[1] ?? found);
    const automatic = guess ? { en: `${guess} (auto)`, zh: `${guess}（自动）` } : { en: "Automatic", zh: "自动" };
    const choices = [{ value: undefined, label: t(automatic) }, ...options.map(([value, label]) => ({ value, label }))];
    return html`<div class="field"><span class="hint" aria-hidden="true">${t(label)}</span>
      ${dropdown(label, choices, chosen, (value) => change({ [name]: value }))}</div>`;
  }
  /** @param {any} event */
  function changeMissing({ target }) {
    const spellings = /** @type {string} */ (target.value).split(/[,，]/).map((text) => text.trim());
    change({ missing: spellings.some(Boolean) ? spellings.filter(Boolean) : undefined });
  }
  const ofText = () => [
    choice("encoding", { en: "Encoding", zh: "编码" }, encodings()),
    choice("separator", { en: "Separator", zh: "分隔符" }, separators()),
  ];
  const sheets = /** @type {Options} */ (table.sheets.map((name) => [name, name]));
  const hasDateOrder = table.reading.date_order || given.date_order;
  return html`<div class="reading-form">
    ${sheets.length ? choice("sheet", { en: "Sheet", zh: "工作表" }, sheets) : ofText()}
    ${choice("header_row", { en: "Header row", zh: "表头行" }, headerRows(top))}
    ${sheets.length ? nothing : choice("decimal", { en: "Numbers", zh: "数字格式" }, decimalMarks())}
    ${hasDateOrder ? choice("date_order", { en: "Date order", zh: "日期顺序" }, dateOrders()) : nothing}
    <label class="field"><span class="hint">${t({ en: "Also read as missing", zh: "其他缺失值写法" })}</span>
      <input type="text" placeholder="NA, -999" .value=${given.missing?.join(", ") ?? ""} @change=${changeMissing} />
    </label>
    <label class="reading-case">
      <input type="checkbox" .checked=${liveValue(given.exact_labels === true)}
        @change=${(/** @type {any} */ event) => change({ exact_labels: event.target.checked || undefined })} />
      ${t({ en: "Letter case matters", zh: "区分大小写" })}
    </label>
  </div>`;
}
