// What the side shows until the visitor does anything: three lines on how to start, and no arithmetic yet.
import { html } from "lit";
import { config } from "../config.js";
import { view } from "../lib/component.js";
import { t } from "../lib/text.js";
import { pageState } from "../lib/url.js";
import { panels } from "../slots.js";

const STEPS = [
  {
    name: { en: "Grow", zh: "生长" },
    words: {
      en: "Split the rows one question at a time, and see why that question won.",
      zh: "每次用一个问题划分样本，并查看它为何胜出。",
    },
  },
  {
    name: { en: "Prune", zh: "剪枝" },
    words: { en: "Slide α, and watch the weakest branches fall.", zh: "滑动 α，看最弱的分支逐个被剪去。" },
  },
  {
    name: { en: "Your own data", zh: "你自己的数据" },
    words: { en: "Drop a CSV or Excel file anywhere on this page.", zh: "把 CSV 或 Excel 文件拖到页面的任意位置。" },
    needsUploads: true,
  },
];

panels.add({
  id: "welcome",
  place: "upper",
  order: 0,
  title: { en: "Start here", zh: "从这里开始" },
  when: () => Object.keys(pageState.value).length === 0,
  mount: view(
    () => html`<div class="welcome">
      <h2>${t({ en: "See how a decision tree learns.", zh: "看一棵决策树如何学习。" })}</h2>
      <p>
        ${t({
          en: "Each dot is a penguin, coloured by its species. The tree must tell them apart from their measurements.",
          zh: "每个圆点是一只企鹅，颜色表示它的种类。决策树要根据测量值把它们区分开。",
        })}
      </p>
      <ol>
        ${STEPS.filter(({ needsUploads }) => config.uploads || !needsUploads).map(({ name, words }) => html`<li><b>${t(name)}</b>${t(words)}</li>`)}
      </ol>
    </div>`,
  ),
});
