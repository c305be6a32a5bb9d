// A subtree's regions as a few paths. Tiles are made when first needed and kept, and none is smaller than a pixel.
import { axisOfSplit, divide, UNDECIDED, wholePlane } from "./boxes.js";
import { colourOf } from "./dots.js";
import { rectangle } from "./plane.js";

/** @typedef {import("./plane.js").Plane} Plane */
/** @typedef {import("./boxes.js").Part} Part */
/**
 * @typedef {object} Tile
 * @property {number} node
 * @property {import("./boxes.js").Box} box
 * @property {number[]} edges
 * @property {string} path
 * @property {string} paint
 * @property {Tile[] | null} [parts] null where the node asks about another feature
 * @property {string} [cuts]
 * @property {Patch} [patch]
 */
/**
 * Part of the picture, which a step redraws only if it changes something there.
 * @typedef {object} Patch
 * @property {number[][]} asked the nodes that it depends on, and whether each was split
 * @property {Map<string, string>} fills a path for each paint
 * @property {string[]} cuts
 * @property {string} hatched
 * @property {string[]} others the features that its hatched tiles ask about
 * @property {string} steps
 * @property {Tile[]} smaller tiles that are patches of their own
 */

/** The plot is redrawn in about this many patches. */
const PATCHES = 40;

/** A cut that leaves less than this many pixels beside it is shown by the change of colour alone. */
const THINNEST = 4;

/** A region's colour and opacity, with a space between. It is the paler, the more mixed its rows. @param {Tree} tree @param {TreeNode} node */
export function paintOf(tree, { prediction, counts, samples }) {
  if (!counts) return `${colourOf(tree)(Number(prediction))} 0.34`;
  const index = tree.classes.indexOf(String(prediction));
  const even = 1 / counts.length;
  const purity = samples && even < 1 ? (counts[index] / samples - even) / (1 - even) : 0;
  return `${colourOf(tree)(index)} ${(0.1 + 0.05 * Math.round(3 * purity)).toFixed(2)}`;
}

/** The lines between the parts of one box. @param {Plane} plane @param {Part[]} parts @param {number} axis */
export function cutsBetween(plane, parts, axis) {
  const lines = parts.slice(1).map(({ box }) => {
    const [left, top, right, bottom] = plane.edges(box);
    const atTheEnd = box[axis][0] >= plane.axes[axis].domain[1];
    return atTheEnd ? "" : `M${left} ${bottom}${axis ? `H${right}` : `V${top}`}`;
  });
  return lines.join("");
}

/** @param {Plane} plane @param {Tree} tree */
export function tiling(plane, tree) {
  /** @param {Part} part @returns {Tile} */
  function tile({ node, box }) {
    const edges = plane.edges(box);
    return {
      node,
      box,
      edges,
      path: rectangle(edges),
      paint: node === UNDECIDED ? "" : paintOf(tree, tree.nodes[node]),
    };
  }
  const root = tile({ node: 0, box: wholePlane(plane.axes) });

  /** @param {Tile} whole */
  function partsOf(whole) {
    if (whole.parts !== undefined) return whole.parts;
    const parts = divide(tree.nodes[whole.node], whole.box, plane.axes);
    const axis = axisOfSplit(tree.nodes[whole.node], plane.axes);
    const extent = (/** @type {Tile} */ { edges }) => edges[axis + 2] - edges[axis];
    whole.parts = parts?.map(tile).filter((part) => extent(part) > 0) ?? null;
    const clear = whole.node === 0 || whole.parts?.every((part) => extent(part) >= THINNEST);
    whole.cuts = parts && clear ? cutsBetween(plane, parts, axis) : "";
    return whole.parts;
  }

  const area = (/** @type {Tile} */ { edges }) => (edges[2] - edges[0]) * (edges[3] - edges[1]);

  /** Draws a tile, but only lists the split tiles in it that are no larger than `least`. @param {Tile} whole @param {Uint8Array} open @param {number} least @returns {Patch} */
  function patchOf(whole, open, least) {
    if (whole.patch?.asked.every(([node, was]) => open[node] === was)) return whole.patch;
    /** @type {Patch} */
    const patch = { asked: [], fills: new Map(), cuts: [], hatched: "", others: [], steps: "", smaller: [] };
    let joined = false;
    for (let waiting = [whole], next = waiting.pop(); next; next = waiting.pop()) {
      const { node, path, paint, edges } = next;
      const parts = open[node] ? partsOf(next) : null;
      patch.asked.push([node, open[node]]);
      if (parts && area(next) <= least) patch.smaller.push(next);
      else if (parts) {
        if (next.cuts) patch.cuts.push(next.cuts);
        for (let i = parts.length; i--; ) waiting.push(parts[i]);
      } else if (open[node] || node === UNDECIDED) {
        patch.hatched += path;
        if (open[node]) patch.others.push(String(tree.nodes[node].split?.feature));
        joined = false;
      } else {
        patch.fills.set(paint, (patch.fills.get(paint) ?? "") + path);
        if (!plane.curve) continue;
        const height = plane.y(Number(tree.nodes[node].prediction)).toFixed(1);
        patch.steps += `${joined ? "L" : "M"}${edges[0]} ${height}H${edges[2]}`;
        joined = true;
      }
    }
    whole.patch = patch;
    return patch;
  }

  return {
    /** A patch in which nothing has changed is the same object as before. @param {Subtree} subtree */
    patches({ open }) {
      // A step function is one line, and has no more steps than the plot has pixels across.
      const top = patchOf(root, open, plane.curve ? 0 : area(root) / PATCHES);
      return [top, ...top.smaller.map((part) => patchOf(part, open, 0))];
    },

    /** The deepest node that every row at a spot reaches. @param {Subtree} subtree @param {number[]} spot */
    nodeAt({ open }, [x, y]) {
      for (let at = root; ; ) {
        const parts = open[at.node] ? partsOf(at) : null;
        const inner = parts?.find(({ edges }) => x >= edges[0] && x <= edges[2] && y >= edges[1] && y <= edges[3]);
        if (!inner || inner.node === UNDECIDED) return at.node;
        at = inner;
      }
    },
  };
}
