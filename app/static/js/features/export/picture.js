// A picture that stands alone: a drawing on white with its legend, as SVG or PNG.

import { signal } from "signals";
import { download } from "../../api.js";
import { textSize } from "../../lib/appearance.js";
import { FONT, shorten, textWidth } from "../../lib/measure.js";
import { classColour, paletteOf, rampColour } from "../../model/colour.js";
import { predictionText } from "../../model/describe.js";
import { mainTimeline } from "../../panels/transport.js";
import { add, set } from "../../views/tree/card.js";
import { treeView } from "../../views/tree.js";
import { onPaper, snapshot } from "./snapshot.js";

const MARGIN = 16;
/** How far a chart's labels may stand outside its own box. */
const OVERHANG = 24;
const LEAST_WIDTH = 280;
const RAMP_STEPS = 24;
/** PNGs are about this wide, at three to eight times the size on screen, and within what every browser's canvas holds. */
const PNG = { width: 3000, least: 3, most: 8, pixels: 16e6 };

const offScreen = () =>
  document.body.appendChild(Object.assign(document.createElement("div"), { className: "off-screen", inert: true }));

/** What the colours mean, wrapped to a width. Returns its height. @param {Element} group @param {Tree} tree @param {number} width */
function drawLegend(group, tree, width) {
  const size = textSize.peek() + (width > 700 ? 2 : 0);
  const ink = getComputedStyle(document.documentElement);
  let [x, y] = [0, size];
  /** @param {string} words @param {string[]} colours @param {string} [tone] */
  function entry(words, colours, tone = "--ink") {
    const step = colours.length > 1 ? size / 4 : size * 0.8;
    const key = colours.length && colours.length * step + size * 0.4;
    const text = shorten(words, width - key, size);
    if (x && x + key + textWidth(text, size) > width) [x, y] = [0, y + size * 1.6];
    colours.forEach((fill, index) => {
      const shape = colours.length > 1 ? { width: step + 0.5, rx: 0 } : { width: step, rx: 2.5 };
      add(group, "rect", { x: x + index * step, y: y - size * 0.76, height: size * 0.8, fill, ...shape });
    });
    add(group, "text", { x: x + key, y, "font-size": size, fill: ink.getPropertyValue(tone) }, text);
    x += key + textWidth(text, size) + size * (tree.classes.length || tone !== "--ink" ? 1.2 : 0.4);
  }
  entry(tree.target, [], "--muted");
  for (const [index, name] of tree.classes.entries()) entry(name, [classColour(index)]);
  if (tree.task === "regression") {
    const [low, high] = paletteOf(tree).domain.map((end) => predictionText(tree, end));
    entry(low, []);
    entry(
      high,
      Array.from({ length: RAMP_STEPS }, (_, step) => rampColour(step / (RAMP_STEPS - 1))),
    );
  }
  return y + size * 0.3;
}

/**
 * @param {Element} source @param {Tree | null} tree whose colours need a legend
 * @returns {SVGSVGElement} cropped to what is drawn
 */
export function pictureOf(source, tree) {
  const holder = offScreen();
  const svg = /** @type {SVGSVGElement} */ (
    add(holder, "svg", { "font-family": FONT, "text-rendering": "geometricPrecision" })
  );
  const paper = add(svg, "rect", { fill: "#fff" });
  onPaper(() => {
    const drawing = snapshot(source, svg);
    const [ink, room] = [drawing.getBBox(), source.getBoundingClientRect()];
    const [left, top] = [Math.max(ink.x, room.left - OVERHANG), Math.max(ink.y, room.top - OVERHANG)];
    const drawnWidth = Math.min(ink.x + ink.width, room.right + OVERHANG) - left;
    const drawnHeight = Math.min(ink.y + ink.height, room.bottom + OVERHANG) - top;
    const inner = Math.max(drawnWidth, tree ? LEAST_WIDTH : 0);
    set(drawing, { transform: `translate(${MARGIN + (inner - drawnWidth) / 2 - left},${MARGIN - top})` });
    const legend = add(svg, "g", { transform: `translate(${MARGIN},${drawnHeight + 2 * MARGIN})` });
    const below = tree ? MARGIN + drawLegend(legend, tree, inner) : 0;
    const [width, height] = [inner, drawnHeight + below].map((side) => Math.ceil(side + 2 * MARGIN));
    set(svg, { width, height, viewBox: `0 0 ${width} ${height}` });
    set(paper, { width, height });
  });
  holder.remove();
  return svg;
}

/**
 * A view drawn afresh in the room given, whatever the window's size.
 * @param {Component} component @param {Record<string, number>} room in pixels
 * @param {(element: Element) => Element | false | null} drawing what to copy, once it is drawn @param {Tree | null} tree
 */
async function drawnAfresh(component, room, drawing, tree) {
  const holder = offScreen();
  const element = holder.appendChild(document.createElement("div"));
  for (const [side, pixels] of Object.entries(room)) element.style.setProperty(side, `${pixels}px`);
  const dispose = component(element);
  let source = drawing(element);
  for (; !source; source = drawing(element)) await new Promise(requestAnimationFrame);
  const picture = pictureOf(source, tree);
  dispose();
  holder.remove();
  return picture;
}

/**
 * @param {Subtree} subtree @param {{width: number, height: number}} room
 * @param {import("../../views/tree.js").TreeViewOptions["decorate"]} [decorate]
 */
export const treePicture = (subtree, room, decorate) =>
  drawnAfresh(
    treeView({ subtree: signal(subtree), decorate, duration: () => 0 }),
    room,
    (element) => !element.querySelector("[data-moving]") && element.querySelector("svg.tree:has([data-other-node])"),
    subtree.tree,
  );

/** The timeline's chart is a low strip on the page, and gets a figure's height here. */
export const errorPicture = () =>
  drawnAfresh(mainTimeline, { width: 720 }, (element) => element.querySelector(".chart .line") && element, null);

async function fontAddress() {
  const font = await download(new URL("../../../vendor/inter.woff2", import.meta.url).href);
  const reader = new FileReader();
  reader.readAsDataURL(font);
  await new Promise((resolve) => reader.addEventListener("load", resolve));
  return String(reader.result);
}

/** The file carries the page's font, so that its words keep the room that was measured for them. @param {SVGSVGElement} svg */
export async function svgFile(svg) {
  const font = `<style>@font-face{font-family:Inter;font-weight:100 900;src:url(${await fontAddress()})}</style>`;
  // XML cannot hold most control characters.
  const markup = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}|[\ufffe\uffff]/gu, " ");
  return new Blob([markup.replace(/<\/svg>$/, `${font}</svg>`)], { type: "image/svg+xml" });
}

/** @param {HTMLImageElement} image of an SVG file @returns {Promise<Blob>} */
export async function pngFile(image) {
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const wanted = Math.min(PNG.most, Math.max(PNG.least, PNG.width / width));
  const scale = Math.min(wanted, Math.sqrt(PNG.pixels / (width * height)));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.floor(width * scale), Math.floor(height * scale)];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // toBlob is no faster, and can wait seconds for the browser to find an idle moment.
  const [, base64 = ""] = canvas.toDataURL().split(",");
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type: "image/png" });
}
