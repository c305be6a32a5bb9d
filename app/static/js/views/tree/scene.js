// The SVG elements of a laid-out tree, and their motion from one layout to the next.
import { easeCubicInOut, easeCubicOut } from "d3";
import { animate } from "../../lib/clock.js";
import { paletteOf } from "../../model/colour.js";
import { BLOCK, branchLabel, CARD, faceOf, PICTURE, TAG, wedgeLabel, wedgeWidth } from "../../model/layout/face.js";
import { middlePath, stacked, stripePath } from "../../model/layout/ribbon.js";
import { add, drawCard, drawTab, drawTag, pictureBox, set } from "./card.js";
import { drawPicture } from "./picture.js";
import { rowsInFlight } from "./travellers.js";

/** @typedef {import("../../model/layout/layout.js").Layout} Layout */
/** @typedef {import("../../model/layout/plan.js").Item} Item */
/** @typedef {ReturnType<typeof createSprite>} Sprite */
/** Everything about a node that moves. `flow` is its ribbon's width, and `outlet` where that leaves the parent. @typedef {{x: number, y: number, width: number, height: number, flow: number, outlet: number}} Pose */

const THINNEST = 1.5;
/** A ribbon thinner than this is drawn as a line, which keeps its width on a slant. */
const LINE_BELOW = 2.5;
/** The share of a step's motion that passes before the cut. */
const CUT_AT = 0.35;
const POSE_PARTS = /** @type {const} */ (["x", "y", "width", "height", "flow", "outlet"]);

/** @param {Record<"links" | "labels" | "nodes", Element>} layers @param {number} id */
function createSprite(layers, id) {
  const card = add(layers.nodes, "g", { class: "node", role: "treeitem" });
  const pose = { x: 0, y: 0, width: 0, height: 0, flow: 0, outlet: 0 };
  return {
    id,
    card,
    frame: add(card, "rect", { class: "frame" }),
    tint: add(card, "rect", { class: "tint" }),
    content: add(card, "g"),
    picture: add(card, "g", { class: "picture" }),
    badge: add(card, "g", { class: "tag badge-tag" }),
    link: add(layers.links, "g", { class: "link" }),
    label: add(layers.labels, "g", { class: "tag tab" }),
    wedge: add(layers.links, "g", { class: "wedge", "data-wedge": id }),
    parent: /** @type {{pose: Pose, entering: boolean} | undefined} */ (undefined),
    face: /** @type {import("../../model/layout/face.js").Face | null} */ (null),
    stripes: /** @type {{from: number, to: number, colour: string}[]} */ ([]),
    /** The foot of its wedge, from its own top centre. */
    foot: /** @type {{x: number, y: number, width: number} | null} */ (null),
    /** What each part last showed, so that only a change redraws it. @type {Record<string, unknown>} */
    drawn: {},
    pose,
    from: pose,
    to: pose,
    entering: true,
    reshaped: false,
  };
}

/** @param {Sprite} sprite @param {string} part @param {unknown} key */
function changed({ drawn }, part, key) {
  const differs = drawn[part] !== key;
  drawn[part] = key;
  return differs;
}

/** @param {number} value */
const clamp = (value) => Math.max(0, Math.min(1, value));

