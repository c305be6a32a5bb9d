// Controls that the comparisons share.
import { html, nothing } from "lit";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";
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
