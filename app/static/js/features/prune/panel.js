// "Why this cut?": the method, its working for one node, and the table of all nodes.

import { html, keyed, nothing } from "lit";
import { host, lazy, view } from "../../lib/component.js";
import { dropdown, errorNote } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { t } from "../../lib/text.js";
import { player } from "../../player.js";
import { frame, selected, tree } from "../../state.js";
import { pager } from "../../views/pager.js";
import { verdictOn } from "./decorations.js";
import { linkFormula, linkTable, linkVerdict } from "./link-views.js";
import { alphaFields, costSwitch, methodSettings } from "./method-settings.js";
import { METHODS } from "./methods.js";
import { shownRequest } from "./shown.js";
import { chooseMethod, LINKS_PER_PAGE, lacksPruningRows, linkPage, links, method, played, verdicts } from "./state.js";
import { holdOut, secondFileButton } from "./validation-controls.js";
import { verdictCard, verdictTable } from "./verdict-views.js";

const SIDE_BY_SIDE = { en: "Side by side", zh: "方法对比" };
const VERDICTS_PER_PAGE = 30;

const openSideBySide = () => {
  const close = openDialog({
    title: { en: "Pruning methods side by side", zh: "各剪枝方法对比" },
    mount: lazy(() => import("./side-by-side.js").then(({ sideBySide }) => sideBySide(() => close()))),
  });
};

/** @param {string | null} error */
const waiting = (error) =>
  error ? errorNote(error) : html`<p class="empty">${t({ en: "Working…", zh: "正在计算…" })}</p>`;

const linkWorking = view(() => {
  const answer = links.recent.value?.answer;
  if (!answer) return waiting(links.error.value);
  if (tree.value?.nodes.length === 1)
    return html`<p class="empty">${t({ en: "Nothing to prune.", zh: "无枝可剪。" })}</p>`;
  if (!answer.subject) {
    return html`<p class="empty">${t({
      en: "Only the root is left. Step back to see the links that were cut.",
      zh: "只剩下根结点。向后退，可以看到被剪去的连接。",
    })}</p>`;
  }
  const choose = (/** @type {number} */ node) => {
    selected.value = node;
  };
  const turn = (/** @type {number} */ offset) => {
    linkPage.value = { of: shownRequest.peek(), offset };
  };
  return html`<div class="stack ${links.value.value ? "" : "stale"}">
    ${linkFormula(answer)}
    <p>${linkVerdict(answer, answer.subject, method.value === "one_at_a_time")}</p>
    <div class="scroll-x">${linkTable(answer, { chosen: answer.subject.node, choose })}</div>
    ${pager(answer.offset, LINKS_PER_PAGE, answer.count, turn)}
  </div>`;
});

const askForRows = () =>
  html`<div class="empty stack">
    <p>${t({
      en: "Reduced-error pruning judges each node on rows that the tree was not grown on.",
      zh: "降低错误剪枝要用未参与建树的样本来判定每个结点。",
    })}</p>
    <button class="primary" @click=${() => holdOut(0.3)}>${t({ en: "Hold out 30% of the rows", zh: "留出 30% 的行" })}</button>
    ${secondFileButton()}
  </div>`;

const verdictWorking = view(() => {
  const [answer, about] = [played.value?.answer, METHODS[method.value].about];
  if (lacksPruningRows.value) return askForRows();
  if (!answer || verdicts.error.value) return waiting(verdicts.error.value);
  const chosen = selected.value === null ? frame.value - 1 : (verdictOn(selected.value) ?? -1);
  const first = Math.max(0, chosen - (chosen % VERDICTS_PER_PAGE));
  const choose = (/** @type {number} */ index) => player.seek(index + 1);
  const table = verdictTable(answer, { first, end: first + VERDICTS_PER_PAGE, reached: frame.value, chosen, choose });
  const unexamined = { en: "This method does not examine the selected node.", zh: "此方法不判定所选的结点。" };
  return html`<div class="stack ${verdicts.loading.value ? "stale" : ""}">
    ${chosen >= 0 ? verdictCard(answer, chosen, tree.value?.task === "regression") : html`<p>${t(selected.value === null && about ? about : unexamined)}</p>`}
    ${answer.node.length ? html`<div class="scroll-x">${table}</div>` : nothing}
    ${pager(first, VERDICTS_PER_PAGE, answer.node.length, choose)}
  </div>`;
});

const alphaRow = view(() => (tree.value ? alphaFields(tree.value) : nothing));

export const cutPanel = view(() => {
  const [grown, current] = [tree.value, method.value];
  if (!grown) return nothing;
  const choices = Object.entries(METHODS).map(([value, { name, classesOnly }]) => {
    const disabled = classesOnly && grown.task === "regression";
    const title = disabled ? t({ en: "This method needs classes.", zh: "此方法只适用于分类。" }) : "";
    return { value: /** @type {typeof current} */ (value), label: t(name), disabled, title };
  });
  const byLinks = current === "alpha" || current === "one_at_a_time";
  return html`<div class="method-row">
      ${dropdown({ en: "Pruning method", zh: "剪枝方法" }, choices, current, (next) => chooseMethod(next))}
      <button class="quiet" @click=${openSideBySide}>${t(SIDE_BY_SIDE)}</button>
    </div>
    <div class="method-settings">
      ${byLinks ? costSwitch(grown) : keyed(current, methodSettings(grown, current))}
      ${current === "alpha" ? html`<div ${host(alphaRow)}></div>` : nothing}
    </div>
    ${keyed(byLinks, html`<div class="part" ${host(byLinks ? linkWorking : verdictWorking)}></div>`)}`;
});