/** @param {SVGElement} world the group that pans */
export function createScene(world) {
  const hidden = { "aria-hidden": "true" };
  const layers = {
    links: add(world, "g", hidden),
    travellers: add(world, "g", { ...hidden, class: "travellers" }),
    labels: add(world, "g", hidden),
    nodes: add(world, "g"),
  };
  /** @type {Map<number, Sprite>} */
  const sprites = new Map();
  /** @type {Sprite[]} */
  let leaving = [];
  let [size, spread] = [12, 1];
  let stop = () => {};

  /** The ribbon into a node as it stands now. The top node of a view that starts lower down has a stub. @param {Sprite} sprite */
  function ribbonOf({ pose, parent, label }) {
    const [x1, y1] = [pose.x * spread, pose.y * spread - (label.firstChild ? (TAG.height * size) / 12 : 0)];
    const x0 = parent ? parent.pose.x * spread + pose.outlet : x1;
    const y0 = parent ? parent.pose.y * spread + parent.pose.height : y1 - size * 2;
    return { x0, y0: Math.min(y0, y1), x1, y1, width: Math.max(THINNEST, pose.flow) };
  }

  /** @param {Sprite} sprite */
  function paint(sprite) {
    const { pose, foot, stripes } = sprite;
    const ribbon = ribbonOf(sprite);
    const [x, y] = [pose.x * spread, pose.y * spread];
    const shape = { x: -pose.width / 2, width: pose.width, height: pose.height };
    set(sprite.card, { transform: `translate(${x},${y})` });
    set(sprite.frame, shape);
    set(sprite.tint, shape);
    set(sprite.badge, { transform: `translate(0,${pose.height + size * 0.5})` });
    set(sprite.label, { transform: `translate(${x},${y})` });
    [...sprite.link.children].forEach((path, index) => {
      const isLine = path.hasAttribute("stroke");
      set(path, { d: isLine ? middlePath(ribbon) : stripePath(ribbon, stripes[index].from, stripes[index].to) });
    });
    if (!foot) return;
    const [apex, footX, footY] = [y + pose.height, x + foot.x * spread, y + foot.y * spread];
    const neck = Math.min(pose.width / 2, foot.width * 0.4);
    stripes.forEach(({ from, to }, index) => {
      const [a, b] = [from - 0.5, to - 0.5];
      const d = `M${x + a * neck},${apex}L${footX + a * foot.width},${footY}H${footX + b * foot.width}L${x + b * neck},${apex}Z`;
      set(sprite.wedge.children[index], { d });
    });
    set(/** @type {Element} */ (sprite.wedge.lastChild), { transform: `translate(${footX},${footY})` });
  }

  /** @param {Sprite} sprite @param {number} opacity */
  function fade({ card, link, label, wedge }, opacity) {
    for (const part of [card, link, label, wedge]) part.style.opacity = opacity < 1 ? String(opacity) : "";
  }

  /** @param {Sprite} sprite */
  const remove = ({ card, link, label, wedge }) => [card, link, label, wedge].map((part) => part.remove());

  /** Redraws the parts of one node that changed. `live` may have lost nodes that the layout still holds. @param {Sprite} sprite @param {Item} item @param {Layout} layout @param {Subtree} live */
  function dress(sprite, item, layout, live) {
    const { tree } = live;
    const { id, level } = item;
    const node = tree.nodes[id];
    const held = faceOf(tree, node, !layout.subtree.open[id], level, size);
    const cutHere = live.present[id] && !live.open[id] && !held.isLeaf;
    const face = cutHere ? faceOf(tree, node, true, level, size, held.width) : held;
    const palette = paletteOf(tree);
    const stripes = stacked(palette.stripes(node));
    const colours = JSON.stringify([stripes, node.prediction]);
    sprite.reshaped =
      Boolean(sprite.face && (sprite.face.level !== level || sprite.face.isLeaf !== face.isLeaf)) && !cutHere;
    Object.assign(sprite, { face, stripes });

    if (changed(sprite, "card", JSON.stringify([face, size, colours]))) {
      drawCard(sprite.content, tree, node, face, size);
      const rx = ((level === BLOCK ? 1.5 : level < CARD ? 6 : 8) * size) / 12;
      const colour = face.isLeaf ? palette.of(node.prediction) : "none";
      set(sprite.frame, { rx });
      set(sprite.tint, { rx, fill: colour, stroke: colour });
      sprite.picture.replaceChildren();
      sprite.drawn.picture = null;
    }
    const label = branchLabel(tree, id, level, size);
    if (changed(sprite, "label", [label, size, sprite.to.flow].join()))
      drawTab(sprite.label, label, size, sprite.to.flow);

    const thin = sprite.to.flow < LINE_BELOW;
    if (changed(sprite, "link", `${colours}${thin}${id > 0}`)) {
      sprite.link.replaceChildren();
      if (id > 0 && thin) add(sprite.link, "path", { class: "thread", stroke: palette.of(node.prediction) });
      else if (id > 0) for (const { colour } of stripes) add(sprite.link, "path", { fill: colour });
    }

    const wedge = item.children.find((child) => child.isWedge);
    const holds = wedge ? wedgeLabel(live.open[id] ? live.leaves[id] : layout.subtree.leaves[id], level) : [];
    const width = wedgeWidth(holds, size);
    sprite.foot = wedge ? { x: wedge.x - item.x, y: wedge.y - item.y, width } : null;
    if (changed(sprite, "wedge", wedge ? colours + holds + size : "")) {
      sprite.wedge.replaceChildren();
      if (wedge) for (const { colour } of stripes) add(sprite.wedge, "path", { fill: colour });
      const caption = wedge && add(sprite.wedge, "text");
      for (const [line, text] of holds.entries())
        if (caption) add(caption, "tspan", { x: 0, y: size * (line ? 1.05 : -0.3) }, `${text} `);
    }

    for (const part of [sprite.card, sprite.link, sprite.label]) part.toggleAttribute("data-faded", !live.present[id]);
    sprite.wedge.toggleAttribute("data-faded", !live.open[id]);
    for (const part of [sprite.card, sprite.link]) part.classList.toggle("vacant", node.samples === 0);
    sprite.card.classList.toggle("large", level === PICTURE);
    sprite.card.classList.toggle("forced", Boolean(node.forced));
  }

  /** Where each node of a layout comes to rest. @param {Layout} layout */
  function posesOf({ items, root, subtree }) {
    const { tree, open } = subtree;
    const widest = Math.min(
      root.room * 0.5,
      (root.level === PICTURE ? 76 : root.level >= CARD ? 54 : 40) * (size / 12),
    );
    const flowOf = (/** @type {Item} */ { id }) =>
      (widest * tree.nodes[id].samples) / (tree.nodes[root.id].samples || 1);
    /** @type {Map<Item, Pose>} */
    const poses = new Map();
    let taken = 0;
    for (const item of items.filter(({ isWedge }) => !isWedge)) {
      const { width, height } = faceOf(tree, tree.nodes[item.id], !open[item.id], item.level, size);
      const flow = flowOf(item);
      if (item.parent?.children[0] === item) taken = -flowOf(item.parent) / 2;
      poses.set(item, { x: item.x, y: item.y, width, height, flow, outlet: taken + flow / 2 });
      taken += flow;
    }
    return poses;
  }

  /** @param {Layout} layout @param {Subtree} live @param {number} duration in milliseconds */
  function show(layout, live, duration) {
    stop();
    for (const sprite of leaving) remove(sprite);
    size = layout.size;
    world.style.fontSize = `${size}px`;
    const poses = posesOf(layout);
    const kept = new Set([...poses.keys()].map(({ id }) => id));
    leaving = [...sprites.values()].filter(({ id }) => !kept.has(id));
    for (const sprite of leaving) {
      sprites.delete(sprite.id);
      for (const name of ["data-node", "data-pruned", "id", "role"]) sprite.card.removeAttribute(name);
      set(sprite.card, { "aria-hidden": "true" });
    }

    for (const [item, to] of poses) {
      const known = sprites.get(item.id);
      const sprite = known ?? createSprite(layers, item.id);
      const parent = item.parent ? sprites.get(item.parent.id) : undefined;
      Object.assign(sprite, { parent, to, from: known?.pose ?? to, entering: !known });
      sprites.set(item.id, sprite);
      dress(sprite, item, layout, live);
    }

    // One node that has just gained all its children is a split, and its rows are seen to flow down.
    const entering = [...sprites.values()].filter((sprite) => sprite.entering);
    const source = entering[0]?.parent;
    const isSplit = source && !source.entering && entering.every(({ parent }) => parent === source);
    const fly = isSplit && duration ? rowsInFlight(layers.travellers, entering, ribbonOf, size) : null;
    if (!fly) layers.travellers.replaceChildren();
    const still = (/** @type {Sprite} */ { from, to }) => POSE_PARTS.every((part) => from[part] === to[part]);
    const moves = entering.length || leaving.length || ![...sprites.values()].every(still);

    stop = animate(moves ? duration : 0, (progress) => {
      const moved = easeCubicInOut(clamp(progress / (isSplit ? 0.55 : 1)));
      const grown = isSplit ? easeCubicOut(clamp((progress - CUT_AT) / (1 - CUT_AT))) : moved;
      for (const sprite of sprites.values()) {
        const { from, to, parent } = sprite;
        sprite.pose = { ...to };
        for (const part of POSE_PARTS) sprite.pose[part] += (from[part] - to[part]) * (1 - moved);
        if (sprite.entering && parent) {
          sprite.pose.x += (parent.pose.x + to.outlet - to.x) * (1 - grown);
          sprite.pose.y += (parent.pose.y + parent.pose.height - to.y) * (1 - grown);
        }
        fade(sprite, sprite.entering ? grown : 1);
        const opacity = sprite.reshaped && progress < 1 ? String(clamp(moved * 2.5 - 1.5)) : "";
        sprite.content.style.opacity = sprite.picture.style.opacity = opacity;
        paint(sprite);
      }
      for (const sprite of leaving) {
        if (progress > 0.4) remove(sprite);
        else fade(sprite, 0.3 * (1 - progress / 0.4));
      }
      fly?.(clamp((progress - CUT_AT) / (1 - CUT_AT)));
      world.toggleAttribute("data-moving", progress < 1);
    });
  }

  return {
    sprites,
    show,
    ribbonOf,
    stop: () => stop(),
    /** Spaces the nodes out between two layouts of a zoom. @param {number} factor */
    setSpread(factor) {
      if (factor === spread) return;
      spread = factor;
      for (const sprite of sprites.values()) paint(sprite);
    },
    /** @param {Sprite} sprite @param {string} text */
    setBadge(sprite, text) {
      const shown = sprite.face?.level === BLOCK ? "" : text;
      if (changed(sprite, "badge", shown + size)) drawTag(sprite.badge, shown, size);
    },
    /** @param {Sprite} sprite @param {Tree} tree @param {import("./picture.js").Picture | undefined} picture */
    setPicture(sprite, tree, picture) {
      const { face } = sprite;
      if (!face || !changed(sprite, "picture", picture ?? tree)) return;
      drawPicture(sprite.picture, tree, tree.nodes[sprite.id], face.isLeaf, picture, pictureBox(face, size), size);
    },
  };
}
