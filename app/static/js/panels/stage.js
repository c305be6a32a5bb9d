// The main tree with what surrounds it: the way to the selected node, the legend and the overview.
import { html, nothing } from "lit";
import { batch, computed, signal } from "signals";
import { host, styles, view } from "../lib/component.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/text.js";
import { conditionOf } from "../model/describe.js";
import { count } from "../model/format.js";
import { nearestPresent, pathTo } from "../model/subtree.js";
import { motionTime, player } from "../player.js";
import { decorations } from "../slots.js";
import { active, focus, frame, hovered, phase, scrubbing, selected, sequence, shown, trail, tree } from "../state.js";
import { legend } from "../views/legend.js";
import { treeView } from "../views/tree.js";
import { overview } from "./overview.js";

/** A longer way is shown as its start and its end. */
const MOST_CRUMBS = 5;
/** A tree with fewer leaves is its own overview. */
const OVERVIEW_FROM = 24;

/** Where nodes' pictures come from. A page with no server has none. */
export const pictureSource = { of: /** @type {import("../views/tree.js").TreeViewOptions["pictures"]} */ (undefined) };

const drawn = signal(/** @type {import("../model/layout/layout.js").Layout | null} */ (null));

/** @param {TreeNode} node @param {Subtree} subtree @returns {Decoration} */
function decorate(node, subtree) {
  const added = decorations.items.value.flatMap(({ of }) => of(node, subtree) ?? []);
  /** @param {(one: Decoration) => string | undefined} part */
  const joined = (part) => added.flatMap((one) => part(one) || []).join(" · ") || undefined;
  return {
    badge: joined(({ badge }) => badge),
    short: joined(({ short, badge }) => short ?? badge),
    note: joined(({ note }) => note),
    strong: added.some(({ strong }) => strong),
  };
}

/** In Prune the next cut matters as much as the last. */
function near() {
  const [played, at] = [sequence.value, frame.value];
  return played && phase.value === "prune" && at < played.last
    ? [...played.active(at + 1), ...active.value]
    : active.value;
}

/** @type {Component} */
const mainTree = (element) =>
  treeView({
    subtree: shown,
    selected,
    hovered,
    focus,
    active,
    near,
    trail,
    decorate,
    drawn,
    pictures: pictureSource.of,
    fades: computed(() => phase.value === "prune"),
    holding: scrubbing,
    duration: motionTime,
    main: true,
  })(element);

const breadcrumb = view(() => {
  const subtree = shown.value;
  if (!subtree) return nothing;
  const top = drawn.value?.subtree.tree === subtree.tree ? drawn.value.root.id : 0;
  const end = nearestPresent(subtree, selected.value ?? trail.value.at(-1) ?? (top ? (focus.value ?? top) : 0));
  if (end === 0) return nothing;
  const path = pathTo(subtree.tree, end);
  const skipped = Math.max(0, path.length - MOST_CRUMBS);
  /** @param {number} id @param {string} text */
  const crumb = (id, text) => {
    const go = () =>
      batch(() => {
        selected.value = id;
        if (top) focus.value = id || null;
      });
    return html`<li><button class="quiet small" title=${text} @click=${go}><span class="clip">${text}</span></button></li>`;
  };
  const more = t({ en: `${count(skipped)} more`, zh: `另 ${count(skipped)} 层` });
  return html`<ol aria-label=${t({ en: "The way to this node", zh: "到此结点的路径" })}>
    ${crumb(0, conditionOf(subtree.tree, 0))}${skipped ? crumb(path[skipped], more) : nothing}
    ${path.slice(skipped + 1).map((id) => crumb(id, conditionOf(subtree.tree, id)))}
  </ol>`;
});

const atStart = computed(() => phase.value === "grow" && frame.value === 0 && Boolean(sequence.value?.last));

const invitation = view(() =>
  atStart.value && drawn.value
    ? html`<button class="primary" ${styles({ top: `${drawn.value.root.y + drawn.value.heights[0]}px` })} @click=${() => player.seek(1)}>
        ${t({ en: "Make the first split", zh: "进行第一次划分" })}${icon("next")}
      </button>`
    : nothing,
);

const isLarge = computed(() => (shown.value?.leaves[0] ?? 0) >= OVERVIEW_FROM);
const wholeTree = overview(drawn);

export const stage = view(
  () => html`<div class="breadcrumb" ${host(breadcrumb)}></div>
    <div class="main-tree" ${host(mainTree)}></div>
    <div class="invitation" ${host(invitation)}></div>
    <div class="stage-foot">
      ${tree.value && legend(tree.value)}
      ${isLarge.value ? html`<div class="overview" ${host(wholeTree)}></div>` : nothing}
    </div>`,
);
