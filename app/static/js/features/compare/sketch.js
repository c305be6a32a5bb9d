// A tree too small for words: a bar of class shares for each node, and a ribbon for each branch.
import { html, svg } from "lit";
import { paletteOf } from "../../model/colour.js";

/** The room, in the picture's own units. */
const [WIDTH, HEIGHT] = [100, 60];
/** The root's width, the least width of any node, and the height of all. */
const [ROOT, THINNEST, BAR] = [52, 1.6, 3.6];

/** @param {Tree} tree whose colours to use @param {TreeNode[]} nodes of the tree to draw @param {number} levels beneath the root */
export function sketch(tree, nodes, levels) {
  const palette = paletteOf(tree);
  const drawn = nodes.filter(({ depth }) => depth <= levels);
  const childrenOf = (/** @type {TreeNode} */ node) =>
    node.depth < levels ? node.children.filter((id) => nodes[id].samples) : [];
  const widthOf = (/** @type {number} */ id) => Math.max(THINNEST, (ROOT * nodes[id].samples) / nodes[0].samples);
  const top = (/** @type {number} */ id) => (nodes[id].depth * (HEIGHT - BAR)) / levels;

  // Each end of a branch has its own width and a gap; a node stands over the middle of its branches.
  const [room, start, middle] = [0, 0, 0].map(() => new Float64Array(nodes.length));
  const ends = drawn.filter((node) => node.samples && !childrenOf(node).length);
  const gap = Math.min(12, Math.max(0, WIDTH - ends.reduce((sum, { id }) => sum + widthOf(id), 0)) / ends.length);
  for (const node of drawn.toReversed()) {
    room[node.id] = childrenOf(node).reduce((sum, id) => sum + room[id], 0) || widthOf(node.id) + gap;
  }
  for (const node of drawn) {
    let next = start[node.id];
    for (const id of childrenOf(node)) [start[id], next] = [next, next + room[id]];
  }
  for (const node of drawn.toReversed()) {
    const below = childrenOf(node);
    const pull = below.reduce((sum, id) => sum + middle[id] * nodes[id].samples, 0);
    middle[node.id] = below.length ? pull / node.samples : start[node.id] + room[node.id] / 2;
  }

  /** One path a colour. @type {Map<string, string>[]} */
  const [bars, ribbons] = [new Map(), new Map()];
  /** @param {Map<string, string>} paths @param {number} id @param {(from: number, to: number) => string} shape of a stripe between two shares */
  function addStripes(paths, id, shape) {
    let from = 0;
    for (const { colour, share } of palette.stripes(nodes[id])) {
      paths.set(colour, (paths.get(colour) ?? "") + shape(from, from + share));
      from += share;
    }
  }
  const across = (/** @type {number} */ id, /** @type {number} */ share) => middle[id] + (share - 0.5) * widthOf(id);
  for (const node of drawn.filter(({ samples }) => samples)) {
    addStripes(
      bars,
      node.id,
      (from, to) => `M${across(node.id, from)} ${top(node.id)}H${across(node.id, to)}v${BAR}H${across(node.id, from)}z`,
    );
    let before = 0;
    for (const id of childrenOf(node)) {
      const part = nodes[id].samples / node.samples;
      const [y0, y1] = [top(node.id) + BAR, top(id)];
      const bend = (y0 + y1) / 2;
      addStripes(ribbons, id, (from, to) => {
        const [a, b] = [from, to].map((share) => across(node.id, before + share * part));
        const [c, d] = [across(id, from), across(id, to)];
        return `M${a} ${y0}C${a} ${bend} ${c} ${bend} ${c} ${y1}H${d}C${d} ${bend} ${b} ${bend} ${b} ${y0}z`;
      });
      before += part;
    }
  }
  const width = Math.max(WIDTH, room[0]);
  const paths = (/** @type {Map<string, string>} */ byColour) =>
    [...byColour].map(([colour, path]) => svg`<path fill=${colour} d=${path} />`);
  return html`<svg viewBox="${(room[0] - width) / 2} 0 ${width} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
    <g class="ribbons">${paths(ribbons)}</g>${paths(bars)}
  </svg>`;
}
