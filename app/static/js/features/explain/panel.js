// "Why this split?": the verdict, the features in rank, one split to play with, and detail that unfolds.

import { easeCubicOut } from "d3";
import { html, liveValue, nothing } from "lit";
import { computed, effect, signal } from "signals";
import { textSize } from "../../lib/appearance.js";
import { all, host, sizeOf, view } from "../../lib/component.js";
import { errorNote } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { kindOf, signsOf, splitsOnMissing, thresholdText } from "../../model/describe.js";
import { count } from "../../model/format.js";
import { playerButtons } from "../../panels/player-buttons.js";
import { player, stepProgress } from "../../player.js";
import { active, growth, shown as onScreen, phase, subject } from "../../state.js";
import { arithmetic, summary } from "./arithmetic.js";
import { categorySides } from "./categories.js";
import { thresholdChart } from "./chart.js";
import { divides, sameTest, scoreName, testText } from "./figures.js";
import { children } from "./groups.js";
import { explained, failure, proposal, tryOut, working } from "./inquiry.js";
import { comparison, headline, remarks, sseNote } from "./reasons.js";
import { ruleAndRows } from "./rows.js";
import { candidateTable, ranking } from "./tables.js";
import { handBack, stopAt, useSplit } from "./takeover.js";
import { TITLE } from "./title.js";

/** @import {Explanation, Working} from "./figures.js" */

/** A longer ranking is folded to its first few. */
const [LONGEST_UNFOLDED, FOLDED] = [6, 4];
/** From this many features on, the unfolded ranking can be searched. */
const SEARCHABLE = 20;
/** The part of a step's motion that the sweep takes; the cut falls after it. */
const SWEEP = 0.35;

/** A part of the panel, drawn once there is an answer. @param {(tree: Tree, answer: Explanation) => unknown} template */
const part = (template) =>
  view(() => (explained.latest.value ? template(explained.latest.value.tree, explained.latest.value.answer) : nothing));

/** A button that changes the tree, and so waits while the answer on screen is about another node. @param {Words} label @param {() => void} run */
const action = (label, run, look = "") =>
  html`<button class="small ${look}" @click=${() => explained.value.peek() && run()}>${t(label)}</button>`;

/** Why a node that has a split is a leaf on screen. The bare root needs no excuse. */
const standing = computed(() => {
  const node = subject.value;
  if (!node?.split || node.id !== explained.latest.value?.answer.node || onScreen.value?.open[node.id]) return "";
  if (phase.value === "prune") return t({ en: "Pruning has cut this split. ", zh: "这个划分已被剪去。" });
  const step = count(growth.value?.from[node.id] ?? 0);
  return node.id ? t({ en: `It will split at step ${step}. `, zh: `它将在第 ${step} 步划分。` }) : "";
});

/** @param {boolean} roomy */
const verdict = (roomy) =>
  part((tree, answer) => {
    const { what, why } = headline(tree, answer);
    const { id, forced } = tree.nodes[answer.node];
    return html`<div class="why-line">
        <h3 aria-level="2" title=${what}>${what}</h3>
        ${forced ? action({ en: "Undo", zh: "撤销" }, () => handBack(tree, id), "quiet") : nothing}
        ${roomy ? nothing : html`<button class="small quiet why-enlarge" @click=${enlarge}>${t({ en: "Full working", zh: "完整计算" })}${icon("fit")}</button>`}
      </div>
      <p class="why-reason">${standing.value}${why}${answer.made ? sseNote(tree) : ""}</p>`;
  });

const unfolded = signal(false);
const sought = signal("");

const features = part((tree, answer) => {
  const ranked = answer.ranking;
  if (!ranked.length) return nothing;
  const current = answer.spread?.feature;
  const foldable = ranked.length > LONGEST_UNFOLDED;
  const searchable = unfolded.value && ranked.length >= SEARCHABLE;
  const listed = ranked.filter(({ feature }, place) =>
    foldable && !unfolded.value
      ? place < FOLDED || feature === current
      : !searchable || feature.toLowerCase().includes(sought.value.toLowerCase()),
  );
  const choose = (/** @type {string} */ feature) => tryOut({ feature });
  const toggle = () => {
    unfolded.value = !unfolded.value;
  };
  const seek = (/** @type {InputEvent} */ { target }) => {
    sought.value = /** @type {HTMLInputElement} */ (target).value;
  };
  const n = count(ranked.length);
  const find = t({ en: "Find a feature", zh: "查找特征" });
  return html`<div class="why-line hint">
      <span>${t({ en: "Best split of each feature", zh: "各特征的最优划分" })}
        ${
          foldable
            ? html`<button class="why-link" aria-expanded=${unfolded.value} @click=${toggle}>
              ${t(unfolded.value ? { en: "fewer", zh: "收起" } : { en: `all ${n}`, zh: `全部 ${n} 个` })}</button>`
            : nothing
        }
      </span>
      <span>${scoreName(tree)}</span>
    </div>
    ${searchable ? html`<input type="search" class="small" aria-label=${find} placeholder=${find} .value=${sought.value} @input=${seek} />` : nothing}
    ${ranking(tree, answer, { listed, current, choose })}`;
});

