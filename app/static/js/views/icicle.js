// The whole tree at a glance: a row a depth, each node as wide as its rows and striped by class.
import { rgb } from "d3";
import { paletteOf } from "../model/colour.js";
import { stacked } from "../model/layout/ribbon.js";

const OPACITY = { present: 255, elsewhere: 130, cut: 36 };

/** @typedef {{tree: Tree, image: ImageData, ids: Int32Array}} Raster */

/** @type {WeakMap<HTMLCanvasElement, Raster>} */
const rasters = new WeakMap();

/**
 * Finds the node and the colour under each pixel, once a tree. After that a step only changes opacities,
 * at a cost that does not depend on the number of nodes.
 * @param {Tree} tree @param {number} width @param {number} height @returns {Raster}
 */
function rasterOf(tree, width, height) {
  const { nodes } = tree;
  const image = new ImageData(width, height);
  const ids = new Int32Array(width * height).fill(-1);
  const levels = nodes.reduce((deepest, node) => Math.max(deepest, node.depth), 0) + 1;
  const rowGap = height / levels >= 5 ? 1 : 0;
  /** @type {Map<number, {to: number, channels: number[]}[]>} */
  const stripesOf = new Map();
  /** @param {TreeNode} node */
  const stripes = (node) => {
    const known =
      stripesOf.get(node.id) ??
      stacked(paletteOf(tree).stripes(node)).map(({ to, colour }) => {
        const { r, g, b } = rgb(colour);
        return { to, channels: [r, g, b] };
      });
    stripesOf.set(node.id, known);
    return known;
  };

  for (let x = 0; x < width; x++) {
    let offset = ((x + 0.5) / width) * nodes[0].samples;
    /** @type {TreeNode | undefined} */
    let node = nodes[0];
    while (node) {
      const [top, bottom] = [node.depth, node.depth + 1].map((level) => Math.floor((level * height) / levels));
      const share = offset / node.samples;
      const isEdge = offset < nodes[0].samples / width && node.samples * width > 6 * nodes[0].samples && x > 0;
      const stripe = top < bottom && !isEdge && stripes(node).find(({ to }) => share <= to);
      for (let y = top; stripe && y < bottom - rowGap; y++) {
        ids[y * width + x] = node.id;
        image.data.set(stripe.channels, 4 * (y * width + x));
      }
      /** @type {number[]} */
      const children = node.children;
      node = undefined;
      for (const id of children) {
        if (offset < nodes[id].samples) {
          node = nodes[id];
          break;
        }
        offset -= nodes[id].samples;
      }
    }
  }
  return { tree, image, ids };
}

/**
 * Draws at the canvas's own `width` and `height`. Parts that the subtree lacks are faded.
 * @param {HTMLCanvasElement} canvas @param {Subtree} subtree
 * @param {Uint8Array} within 1 for the nodes of the part in view
 */
export function drawIcicle(canvas, { tree, present }, within) {
  const { width, height } = canvas;
  if (!width || !height) return;
  let raster = rasters.get(canvas);
  if (raster?.tree !== tree || raster.image.width !== width || raster.image.height !== height) {
    raster = rasterOf(tree, width, height);
    rasters.set(canvas, raster);
  }
  const { image, ids } = raster;
  for (let pixel = 0; pixel < ids.length; pixel++) {
    const id = ids[pixel];
    if (id < 0) continue;
    image.data[4 * pixel + 3] = !present[id] ? OPACITY.cut : within[id] ? OPACITY.present : OPACITY.elsewhere;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * The node at a point of a drawn icicle, or the nearest above it.
 * @param {HTMLCanvasElement} canvas @param {number} x @param {number} y as shares of its size
 */
export function icicleNodeAt(canvas, x, y) {
  const { width, height } = canvas;
  const column = Math.min(width - 1, Math.floor(x * width));
  for (let row = Math.min(height - 1, Math.floor(y * height)); row >= 0; row--) {
    const id = rasters.get(canvas)?.ids[row * width + column] ?? -1;
    if (id >= 0) return id;
  }
  return 0;
}

/** Where a node's rows lie across the icicle, as shares of its width. @param {Tree} tree @param {number} id */
export function icicleSpan({ nodes }, id) {
  let before = 0;
  for (let node = nodes[id]; node.parent !== null; node = nodes[node.parent]) {
    for (const sibling of nodes[node.parent].children) if (sibling < node.id) before += nodes[sibling].samples;
  }
  return { left: before / nodes[0].samples, width: nodes[id].samples / nodes[0].samples };
}
