// The strip under the tree: the player's buttons, a sentence on what just happened, and the timeline.
import { html, nothing } from "lit";
import { all, host, view } from "../lib/component.js";
import { dropdown, parts } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { grownSentence, inUseSentence } from "../model/sentences.js";
import { GROWTH_ORDERS } from "../model/sequence.js";
import { player } from "../player.js";
import { timelineMarkers, timelineSeries, timelineTools } from "../slots.js";
import { atFullSize, frame, mode, order, phase, scrubbing, sequence, shown } from "../state.js";
import { timelineView } from "../views/timeline.js";
import { playerButtons } from "./player-buttons.js";

const ORDER_NAMES = {
  best: { en: "Best first", zh: "最优优先" },
  depth: { en: "Depth first", zh: "深度优先" },
  level: { en: "Level by level", zh: "逐层生长" },
};

timelineTools.add({
  order: 10,
  when: () => phase.value === "grow",
  mount: view(() =>
    dropdown(
      { en: "Order of growth", zh: "生长顺序" },
      GROWTH_ORDERS.map((value) => ({ value, label: t(ORDER_NAMES[value]) })),
      order.value,
      (value) => {
        order.value = value;
      },
    ),
  ),
});

const buttons = view(() => playerButtons(player));
const sentence = view(() => {
  if (!sequence.value || !shown.value) return nothing;
  if (mode.value !== phase.value) return inUseSentence(shown.value);
  return atFullSize.value ? grownSentence(shown.value.tree) : sequence.value.sentence(frame.value);
});
/** The timeline of the tree on screen. `--plot` on its element sets the height. */
export const mainTimeline = timelineView({
  sequence,
  frame,
  scrubbing,
  seek: player.seek,
  series: (played) => timelineSeries.items.value.flatMap(({ of }) => of(played) ?? []),
  markers: (played) => timelineMarkers.items.value.flatMap(({ of }) => of(played)),
});

const strip = view(
  () => html`<div class="player" ${host(buttons)}></div>
    <p class="sentence" aria-live="polite" aria-atomic="true" ${host(sentence)}></p>
    <div class="timeline-tools">${parts(timelineTools.items.value)}</div>
    <div ${host(mainTimeline)}></div>`,
);

/** Play ends when the strip leaves the page, where nothing could stop it. @type {Component} */
export const transport = (element) => all(strip(element), player.pause);
