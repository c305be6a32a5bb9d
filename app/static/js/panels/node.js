// The side panel with all that is known of one node.

import { html, nothing } from "lit";
import { view } from "../lib/component.js";
import { shareBar } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { paletteOf } from "../model/colour.js";
import { impurityName } from "../model/describe.js";
import { count, number, percent } from "../model/format.js";
import { panels } from "../slots.js";
import { shown, subject } from "../state.js";
import { nodeSummary } from "../views/node-summary.js";

/** @param {Subtree} subtree @param {TreeNode} node @returns {[Words, string | undefined | false][]} */
function figures({ tree, open, leaves }, node) {
  const isSplit = Boolean(open[node.id]);
  return [
    [{ en: "Depth", zh: "深度" }, count(node.depth)],
    [{ en: "Share of all rows", zh: "占全部样本" }, percent(node.samples / tree.nodes[0].samples)],
    tree.task === "regression"
      ? [
          { en: "Sum of squared errors: SSE = rows × variance", zh: "误差平方和：SSE = 行数 × 方差" },
          number(node.error, 5),
        ]
      : [{ en: "Wrong rows as a leaf", zh: "作为叶结点的误分类数" }, count(node.error)],
    [{ en: `Fall in ${impurityName(tree)}`, zh: `${impurityName(tree)}下降` }, isSplit && number(node.gain ?? 0)],
    [{ en: "Leaves beneath it", zh: "下方的叶结点数" }, isSplit && count(leaves[node.id])],
    [{ en: "Cut at α", zh: "被剪去时的 α" }, isSplit && node.alpha !== undefined && number(node.alpha)],
  ];
}

panels.add({
  id: "node",
  place: "upper",
  order: 40,
  title: { en: "Node", zh: "结点" },
  mount: view(() => {
    const [subtree, node] = [shown.value, subject.value];
    if (!subtree || !node) return nothing;
    return html`${nodeSummary(subtree, node)}
      <div>${node.samples ? shareBar(paletteOf(subtree.tree).stripes(node)) : nothing}</div>
      <table class="table">
        ${figures(subtree, node).map(([name, value]) => (value ? html`<tr><th scope="row">${t(name)}</th><td class="number">${value}</td></tr>` : nothing))}
      </table>
      <p class="hint">${t({ en: "Click any node of the tree to see it here.", zh: "点击树中的任一结点，即可在此查看。" })}</p>`;
  }),
});
