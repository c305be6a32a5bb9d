// The rows as dots. They are merged into a few paths, which is far lighter than an element each.
import { classColour, paletteOf } from "../../model/colour.js";
import { perTree } from "../../model/subtree.js";

/** @typedef {import("./plane.js").Plane} Plane */
/** @typedef {import("d3-selection").Selection<SVGGElement, unknown, any, unknown>} Layer */

/** Shades of a regression's scale: more than the eye tells apart on a dot. */
const SHADES = 24;
/** The dots are dealt into this many sheets, so that no class always lies on top. */
const SHEETS = 7;

/** The colour of a class's index or of a value. */
export const colourOf = perTree((tree) => {
  if (tree.task !== "regression") return classColour;
  const { domain, of } = paletteOf(tree);
  const [low, step] = [domain[0], (domain[1] - domain[0]) / SHADES || 1];
  return (/** @type {number} */ value) => of(low + Math.round((value - low) / step) * step);
});

/** A dot's area counts how often the tree learned from its row. @type {WeakMap<Plane, {colour: string, path: string}[]>} */
const shapes = new WeakMap();

/** @param {Plane} plane */
function shapesOf(plane) {
  const { tree, dots, dotX, dotY, radius } = plane;
  const known =
    shapes.get(plane) ??
    dots.target.map((target, i) => {
      const r = Number((radius * Math.sqrt(dots.copies[i])).toFixed(1));
      const path = `M${(dotX[i] - r).toFixed(1)} ${dotY[i].toFixed(1)}a${r} ${r} 0 1 0 0-.01z`;
      return { colour: colourOf(tree)(target), path };
    });
  shapes.set(plane, known);
  return known;
}

/** @param {Layer} layer @param {Plane} plane @param {(index: number) => boolean} [wanted] */
export function drawDots(layer, plane, wanted = () => true) {
  const sheets = Array.from({ length: SHEETS }, () => /** @type {Map<string, string>} */ (new Map()));
  let drawn = 0;
  shapesOf(plane).forEach(({ colour, path }, i) => {
    if (!wanted(i)) return;
    const sheet = sheets[i % SHEETS];
    sheet.set(colour, (sheet.get(colour) ?? "") + path);
    drawn++;
  });
  layer
    .attr("data-count", drawn)
    .attr("stroke-width", plane.radius < 2 ? 0 : Math.min(1, plane.radius / 4))
    .selectAll("path")
    .data(sheets.flatMap((sheet) => [...sheet]))
    .join("path")
    .attr("fill", ([colour]) => colour)
    .attr("d", ([, path]) => path);
}

/** Rings some spots. @param {Layer} layer @param {Plane} plane @param {number[][]} spots */
export const drawRings = (layer, plane, spots) =>
  layer
    .selectAll("circle")
    .data(spots)
    .join("circle")
    .attr("cx", ([x]) => x)
    .attr("cy", ([, y]) => y)
    .attr("r", plane.radius + 3);
