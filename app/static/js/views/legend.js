import { html } from "lit";
import { styles } from "../lib/component.js";
import { swatch } from "../lib/controls.js";
import { classColour, paletteOf, rampColour } from "../model/colour.js";
import { predictionText } from "../model/describe.js";

const RAMP = `linear-gradient(90deg, ${[0, 0.2, 0.4, 0.6, 0.8, 1].map(rampColour).join(", ")})`;

/** What the colours mean. @param {Tree} tree */
export function legend(tree) {
  const { domain, clipped } = paletteOf(tree);
  const [low, high] = domain.map(
    (end, side) => `${clipped[side] ? ["≤ ", "≥ "][side] : ""}${predictionText(tree, end)}`,
  );
  const entries =
    tree.task === "regression"
      ? html`<span class="ramp">${low}<i ${styles({ background: RAMP })}></i>${high}</span>`
      : tree.classes.map(
          (name, index) => html`<span class="clip" title=${name}>${swatch(classColour(index))}${name}</span>`,
        );
  return html`<div class="legend" tabindex=${tree.classes.length > 8 ? 0 : -1}>
    <span class="clip muted" title=${tree.target}>${tree.target}</span>${entries}
  </div>`;
}
