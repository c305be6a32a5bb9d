// Draws what is inside a node's frame, from its top centre.
import { textWidth } from "../../lib/measure.js";
import { paletteOf } from "../../model/colour.js";
import { BLOCK, CARD, DOT_ROOM, PICTURE, RUN_GAP, runsWidth, TAG, tagWidth } from "../../model/layout/face.js";
import { stacked } from "../../model/layout/ribbon.js";

/** @typedef {import("../../model/layout/face.js").Face} Face */

/** @param {Element} parent @param {string} name @param {Record<string, string | number>} [attributes] @param {string} [text] */
export function add(parent, name, attributes = {}, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  set(element, attributes);
  if (text) element.textContent = text;
  return parent.appendChild(element);
}

/** @param {Element} element @param {Record<string, string | number>} attributes */
export function set(element, attributes) {
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
}

/** A few characters on a pill, centred on a point. @param {Element} group @param {string} text @param {number} size */
export function drawTag(group, text, size) {
  group.replaceChildren();
  if (!text) return;
  const [width, height] = [tagWidth(text, size), (TAG.height * size) / 12];
  add(group, "rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 });
  add(group, "text", { y: size * 0.36 }, text);
}

/** A branch's condition, on a tab that stands on the card's top edge and that its ribbon runs into. @param {Element} group @param {string} text @param {number} size @param {number} flow the ribbon's width */
export function drawTab(group, text, size, flow) {
  group.replaceChildren();
  if (!text) return;
  const [half, height, r] = [
    Math.max(tagWidth(text, size), flow + size * 0.8) / 2,
    (TAG.height * size) / 12,
    size * 0.4,
  ];
  add(group, "rect", { x: -half, y: -height, width: 2 * half, height: height + r, rx: r });
  add(group, "text", { y: -height / 2 + size * 0.36 }, text);
}

/** Where a card's picture goes. @param {Face} face @param {number} size */
export function pictureBox({ width, padding }, size) {
  return { x: padding - width / 2, y: (25 * size) / 12, width: width - 2 * padding, height: (60 * size) / 12 };
}

/** @param {Element} group @param {Tree} tree @param {TreeNode} node @param {Face} face @param {number} size */
export function drawCard(group, tree, node, face, size) {
  const unit = size / 12;
  const { level, padding } = face;
  group.replaceChildren();

  const lowered = level === PICTURE ? 67 : 0;
  const [y, height] = level === BLOCK ? [0, 11] : level < CARD ? [18.5, 3.5] : [22 + lowered, 6];
  const width = face.width - 2 * padding;
  const bar = add(group, "g", { class: "bar" });
  if (node.samples > 0) {
    for (const { from, share, colour } of stacked(paletteOf(tree).stripes(node))) {
      add(bar, "rect", {
        x: (from - 0.5) * width,
        y: y * unit,
        width: share * width,
        height: height * unit,
        fill: colour,
      });
    }
  }
  if (level === BLOCK) return;

  add(group, "text", { class: "title", y: (level < CARD ? 14.5 : 16.5) * unit }, face.title);
  if (face.facts) add(group, "text", { class: "facts", y: (41.5 + lowered) * unit }, face.facts);

  let x = -runsWidth(face.tally, size) / 2;
  const baseline = (57.5 + lowered) * unit;
  for (const { text, colour } of face.tally) {
    if (colour) add(group, "circle", { cx: x + 3.5 * unit, cy: baseline - 4.3 * unit, r: 3.5 * unit, fill: colour });
    if (colour) x += DOT_ROOM * unit;
    add(group, "text", { class: "tally", x, y: baseline }, text);
    x += textWidth(text, size) + RUN_GAP * unit;
  }
}
