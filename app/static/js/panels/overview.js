// The icicle of a large tree, with a frame around the part in view. A click goes there.
import { batch } from "signals";
import { all, redraw, sizeOf } from "../lib/component.js";
import { t } from "../lib/text.js";
import { nearestPresent } from "../model/subtree.js";
import { focus, selected, shown } from "../state.js";
import { drawIcicle, icicleNodeAt, icicleSpan } from "../views/icicle.js";

/** @param {Readable<import("../model/layout/layout.js").Layout | null>} drawn @returns {Component} */
export const overview = (drawn) => (element) => {
  const canvas = element.appendChild(document.createElement("canvas"));
  const frame = element.appendChild(document.createElement("i"));
  const size = sizeOf(element);
  element.role = "img";

  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const subtree = shown.peek();
    const id = icicleNodeAt(canvas, offsetX / canvas.clientWidth, offsetY / canvas.clientHeight);
    batch(() => {
      selected.value = subtree && nearestPresent(subtree, id);
      focus.value = selected.value || null;
    });
  });

  return all(
    redraw(() => {
      element.title = element.ariaLabel = t({
        en: "The whole tree: a row for each depth. Click to go there.",
        zh: "整棵树的概览，每层一行。点击可跳转。",
      });
    }),
    redraw(() => {
      const [subtree, layout] = [shown.value, drawn.value];
      if (!subtree || layout?.subtree.tree !== subtree.tree) return;
      const [width, height] = [size.value.width, size.value.height].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const within = new Uint8Array(subtree.present.length);
      for (const { id } of layout.cards) within[id] = 1;
      drawIcicle(canvas, subtree, within);
      const span = icicleSpan(subtree.tree, layout.root.id);
      frame.hidden = layout.root.id === 0;
      frame.style.left = `${span.left * 100}%`;
      frame.style.width = `${span.width * 100}%`;
    }),
  );
};