const swept = computed(() => {
  const stepped = phase.value === "grow" && active.value[0] === explained.latest.value?.answer.node;
  return stepped && !proposal.value ? easeCubicOut(Math.min(1, stepProgress.value / SWEEP)) : 1;
});

/** @type {Component} */
const chart = (element) => {
  const size = sizeOf(element);
  const draw = computed(() => {
    const { tree, answer } = explained.latest.value ?? {};
    if (!tree || !answer?.spread?.bins.length || !size.value.width) return null;
    const toBeat = tree.options.criterion === "gain_ratio" ? 0 : answer.best?.gain;
    const pick = (/** @type {Working} */ { test }) => tryOut(test);
    return thresholdChart(tree, answer.spread, { ...size.value, size: textSize.value, toBeat, pick });
  });
  return view(() => draw.value?.(working.value, swept.value) ?? nothing)(element);
};

/** The split's test, with a box for typing a numeric threshold. @param {Tree} tree @param {Working["test"]} test */
function testField(tree, test) {
  const { feature } = test;
  const numeric = kindOf(tree, feature) === "numeric" && !splitsOnMissing(test);
  if (!numeric) return html`<b class="clip">${test.groups ? feature : testText(tree, test)}</b>`;
  const [text, [sign]] = [thresholdText(tree, test), signsOf(tree, test)];
  const typed = (/** @type {Event} */ { target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    const threshold = Number(box.value.normalize("NFKC").replaceAll("−", "-").trim() || Number.NaN);
    // Every test is `x <= threshold`, so `x < 2` is asked as the float just under 2.
    const under = sign === "<" ? Math.max(Math.abs(threshold) * 2 ** -53, Number.MIN_VALUE) : 0;
    if (Number.isFinite(threshold - under)) tryOut({ feature, threshold: threshold - under });
    else box.value = text;
  };
  return html`<label class="why-threshold"><b class="clip">${feature}</b> ${sign}
    <input aria-label=${t({ en: "Type a threshold", zh: "输入阈值" })} size=${Math.max(3, text.length)} .value=${liveValue(text)} @change=${typed} />
  </label>`;
}

/** @param {Tree} tree @param {Explanation} answer @param {Working} shown @param {boolean} movable */
function trialLine(tree, { node, made, best }, shown, movable) {
  const hint = shown.test.groups
    ? movable && t({ en: "click to move across", zh: "点击取值可换边" })
    : t({ en: "or drag it", zh: "也可直接拖动" });
  const own = sameTest(shown.test, made?.test);
  const versus = sameTest(shown.test, best?.test) ? "" : comparison(tree, shown, best);
  return html`<div class="why-line why-trial">
    ${testField(tree, shown.test)}
    <span class="hint clip" role="status">${own ? hint || "" : divides(shown) ? versus : t({ en: "divides nothing", zh: "没有分开任何样本" })}</span>
    ${
      own
        ? action({ en: "Stop here", zh: "在此停止" }, () => stopAt(tree, node))
        : divides(shown)
          ? action({ en: "Use this split", zh: "使用此划分" }, () => useSplit(tree, node, shown.test), "why-use")
          : nothing
    }
  </div>`;
}

const bench = part((tree, answer) => {
  const { spread } = answer;
  const shown = working.value;
  if (!spread) return nothing;
  const { feature, categories, bins } = spread;
  const multiway = tree.options.categorical_split === "multiway";
  const names = categories.map(({ name }) => name);
  const groups = shown?.test.groups ?? [names.slice(0, 1), names.slice(1)];
  const movable = !multiway && names.length > 0 && groups.length === 2;
  return html`${
    shown
      ? trialLine(tree, answer, shown, movable)
      : html`<div class="why-line why-trial"><b class="clip">${feature}</b>
          <span class="hint">${t({ en: "has no split to offer here", zh: "在此没有可用的划分" })}</span></div>`
  }
    ${bins.length ? html`<div class="why-chart" ${host(chart)}></div>` : nothing}
    ${movable ? categorySides(tree, spread, groups, (moved) => tryOut({ feature, groups: moved })) : nothing}
    ${shown ? [children(tree, shown), summary(tree, shown)] : nothing}`;
});

const notes = part((tree, answer) =>
  remarks(tree, answer).map(({ kind, text }) => html`<p class="why-remark" data-remark=${kind}>${text}</p>`),
);

const hasSplit = computed(() => working.value !== null);
const hasCandidates = computed(() => {
  const answer = explained.latest.value?.answer;
  return Boolean(answer?.table?.length || answer?.ranking.some(({ test }) => test));
});

/** Where the table scrolls by itself, it keeps the split on show in view. @type {Component} */
const candidates = (element) =>
  part((tree, answer) => {
    requestAnimationFrame(() => {
      const [row, box] = [element.querySelector(".selected")?.getBoundingClientRect(), element.getBoundingClientRect()];
      if (row && (row.top < box.top || row.bottom > box.bottom))
        element.scrollTop += row.top - box.top - box.height / 2;
    });
    return candidateTable(tree, answer, { current: working.value, choose: tryOut });
  })(element);

const DETAILS = [
  {
    id: "arithmetic",
    title: { en: "The arithmetic", zh: "计算过程" },
    when: hasSplit,
    mount: part((tree) => (working.value ? arithmetic(tree, working.value) : nothing)),
  },
  {
    id: "candidates",
    title: { en: "All candidates", zh: "全部候选划分" },
    when: hasCandidates,
    mount: candidates,
  },
  { id: "rows", title: { en: "Rule and rows", zh: "规则与样本" }, when: signal(true), mount: ruleAndRows },
].map((detail) => ({ ...detail, open: signal(false) }));

/** @param {(typeof DETAILS)[number]} detail */
function folded({ id, title, when, mount, open }) {
  if (!when.value) return nothing;
  // A pure leaf has nothing else to show.
  const alone = !hasSplit.value && !hasCandidates.value;
  const toggle = (/** @type {Event} */ { target }) => {
    if (!alone) open.value = /** @type {HTMLDetailsElement} */ (target).open;
  };
  return html`<details data-detail=${id} .open=${open.value || alone} @toggle=${toggle}>
    <summary>${t(title)}</summary>
    ${open.value || alone ? html`<div class="why-detail" ${host(mount)}></div>` : nothing}
  </details>`;
}

/** @param {Component} heading */
const overview = (heading) =>
  html`<div ${host(heading)}></div>
    <div class="why-features" ${host(features)}></div>
    <div class="why-bench" ${host(bench)}></div>
    <div class="part" ${host(notes)}></div>`;

const answered = computed(() => explained.latest.value !== null);

/** @param {() => unknown} template @returns {Component} */
const frame = (template) => (element) =>
  all(
    view(
      () => html`${errorNote(failure.value)}
        ${answered.value ? template() : html`<p class="empty">${t({ en: "Working it out…", zh: "正在计算…" })}</p>`}`,
    )(element),
    // Apart from the view, so that a step redraws nothing until its answer is here.
    effect(() => {
      element.classList.toggle("stale", explained.loading.value);
      element.ariaBusy = String(explained.loading.value);
    }),
  );

const [compactVerdict, roomyVerdict] = [verdict(false), verdict(true)];
const stepper = view(() => playerButtons(player));

/** Everything at once, side by side, for a projector. */
function enlarge() {
  const section = (/** @type {(typeof DETAILS)[number]} */ { id, title, when, mount }) =>
    when.value
      ? html`<section data-detail=${id}><h3>${t(title)}</h3><div class="why-detail" tabindex="0" role="group" aria-label=${t(title)} ${host(mount)}></div></section>`
      : nothing;
  const sheet = () =>
    html`<div class="why-sheet">
      <div class="why">${overview(roomyVerdict)}<div class="player" ${host(stepper)}></div></div>
      ${DETAILS.map(section)}
    </div>`;
  openDialog({ title: TITLE, kind: "wide", mount: frame(sheet) });
}

export const panel = frame(
  () => html`<div class="why">${overview(compactVerdict)}<div>${DETAILS.map(folded)}</div></div>`,
);
