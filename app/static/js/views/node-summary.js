// All that is known of one node, with nothing shortened: for its tooltip, its panel and screen readers.
import { html, nothing } from "lit";
import { swatch } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { classColour } from "../model/colour.js";
import { conditionOf, impurityName, predictsText, questionText } from "../model/describe.js";
import { count, number, percent, rows } from "../model/format.js";

/** @param {Tree} tree @param {TreeNode} node */
const facts = (tree, node) => `${rows(node.samples)} · ${impurityName(tree)} ${number(node.impurity)}`;

/** @param {Subtree} subtree @param {TreeNode} node */
export function spokenSummary({ tree, open }, node) {
  const question = open[node.id] && node.split ? questionText(tree, node.split) : t({ en: "Leaf", zh: "叶结点" });
  return [conditionOf(tree, node.id), facts(tree, node), predictsText(tree, node), question].join("; ");
}

/** @param {Subtree} subtree @param {TreeNode} node @param {number} [mostClasses] the largest, where space is short */
export function nodeSummary({ tree, open }, node, mostClasses = Number.POSITIVE_INFINITY) {
  const present = (node.counts ?? []).map((n, index) => ({ n, index })).filter(({ n }) => n > 0);
  const listed = present.length > mostClasses ? present.sort((a, b) => b.n - a.n).slice(0, mostClasses) : present;
  const split = open[node.id] && node.split;
  return html`<div class="node-summary">
    <p class="muted">${conditionOf(tree, node.id)}</p>
    <p><b>${split ? questionText(tree, split) : predictsText(tree, node)}</b></p>
    <p>${facts(tree, node)}${split ? ` · ${predictsText(tree, node)}` : nothing}</p>
    <div class="class-counts">
      ${listed.map(
        ({ n, index }) => html`<span>${swatch(classColour(index))}${tree.classes[index]}</span>
          <span>${count(n)}</span><span class="muted">${percent(n / node.samples)}</span>`,
      )}
    </div>
  </div>`;
}
