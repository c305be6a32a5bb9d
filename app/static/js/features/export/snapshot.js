// A part of the page as plain SVG shapes, which look the same with none of the page's style sheets.
import { shorten } from "../../lib/measure.js";
import { add } from "../../views/tree/card.js";

const INHERITED = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
  stroke-linejoin paint-order font-size font-weight font-style text-anchor dominant-baseline visibility`.split(/\s+/);
/** Properties that are not inherited, with the value that needs no mention. */
const OWN = { opacity: "1", "stop-color": "rgb(0, 0, 0)", "vector-effect": "none" };
const FOR_THE_PAGE = /^(?:class|style|tabindex|role|data-.*|aria-.*)$/;
/** Where a line's baseline is, as a share of its box in the page's font. */
const BASELINE = 0.8;

/** A colour as rgb or rgba, the notation that every SVG reader knows; "none" if it is clear. @param {string} colour */
function plainColour(colour) {
  const mixed = colour.match(/^color\(srgb (\S+) (\S+) (\S+)(?: \/ (\S+))?\)$/)?.slice(1);
  const plain = mixed
    ? `rgba(${mixed.map((part, i) => (i < 3 ? Math.round(255 * Number(part)) : (part ?? 1)))})`
    : colour;
  return /^rgba\(.*, ?0\)$/.test(plain) ? "none" : plain.replace(/^url\("(#.*)"\)/, "url($1)");
}

/** @param {SVGElement} source @param {Element} parent @param {CSSStyleDeclaration | null} inherited @returns {Element | undefined} */
function copyShape(source, parent, inherited) {
  const style = getComputedStyle(source);
  if (style.display === "none" || source.localName === "title") return;
  const copy = add(parent, source.localName);
  for (const { name, value } of source.attributes) {
    if (!FOR_THE_PAGE.test(name) && !INHERITED.includes(name)) copy.setAttribute(name, value);
  }
  for (const name of [...INHERITED, ...Object.keys(OWN)]) {
    const value = style.getPropertyValue(name);
    const usual = OWN[/** @type {keyof OWN} */ (name)] ?? inherited?.getPropertyValue(name);
    if (value !== usual) copy.setAttribute(name, plainColour(value).replaceAll("px", ""));
  }
  for (const child of source.childNodes) {
    if (child instanceof SVGElement) copyShape(child, copy, style);
    else if (child instanceof Text && source instanceof SVGTextContentElement) copy.append(child.data);
  }
  return copy;
}

/** A text's lines, as the browser wrapped them. @param {Text} node */
function linesOf(node) {
  const range = new Range();
  /** @type {{text: string, box: DOMRect}[]} */
  const lines = [];
  for (const { 0: character, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const [box, last] = [range.getBoundingClientRect(), lines.at(-1)];
    if (last && (!box.width || box.top < last.box.top + last.box.height / 2)) last.text += character;
    else if (character.trim()) lines.push({ text: character, box });
  }
  return lines;
}

/** @param {Text} node @param {Element} parent @param {CSSStyleDeclaration} style */
function copyText(node, parent, style) {
  const [size, weight] = [Number.parseFloat(style.fontSize), Number(style.fontWeight)];
  const edge = style.textOverflow === "ellipsis" ? node.parentElement?.getBoundingClientRect().right : undefined;
  for (const { text, box } of linesOf(node)) {
    const place = { x: box.left, y: box.top + BASELINE * box.height };
    const look = { fill: plainColour(style.color), "font-size": size, "font-weight": weight };
    add(parent, "text", { ...place, ...look }, edge ? shorten(text.trim(), edge - box.left + 1, size, weight) : text);
  }
}

/** @param {Element} source @param {Element} parent */
function copyBox(source, parent) {
  const style = getComputedStyle(source);
  if (style.display === "none" || source.matches(".sr-only, input, select")) return;
  const { x, y, width, height } = source.getBoundingClientRect();
  if (source instanceof SVGSVGElement) {
    const copy = copyShape(source, parent, null);
    for (const [name, value] of Object.entries({ x, y, width, height, overflow: style.overflowX }))
      copy?.setAttribute(name, String(value));
    return;
  }
  if (source instanceof HTMLCanvasElement) {
    add(parent, "image", { x, y, width, height, href: source.toDataURL(), preserveAspectRatio: "none" });
    return;
  }
  const fill = plainColour(style.backgroundColor);
  const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius), height / 2);
  if (fill !== "none" && width) add(parent, "rect", { x, y, width, height, rx, fill });
  for (const child of source.childNodes) {
    if (child instanceof Element) copyBox(child, parent);
    else if (child instanceof Text) copyText(child, parent, style);
  }
}

/** Runs `work` with the light theme in force. Nothing is painted meanwhile. @template T @param {() => T} work */
export function onPaper(work) {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  dataset.theme = "light";
  try {
    return work();
  } finally {
    dataset.theme = theme;
  }
}

/** A group in the window's coordinates. @param {Element} source @param {Element} parent */
export function snapshot(source, parent) {
  const group = add(parent, "g");
  copyBox(source, group);
  return /** @type {SVGGElement} */ (group);
}
