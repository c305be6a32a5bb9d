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
 */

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

  return {
    tree,
    /** @param {Subtree} subtree */
    paths({ open }) {
      /** @type {Map<string, string[]>} */
      const fills = new Map();
      /** The other features that hatched tiles ask about. @type {Set<string>} */
      const others = new Set();
      const [hatched, cuts, steps] = /** @type {string[][]} */ ([[], [], []]);
      let joined = false;
      for (let waiting = [root], next = waiting.pop(); next; next = waiting.pop()) {
        const { node, path, paint, edges } = next;
        const parts = open[node] ? partsOf(next) : null;
        if (parts) {
          if (next.cuts) cuts.push(next.cuts);
          for (let i = parts.length; i--; ) waiting.push(parts[i]);
        } else if (open[node] || node === UNDECIDED) {
          hatched.push(path);
          if (open[node]) others.add(String(tree.nodes[node].split?.feature));
          joined = false;
        } else {
          if (!fills.get(paint)?.push(path)) fills.set(paint, [path]);
          if (!plane.curve) continue;
          const height = plane.y(Number(tree.nodes[node].prediction)).toFixed(1);
          steps.push(`${joined ? "L" : "M"}${edges[0]} ${height}H${edges[2]}`);
          joined = true;
        }
      }
      return {
        fills: [...fills].map(([paint, paths]) => ({ paint, path: paths.join("") })),
        others: [...others],
        hatched: hatched.join(""),
        cuts: cuts.join(""),
        steps: steps.join(""),
        nCuts: cuts.length,
      };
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
