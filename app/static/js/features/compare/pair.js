// Two trees on the same rows, stepping together.

import { html, liveValue, nothing } from "lit";
import { computed, signal } from "signals";
import { all, host, redraw, view } from "../../lib/component.js";
import { dropdown, errorNote, iconButton } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { t } from "../../lib/text.js";
import { count, rows } from "../../model/format.js";
import { subtreeOf } from "../../model/subtree.js";
import { withKeys } from "../../panels/keyboard.js";
import { playerButtons } from "../../panels/player-buttons.js";
import { createPlayer, motionTime } from "../../player.js";
import { treeView } from "../../views/tree.js";
import { optionsForm } from "../options/form.js";
import { standIn } from "./requests.js";
import { scoreCard } from "./scores.js";
import {
  changeSide,
  choosePair,
  finished,
  names,
  PRUNINGS,
  pairsFor,
  readyPair,
  scores,
  sideRequest,
  trees,
  walk,
} from "./sides.js";
import { ownSides, pairStep } from "./state.js";
import { deed, whereabouts } from "./wording.js";
import { dispute, working } from "./working.js";

const last = () => walk.value?.places.length ?? 0;
const frame = computed(() => {
  const wanted = pairStep.value ?? ((walk.value?.disagreement ?? -1) + 1 || "all");
  return wanted === "all" ? last() : Math.min(wanted, last());
});
const player = createPlayer({
  frame,
  last,
  goTo(to) {
    pairStep.value = to >= last() ? "all" : Math.max(0, to);
  },
});
/** The nodes that this step split. */
const place = computed(() => walk.value?.places[frame.value - 1]);

function sentence() {
  if (!walk.value) return "";
  const { subtrees, agreed, disagreement } = walk.value;
  const [at, [a, b]] = [place.value, names.value];
  if (!at) {
    const all = rows(subtrees[0].tree.rows);
    return t({ en: `Both trees start from the same ${all}.`, zh: `两棵树从相同的 ${all}开始。` });
  }
  if (disagreement < 0 && frame.value === last()) {
    return t({
      en: "The two trees agree at every node: each split parts the rows in the same way.",
      zh: "两棵树在每个结点都一致：每次划分对样本的分法都相同。",
    });
  }
  const [left, right] = subtrees.map((subtree, side) => deed(subtree, at[side]));
  const where = whereabouts(subtrees[0].tree, Math.max(0, at[0]));
  if (agreed[frame.value - 1]) {
    return t({ en: `They agree ${where}: each ${left}.`, zh: `两棵树${where}一致：都${left}。` });
  }
  if (frame.value === disagreement + 1) {
    return t({
      en: `They first disagree ${where}: ${a} ${left}, and ${b} ${right}.`,
      zh: `第一处分歧${where}：${a} ${left}，${b} ${right}。`,
    });
  }
  const acts = [`${a} ${left}`, `${b} ${right}`].filter((_, side) => subtrees[side].open[at[side]]);
  const end = frame.value === last() ? t({ en: " Both are finished.", zh: "两棵树都已完成。" }) : "";
  return t({ en: `${acts.join("; ")}.${end}`, zh: `${acts.join("；")}。${end}` });
}

/** @param {number} side */
function editOptions(side) {
  const { answer } = trees[side];
  const form = view(() => {
    const [spec, tree] = [sideRequest(side)?.tree, answer.latest.value ?? shown];
    shown = tree;
    return html`${errorNote(answer.error.value)}
    ${spec && tree ? optionsForm({ spec, tree, change: (changes) => changeSide(side, changes) }) : nothing}`;
  });
  /** The form stays as it was while a choice is refused, so that the choice can be undone. */
  let shown = answer.latest.peek();
  const title = side
    ? { en: "The right tree's options", zh: "右树的选项" }
    : { en: "The left tree's options", zh: "左树的选项" };
  openDialog({ title, kind: "drawer", mount: form });
}

