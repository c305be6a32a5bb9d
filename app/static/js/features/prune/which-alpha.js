// "Which α?": the cross-validation curve close up, the one-standard-error rule worked out, and the table behind both.

import { html, nothing } from "lit";
import { computed } from "signals";
import { host, sizeOf, view } from "../../lib/component.js";
import { t } from "../../lib/text.js";
import { errorName } from "../../model/describe.js";
import { count, figure, leaves } from "../../model/format.js";
import { player } from "../../player.js";
import { frame, tree } from "../../state.js";
import { pager } from "../../views/pager.js";
import { rulesOf } from "./rules.js";
import { foldCount, validation } from "./state.js";
import { validationChart } from "./validation-chart.js";

const PER_PAGE = 20;
const answer = computed(() => validation.value.value?.answer);

/** With the digits that adding up an error and its standard error takes. @param {Tree} tree @param {number} error */
const precisely = (tree, error) => (tree.task === "regression" ? figure(error) : `${(100 * error).toFixed(2)}%`);

/** @type {Component} */
function chart(element) {
  const size = sizeOf(element);
  const draw = computed(
    () =>
      tree.value &&
      answer.value &&
      size.value.width &&
      validationChart(tree.value, answer.value, size.value.width, player.seek),
  );
  return view(() => (draw.value && answer.value?.path[frame.value] ? draw.value(frame.value) : nothing))(element);
}

const table = view(() => {
  const [grown, path] = [tree.value, answer.value?.path];
  if (!grown || !path || !answer.value) return nothing;
  const { best, oneSe } = rulesOf(answer.value);
  const first = frame.value - (frame.value % PER_PAGE);
  const columns = [
    t({ en: "Leaves", zh: "叶结点数" }),
    t({ en: `CV ${errorName(grown).en}`, zh: errorName(grown).zh }),
    "SE",
  ];
  return html`<table class="table validated" aria-label=${t({ en: "Cross-validated subtrees", zh: "各子树的交叉验证结果" })}>
      <thead><tr><th scope="col">α</th>${columns.map((name) => html`<th scope="col" class="number">${name}</th>`)}</tr></thead>
      <tbody>${path.slice(first, first + PER_PAGE).map(({ alpha, leaves, error, se }, offset) => {
        const at = first + offset;
        return html`<tr class="clickable ${at === best || at === oneSe ? "best" : ""} ${at === frame.value ? "selected" : ""}" @click=${() => player.seek(at)}>
          <th scope="row"><button class="row-name">${figure(alpha)}</button></th>
          ${[count(leaves), precisely(grown, error), precisely(grown, se)].map((cell) => html`<td class="number">${cell}</td>`)}
        </tr>`;
      })}</tbody>
    </table>
    ${pager(first, PER_PAGE, path.length, player.seek)}`;
});

/** @returns {Words} */
function whyNotYet() {
  if (foldCount.value < 2) return { en: "Cross-validation needs at least 2 rows.", zh: "交叉验证至少需要 2 行。" };
  return validation.loading.value
    ? {
        en: `Growing ${foldCount.value} more trees, each without one fold…`,
        zh: `正在再建 ${foldCount.value} 棵树，每棵留下一折…`,
      }
    : {
        en: "On a table this large, cross-validation takes a while. Start it beside the timeline.",
        zh: "表格很大，交叉验证需要一些时间。请在时间轴旁启动它。",
      };
}

export const whichAlpha = view(() => {
  const [grown, found] = [tree.value, answer.value];
  if (!grown || !found) return html`<p class="empty">${validation.error.value ?? t(whyNotYet())}</p>`;
  const { best, oneSe, limit } = rulesOf(found);
  const [least, se, sum] = [found.path[best].error, found.path[best].se, limit].map((error) => precisely(grown, error));
  const [large, small] = [best, oneSe].map((at) => leaves(found.path[at].leaves));
  return html`<div class="validation-room" ${host(chart)}></div>
    <p>${t({
      en: `Over ${foldCount.value} folds the ${errorName(grown).en} is least, ${least}, with ${large}. Anything up to ${least} + ${se} ≈ ${sum} is within one standard error of that, and the smallest such tree has ${small}.`,
      zh: `${foldCount.value} 折交叉验证的${errorName(grown).zh}在 ${large}时最小，为 ${least}。不超过 ${least} + ${se} ≈ ${sum} 的都在一个标准误之内，其中最小的树有 ${small}。`,
    })}</p>
    <details><summary>${t({ en: "Every subtree", zh: "全部子树" })}</summary><div ${host(table)}></div></details>`;
});
