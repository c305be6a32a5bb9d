// A worksheet to print: the questions, and from a new page on their solution.
import { html, nothing } from "lit";
import { signal } from "signals";
import { view } from "../../lib/component.js";
import { segmented } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { startJob, toast } from "../../lib/messages.js";
import { t } from "../../lib/text.js";
import { fit } from "../../state.js";
import { questions } from "./questions.js";
import { solution } from "./solution.js";
import { isSmall, MOST, workedOut } from "./worked.js";

const SOLUTION = { en: "Solution", zh: "解答" };
const PARTS = {
  both: { en: "Both", zh: "全部" },
  questions: { en: "Questions", zh: "题目" },
  solution: SOLUTION,
};
const TOO_LARGE = {
  en: `A worksheet has room for ${MOST.rows} rows, ${MOST.features} features and ${MOST.splits} splits. Choose a smaller table, leave out features under Data, or limit the depth under Options.`,
  zh: `练习题最多容纳 ${MOST.rows} 行、${MOST.features} 个特征和 ${MOST.splits} 次划分。请换用较小的表格，在“数据”中减少特征，或在“选项”中限制深度。`,
};

/** Paper is light, and is not read from the back of a room. @param {AbortSignal} signal ends it */
function printPlainly(signal) {
  const { dataset } = document.documentElement;
  const { theme, projector } = dataset;
  addEventListener("beforeprint", () => Object.assign(dataset, { theme: "light", projector: "off" }), { signal });
  addEventListener("afterprint", () => Object.assign(dataset, { theme, projector }), { signal });
}

/** @param {string} title of the data */
export async function openWorksheet(title) {
  const fitted = /** @type {Fit} */ (fit.peek());
  if (!isSmall(fitted.tree)) return toast(t(TOO_LARGE), "notice");
  const job = startJob({ en: "Working it out…", zh: "正在生成解答…" });
  const worked = await workedOut(fitted).finally(job.end);

  const part = signal("both");
  const choices = () => Object.entries(PARTS).map(([value, label]) => ({ value, label: t(label) }));
  const choose = (/** @type {string} */ value) => {
    part.value = value;
  };
  const content = () => html`<div class="cluster sheet-tools">
      ${segmented({ en: "What to print", zh: "打印内容" }, choices(), part.value, choose)}
      <button class="primary" @click=${() => print()}>${t({ en: "Print or save as PDF", zh: "打印或另存为 PDF" })}</button>
    </div>
    ${
      part.value === "solution"
        ? nothing
        : html`<article class="sheet">
          <header><h2>${title}</h2><span class="name-line">${t({ en: "Name", zh: "姓名" })}</span></header>
          ${questions(worked, fitted.spec)}
        </article>`
    }
    ${
      part.value === "questions"
        ? nothing
        : html`<article class="sheet"><header><h2>${title} · ${t(SOLUTION)}</h2></header>${solution(worked)}</article>`
    }`;
  const open = new AbortController();
  printPlainly(open.signal);
  openDialog({
    title: { en: "Worksheet", zh: "练习题" },
    kind: "wide",
    mount: view(content),
    onClose: () => open.abort(),
  });
}
