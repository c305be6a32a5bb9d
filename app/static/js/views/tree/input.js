// What the pointer and the keys do in a tree.
import { batch } from "signals";
import { nearestPresent, pathTo } from "../../model/subtree.js";

/**
 * The nearest node on the same level, to the left (-1) or right (1).
 * @param {Subtree} subtree @param {number} id @param {number} side
 */
function neighbour({ tree, open }, id, side) {
  let row = [0];
  for (let depth = 0; depth < tree.nodes[id].depth; depth++) {
    row = row.flatMap((at) => (open[at] ? tree.nodes[at].children : []));
  }
  return row[row.indexOf(id) + side] ?? id;
}

/**
 * The node that a key leads to, or undefined if it is no arrow.
 * @param {Subtree} subtree @param {number} id @param {string} key
 */
function nodeAfterKey(subtree, id, key) {
  const node = subtree.tree.nodes[id];
  if (key === "ArrowUp") return node.parent ?? id;
  if (key === "ArrowDown") return subtree.open[id] ? node.children[0] : id;
  if (key === "ArrowLeft" || key === "ArrowRight") return neighbour(subtree, id, key === "ArrowLeft" ? -1 : 1);
  return undefined;
}

/**
 * @param {HTMLElement} element @param {SVGSVGElement} svg
 * @param {Required<Pick<import("../tree.js").TreeViewOptions, "subtree" | "selected" | "hovered" | "focus" | "drawn">> & {
 *   decorate: import("../tree.js").TreeViewOptions["decorate"],
 *   zoomBy: (notches: number) => void,
 *   scene: ReturnType<typeof import("./scene.js").createScene>,
 *   camera: ReturnType<typeof import("./camera.js").createCamera>,
 *   tooltip: ReturnType<typeof import("./tooltip.js").createTooltip>,
 * }} parts
 */
export function listen(
  element,
  svg,
  { zoomBy, subtree, selected, hovered, focus, drawn, decorate, scene, camera, tooltip },
) {
  /** @param {Event} event */
  const spriteAt = ({ target }) =>
    [...scene.sprites.values()].find(({ parts }) => parts.some((part) => part.contains(/** @type {Node} */ (target))));

  svg.addEventListener("click", (event) => {
    const sprite = spriteAt(event);
    const live = subtree.peek();
    batch(() => {
      // A wedge or a node glimpsed in one leads down, and the stub above the top node leads up.
      const leadsDown = /** @type {Element} */ (event.target).closest(".wedge") || sprite?.link.matches(".glimpse");
      if (leadsDown) focus.value = sprite?.id ?? null;
      if (live && sprite && /** @type {Element} */ (event.target).closest(".stub")) {
        focus.value = pathTo(live.tree, sprite.id).at(-3) || null;
      }
      selected.value = sprite && live ? nearestPresent(live, sprite.id) : null;
    });
  });
  svg.addEventListener("pointerover", (event) => {
    const [sprite, live] = [spriteAt(event), subtree.peek()];
    const shown = live && sprite && event.pointerType !== "touch" && !event.buttons;
    hovered.value = shown ? sprite.id : null;
    if (!shown) return tooltip.hide();
    const node = live.tree.nodes[sprite.id];
    tooltip.show(sprite.frame, live, node, decorate?.(node, live)?.note);
  });
  svg.addEventListener("pointerleave", () => {
    hovered.value = null;
    tooltip.hide();
  });
  // A click must not take the arrow keys away from the timeline, so only Tab gives the tree the focus.
  element.addEventListener(
    "mousedown",
    (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    },
    true,
  );
  svg.addEventListener("focus", () => {
    selected.value ??= drawn.peek()?.root.id ?? null;
  });
  svg.addEventListener("keydown", (event) => {
    const live = subtree.peek();
    if (!live || event.ctrlKey || event.metaKey || event.altKey) return;
    const at = nearestPresent(live, selected.peek() ?? 0);
    const next = nodeAfterKey(live, at, event.key);
    if (next !== undefined) selected.value = next;
    else if (event.key === "Enter") focus.value = at || null;
    else if (event.key === "0") camera.reset();
    else if ("+=-".includes(event.key)) zoomBy(event.key === "-" ? -1 : 1);
    else return;
    event.preventDefault();
  });
}
