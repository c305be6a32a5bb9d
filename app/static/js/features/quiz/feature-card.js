// One feature's rows in the node, with the means to place a cut on it. Nothing here shows what a cut gains.

import { html, nothing } from "lit";
import { computed } from "signals";
import { post } from "../../api.js";
import { textSize } from "../../lib/appearance.js";
import { host, sizeOf, view } from "../../lib/component.js";
import { errorNote, shareBar } from "../../lib/controls.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { branchText } from "../../model/describe.js";
import { categorySides } from "../explain/categories.js";
import { thresholdChart } from "../explain/chart.js";
import { sameTest } from "../explain/figures.js";
import { countsText, stripesOf } from "../explain/groups.js";
import { perQuestion, question } from "./question.js";

/** @import {Explanation, Spread, Test} from "../explain/figures.js" */

const MOST_CATEGORIES = 100;

export const guess = perQuestion(/** @type {Test | null} */ (null));

/** What the server says of the question's node. @param {() => Partial<Test> | undefined | null} split null asks nothing */
export const explanation = (split) =>
  resource(
    () => {
      const [asked, proposed] = [question.value, split()];
      if (!asked || proposed === null) return null;
      const { feature, threshold, groups } = proposed ?? {};
      return { tree: asked.spec, node: asked.node, split: proposed && { feature, threshold, groups } };
    },
    (body, signal) => post("api/explanations", body, { signal }),
  );

/** @param {Test} test */
function choose(test) {
  guess.value = test;
}

/** @param {Tree} tree @param {Spread} spread @param {Test | null} mine */
function categories(tree, spread, mine) {
  const { feature } = spread;
  const names = spread.categories.map(({ name }) => name);
  const way = tree.options.categorical_split;
  if (way === "subset" && names.length > 2) {
    return categorySides(tree, spread, mine?.groups ?? [names, []], (groups) => {
      guess.value = groups.every((group) => group.length) ? { feature, groups } : null;
    });
  }
  const byValue = way === "one_vs_rest";
  const line = (/** @type {Spread["categories"][number]} */ { name, rows }) =>
    html`<span class="clip">${name}</span>${shareBar(stripesOf(tree, rows))}<span class="muted">${countsText(tree, rows)}</span>`;
  const listed = spread.categories.slice(0, byValue ? undefined : MOST_CATEGORIES);
  if (!byValue) {
    return html`<button class="quiz-values" aria-pressed=${Boolean(mine)} @click=${() => choose({ feature })}>
      <span class="sr-only">${t({ en: `Split on ${feature}`, zh: `按 ${feature} 划分` })}</span>
      ${listed.map((category) => html`<span>${line(category)}</span>`)}${listed.length < names.length ? "…" : nothing}
    </button>`;
  }
  return html`<div class="quiz-values" role="group" aria-label=${t({ en: "One value against the rest", zh: "一个取值对其余取值" })}>
    ${listed.map((category) => {
      const groups = [[category.name], names.filter((name) => name !== category.name)];
      return html`<button class="quiet small" aria-pressed=${mine?.groups?.[0][0] === category.name}
        @click=${() => choose({ feature, groups })}>${line(category)}</button>`;
    })}
  </div>`;
}

/** @param {Tree} tree @param {string} feature @returns {Component} */
export function featureCard(tree, feature) {
  const answer = explanation(() => ({ feature }));
  const spread = computed(() => {
    const found = answer.value.value?.spread;
    return found && { ...found, curve: found.curve.filter(({ allowed }) => allowed) };
  });
  const mine = computed(() => (guess.value?.feature === feature ? guess.value : null));

  /** @type {Component} */
  const chart = (element) => {
    const size = sizeOf(element);
    const draw = computed(() => {
      if (!spread.value || !size.value.width) return null;
      const options = { ...size.value, size: textSize.value, blind: true };
      return thresholdChart(tree, spread.value, { ...options, pick: ({ test }) => choose(test) });
    });
    const point = () => spread.value?.curve.find(({ test }) => sameTest(test, mine.value ?? undefined)) ?? null;
    return view(() => draw.value?.(point()) ?? nothing)(element);
  };

  function byMissing() {
    const test = { feature, threshold: Number.MAX_VALUE };
    const offered = tree.options.missing === "best_side" && (spread.value?.curve[0]?.missing ?? 1) > 0;
    return offered
      ? html`<button class="small" aria-pressed=${sameTest(test, mine.value ?? undefined)} @click=${() => choose(test)}>
          ${t({ en: "Known against missing", zh: "按是否缺失划分" })}</button>`
      : nothing;
  }

  function body() {
    if (answer.error.value) return errorNote(answer.error.value);
    if (!spread.value) return nothing;
    return spread.value.categories.length
      ? categories(tree, spread.value, mine.value)
      : html`<div class="quiz-chart" ${host(chart)}></div>${byMissing()}`;
  }

  return view(
    () => html`<div class="card quiz-card ${mine.value ? "chosen" : ""}" role="group" aria-label=${feature}>
      <h3><span class="clip" title=${feature}>${feature}</span>
        ${typeof mine.value?.threshold === "number" ? branchText(tree, mine.value, 0) : nothing}</h3>
      ${body()}
    </div>`,
  );
}
