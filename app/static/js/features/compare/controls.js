// Controls that the comparisons share.
import { html, nothing } from "lit";
import { all } from "../../lib/component.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
import { MOVES } from "../../panels/player-buttons.js";
import { keys } from "../../slots.js";
import { changeSpec } from "../../state.js";
import { axes } from "../regions/state.js";
import { draw } from "./state.js";

export const drawAgain = () =>
  html`<button class="quiet" title=${t({ en: `Seed ${draw.value}`, zh: `随机种子 ${draw.value}` })} @click=${() => draw.value++}>
    ${icon("undo")}${t({ en: "Draw again", zh: "重新抽样" })}
  </button>`;

/** With no other feature, a plot shows the whole tree and not a slice of it. @param {Fit} fit */
export function onlyTheseFeatures({ tree }) {
  const plotted = Object.values(axes.value ?? {}).filter((name) => name !== tree.target);
  if (plotted.length === tree.features.length) return nothing;
  return html`<button class="quiet" @click=${() => changeSpec({ features: plotted })}>
    ${t({ en: "Use only the plotted features", zh: "只用图中的特征" })}
  </button>`;
}

/** Gives a player the timeline's keys, until the result is called. @param {import("../../player.js").Player} player */
export const withKeys = ({ frame, last, seek, toggle, pause }) =>
  all(
    keys.add({ order: 1, key: "ArrowRight", label: MOVES.next, run: () => seek(frame.value + 1) }),
    keys.add({ order: 1, key: "ArrowLeft", label: MOVES.previous, run: () => seek(frame.value - 1) }),
    keys.add({ order: 1, key: " ", label: { en: "Play or pause", zh: "播放或暂停" }, run: toggle }),
    keys.add({ order: 1, key: "Home", label: MOVES.first, run: () => seek(0) }),
    keys.add({ order: 1, key: "End", label: MOVES.last, run: () => seek(last()) }),
    pause,
  );
