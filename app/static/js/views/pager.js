import { html, nothing } from "lit";
import { iconButton } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { count } from "../model/format.js";

/**
 * "11–20 of 54" between the buttons that turn the page, for a list longer than one page.
 * @param {number} first index on this page @param {number} size @param {number} total @param {(first: number) => void} turn
 */
export function pager(first, size, total, turn) {
  if (total <= size) return nothing;
  const [range, all] = [`${count(first + 1)}–${count(Math.min(first + size, total))}`, count(total)];
  return html`<span class="pager hint">
    ${iconButton("previous", { en: "Previous page", zh: "上一页" }, () => turn(first - size), first === 0)}
    ${t({ en: `${range} of ${all}`, zh: `${range} / ${all}` })}
    ${iconButton("next", { en: "Next page", zh: "下一页" }, () => turn(first + size), first + size >= total)}
  </span>`;
}