/** @param {number} side */
function sidePane(side) {
  const subtree = computed(() => {
    const [steps, at] = [walk.value?.steps[side], frame.value];
    return steps && walk.value
      ? subtreeOf(walk.value.subtrees[side].tree, (id) => steps[id] > 0 && steps[id] <= at)
      : null;
  });
  const active = computed(() => place.value?.slice(side, side + 1).filter((id) => id >= 0) ?? []);
  const focus = signal(/** @type {number | null} */ (null));
  const picture = treeView({
    subtree,
    active,
    focus,
    duration: motionTime,
    label: side ? { en: "The right tree", zh: "右树" } : { en: "The left tree", zh: "左树" },
    decorate: ({ id }) =>
      id === dispute.value?.[side]
        ? {
            badge: t({ en: "first disagreement", zh: "第一处分歧" }),
            short: t({ en: "differs", zh: "分歧" }),
            strong: true,
          }
        : null,
  });
  const head = view(() => {
    const choices = Object.entries(PRUNINGS).map(([value, label]) => ({ value, label: t(label) }));
    const [hand, name] = [side ? { en: "right", zh: "右" } : { en: "left", zh: "左" }, names.value[side]];
    return html`<h2 class="clip" title=${name}>${name}</h2>
      ${dropdown(
        { en: `Pruning of the ${hand.en} tree`, zh: `${hand.zh}树的剪枝` },
        choices,
        sideRequest(side)?.pruning,
        (pruning) => changeSide(side, { pruning: /** @type {keyof typeof PRUNINGS} */ (pruning) }),
      )}
      ${iconButton("options", { en: `Settings of the ${hand.en} tree`, zh: `${hand.zh}树的设置` }, () => editOptions(side))}`;
  });
  const figures = view(() => working(side));
  const waiting = view(() => standIn(trees[side].fit.value && !finished[side].value ? scores : trees[side].answer));
  const layout = view(
    () => html`<header ${host(head)}></header>
      <div class="pane-tree" ${host(picture)}></div>
      <div class="dispute" tabindex="0" ${host(figures)}></div>
      <div class="part" ${host(waiting)}></div>`,
  );
  // A tree too large for its pane is drawn around the action or, once finished, around the disagreement.
  const follow = () => {
    focus.value = (frame.value < last() ? active.value[0] : dispute.value?.[side]) || null;
  };
  return (/** @type {HTMLElement} */ element) => all(redraw(follow), layout(element));
}

const progress = view(() => {
  const first = (walk.value?.disagreement ?? -1) + 1;
  return html`<input type="range" min="0" max=${last()} .value=${liveValue(String(frame.value))}
      aria-label=${t({ en: "Steps of both trees", zh: "两棵树的步数" })} @input=${(/** @type {any} */ { target }) => player.seek(target.valueAsNumber)} />
    <span class="hint"><b>${count(frame.value)}</b> / ${count(last())}</span>
    <button class="small" ?disabled=${!first || frame.value === first} @click=${() => player.seek(first)}>
      ${t({ en: "To the disagreement", zh: "回到分歧处" })}
    </button>`;
});

const [left, right] = [0, 1].map(sidePane);
const [buttons, said, card] = [() => playerButtons(player), sentence, scoreCard].map(view);

const layout = view(
  () => html`<div class="compare-panes pair">
      <section class="pane" data-side="left" ${host(left)}></section>
      <section class="pane" data-side="right" ${host(right)}></section>
      <section class="pane score-card" ${host(card)}></section>
    </div>
    <div class="compare-foot">
      <div class="player" ${host(buttons)}></div>
      <p class="sentence" aria-live="polite" aria-atomic="true" ${host(said)}></p>
      <div class="pair-steps cluster" ${host(progress)}></div>
    </div>`,
);

/** @param {Fit} fit */
function controls(fit) {
  const choices = pairsFor(fit).map(({ name, label }) => ({ value: name, label: t(label) }));
  if (ownSides.get()) choices.push({ value: "", label: t({ en: "Your own pair", zh: "自定义" }) });
  return dropdown(
    { en: "Pair of trees", zh: "要比较的两棵树" },
    choices,
    ownSides.get() ? "" : (readyPair.value?.name ?? ""),
    choosePair,
  );
}

export const pair = {
  title: { en: "Side by side", zh: "并排对比" },
  controls,
  /** @type {Component} */
  mount: (element) => all(withKeys(player), layout(element)),
};
