// Draws what is inside a node's frame, from its top centre. Lengths are in twelfths of the text size.
import { textWidth } from "../../lib/measure.js";
import {
  BLOCK,
  BRIEF,
  DOT_ROOM,
  FOOTER,
  LEVELS,
  PICTURE,
  RUN_GAP,
  runsWidth,
  TAB,
  tabWidth,
} from "../../model/layout/face.js";

/** @typedef {import("../../model/layout/face.js").Face} Face */

const PICTURE_BOX = { top: 25, height: 60 };
/** How far a picture pushes down what follows it. */
const PICTURE_ROOM = 67;

/**
 * @param {Element} parent @param {string} name @param {Record<string, string | number>} [attributes]
 * @param {string} [text]
 */
export function add(parent, name, attributes = {}, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  set(element, attributes);
  if (text) element.textContent = text;
  return parent.appendChild(element);
}

/** @param {Element} element @param {Record<string, string | number>} attributes */
export function set(element, attributes) {
  for (const name in attributes) {
    // Setting an attribute costs a new layout even when its value is the same.
    const value = String(attributes[name]);
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** @param {Face} face @param {number} size */
export const cornerRadius = ({ level }, size) => ((level === BLOCK ? 1.5 : level < BRIEF ? 6 : 8) * size) / 12;

/**
 * A branch's condition, on a tab that stands on the card and that its ribbon runs into.
 * @param {Element} group @param {string} text @param {number} size @param {number} flow the ribbon's width
 */
export function drawTab(group, text, size, flow) {
  group.replaceChildren();
  if (!text) return;
  const [width, height, rx] = [Math.max(tabWidth(text, size), flow + size * 0.8), (TAB.height * size) / 12, size * 0.4];
  add(group, "rect", { x: -width / 2, y: -height, width, height: height + rx, rx });
  add(group, "text", { y: -height / 2 + size * 0.34 }, text);
}

/** Where a card's picture goes. @param {Face} face @param {number} size */
export function pictureBox({ width }, size) {
  const unit = size / 12;
  const padding = LEVELS[PICTURE].padding * unit;
  return {
    x: padding - width / 2,
    y: PICTURE_BOX.top * unit,
    width: width - 2 * padding,
    height: PICTURE_BOX.height * unit,
  };
}

/**
 * A band at one end of a flat card: the left one, for its condition, if the width is negative.
 * @param {Element} group @param {Face} face @param {string} text @param {number} width @param {number} size
 */
function drawSide(group, face, text, width, size) {
  const sign = Math.sign(width);
  const [edge, r, bottom] = [sign * (face.width / 2 - 0.5), cornerRadius(face, size) - 0.5, face.height - 0.5];
  const d = `M${edge - width},0.5H${edge - sign * r}Q${edge},0.5 ${edge},${r}V${bottom - r}Q${edge},${bottom} ${edge - sign * r},${bottom}H${edge - width}Z`;
  const side = add(group, "g", { class: width < 0 ? "condition" : "footer" });
  add(side, "path", { d });
  add(side, "text", { x: edge - width / 2, y: face.height / 2 + size * 0.36 }, text);
}

/** A band across the bottom of a card. @param {Element} group @param {Face} face @param {number} size */
function drawFooter(group, face, size) {
  const [half, band, r] = [face.width / 2 - 0.5, (FOOTER * size) / 12, cornerRadius(face, size) - 0.5];
  const [top, bottom] = [face.height - band, face.height - 0.5];
  const d = `M${-half},${top}H${half}V${bottom - r}q0,${r} ${-r},${r}H${r - half}q${-r},0 ${-r},${-r}Z`;
  const footer = add(group, "g", { class: "footer" });
  add(footer, "path", { d });
  add(footer, "text", { y: top + band / 2 + size * 0.32 }, face.footer);
}

/**
 * @param {Element} group @param {{from: number, to: number, colour: string}[]} stripes @param {Face} face
 * @param {number} size
 */
export function drawCard(group, stripes, face, size) {
  const unit = size / 12;
  const { level } = face;
  group.replaceChildren();

  const lowered = level === PICTURE ? PICTURE_ROOM : 0;
  const [y, height] = level === BLOCK ? [0, LEVELS[BLOCK].height] : level < BRIEF ? [18.5, 3.5] : [22 + lowered, 6];
  const { left, right } = face.sides ?? { left: 0, right: 0 };
  const [width, centre] = [face.width - left - right - 2 * LEVELS[level].padding * unit, (left - right) / 2];
  const bar = add(group, "g", { class: "bar" });
  for (const { from, to, colour } of stripes) {
    add(bar, "rect", {
      x: centre + (from - 0.5) * width,
      y: y * unit,
      width: (to - from) * width,
      height: height * unit,
      fill: colour,
    });
  }
  if (level === BLOCK) return;

  add(group, "text", { class: "title", x: centre, y: (level < BRIEF ? 14.5 : 16.5) * unit }, face.title);
  if (face.facts) add(group, "text", { class: "facts", y: (41.5 + lowered) * unit }, face.facts);

  let x = -runsWidth(face.tally, size) / 2;
  const baseline = (57.5 + lowered) * unit;
  for (const { text, colour } of face.tally) {
    if (colour) add(group, "circle", { cx: x + 3.5 * unit, cy: baseline - 4.3 * unit, r: 3.5 * unit, fill: colour });
    if (colour) x += DOT_ROOM * unit;
    add(group, "text", { class: "tally", x, y: baseline }, text);
    x += textWidth(text, size) + RUN_GAP * unit;
  }
  if (left) drawSide(group, face, face.tab, -left, size);
  if (face.footer && right) drawSide(group, face, face.footer, right, size);
  else if (face.footer) drawFooter(group, face, size);
}
