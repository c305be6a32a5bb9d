import { html, render } from "lit";
import { nodeSummary } from "../node-summary.js";

const MOST_CLASSES = 8;
const CLEARANCE = 10;

/** A note beside the node under the pointer, with its names in full. @param {HTMLElement} container */
export function createTooltip(container) {
  const tip = container.appendChild(document.createElement("div"));
  tip.className = "node-tip";
  tip.hidden = true;
  return {
    hide() {
      tip.hidden = true;
    },
    /** @param {Element} card @param {Subtree} subtree @param {TreeNode} node @param {string} [note] */
    show(card, subtree, node, note) {
      render(html`${nodeSummary(subtree, node, MOST_CLASSES)}${note && html`<p class="muted">${note}</p>`}`, tip);
      tip.hidden = false;
      const [box, own] = [card.getBoundingClientRect(), tip.getBoundingClientRect()];
      const limit = container.getBoundingClientRect();
      const toRight = box.right + CLEARANCE + own.width < limit.right;
      tip.style.left = `${Math.max(4, toRight ? box.right + CLEARANCE : box.left - CLEARANCE - own.width)}px`;
      tip.style.top = `${Math.max(4, Math.min(box.top, innerHeight - own.height - 4))}px`;
    },
  };
}
