// Groups of rows, in colour and in counts.
import { html, nothing } from "lit";
import { shareBar, swatch } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { classColour, paletteOf } from "../../model/colour.js";
import { branchText, predictionText } from "../../model/describe.js";
import { countList, decimal, rows } from "../../model/format.js";
import { measureName, weightText } from "./figures.js";

/** @import {Group, Working} from "./figures.js" */

const MOST_CLASSES_NAMED = 12;
const MOST_BRANCHES = 60;

/** @param {Tree} tree @param {Group} group */
export function stripesOf(tree, { samples, counts, mean }) {
  if (!counts) return mean === null ? [] : [{ colour: paletteOf(tree).of(mean), share: 1 }];
  return counts.flatMap((n, index) => (n > 0 ? [{ colour: classColour(index), share: n / samples }] : []));
}

/** @param {Tree} tree @param {number} mean */
const meanText = (tree, mean) =>
  t({ en: `mean ${predictionText(tree, mean)}`, zh: `均值 ${predictionText(tree, mean)}` });

/** "[4, 11]", or the mean. @param {Tree} tree @param {Group} group */
export function countsText(tree, { samples, counts, mean }) {
  if (counts) return counts.length > 4 ? rows(samples) : countList(counts.map(weightText));
  return mean === null ? rows(0) : `${rows(samples)}, ${meanText(tree, mean)}`;
}

/** Each class that is there, by name. @param {Tree} tree @param {Group} group */
export function namedCounts(tree, group) {
  const present = (group.counts ?? []).flatMap((n, index) => (n > 0 ? [{ n, index }] : []));
  if (!present.length || present.length > MOST_CLASSES_NAMED) return html`<span>${countsText(tree, group)}</span>`;
  return present.map(
    ({ n, index }) => html`<span>${swatch(classColour(index))}${tree.classes[index]}: <b>${weightText(n)}</b></span>`,
  );
}

/** A branch's own condition, with the missing rows where they join it. @param {Tree} tree @param {Working} working @param {number} index */
export function branchName(tree, { test, branches, missing_side }, index, wording = branchText) {
  const name = wording(tree, test, index);
  const alone = test.groups ? !test.groups[index].length : !test.between;
  if (test.groups && alone && !branches[index].samples) return t({ en: "nothing", zh: "空" });
  return missing_side === index && !alone ? t({ en: `${name}, missing`, zh: `${name}、缺失` }) : name;
}

/** The children that a split would make. @param {Tree} tree @param {Working} working */
export function children(tree, working) {
  const { branches } = working;
  const multiway = working.test.groups && tree.options.categorical_split === "multiway";
  const more = branches.length - MOST_BRANCHES;
  return html`<div class="why-children ${branches.length > 2 || multiway ? "many" : ""}">
    ${branches.slice(0, MOST_BRANCHES).map((group, index) => {
      const name = branchName(tree, working, index);
      const counts = tree.task === "regression" ? rows(group.samples) : countsText(tree, group);
      return html`<div title=${`${name}: ${countsText(tree, group)}`} data-child=${index}>
        <b class="clip">${name}</b>
        ${group.mean === null ? shareBar(stripesOf(tree, group)) : html`<span class="muted">${meanText(tree, group.mean)}</span>`}
        <span class="why-numbers"><span>${counts}</span><span>${measureName(tree)} ${decimal(group.impurity)}</span></span>
      </div>`;
    })}
    ${more > 0 ? html`<p class="hint">${t({ en: `and ${more} more branches`, zh: `另有 ${more} 个分支` })}</p>` : nothing}
  </div>`;
}
