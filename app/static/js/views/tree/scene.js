// The drawn nodes of a tree, and their motion from one layout to the next.

import { easeCubicInOut, easeCubicOut } from "d3";
import { animate } from "../../lib/clock.js";
import { language } from "../../lib/text.js";
import { wedgeOf } from "../../model/layout/draft.js";
import { BRIEF, faceOf, flatFaceOf, PICTURE } from "../../model/layout/face.js";
import { add } from "./card.js";
import { POSE_PARTS, Sprite } from "./sprite.js";
import { rowsInFlight } from "./travellers.js";

/** @typedef {import("../../model/layout/layout.js").Layout} Layout */
/** @typedef {import("./sprite.js").Pose} Pose */

/** The share of a step's motion that passes before the cut. */
const CUT_AT = 0.35;
/** Nodes that leave are gone by this share of the motion. */
const GONE_AT = 0.4;

/** @param {number} value */
const clamp = (value) => Math.max(0, Math.min(1, value));
/** @param {Pose} a @param {Pose} b */
const samePose = (a, b) => POSE_PARTS.every((part) => a[part] === b[part]);

/** Where each card of a layout comes to rest. @param {Layout} layout @returns {Pose[]} */
function posesOf({ cards, root, subtree: { tree }, size, heights, tabs }) {
  const widest = Math.min(
    root.room / 2,
    size * (root.level === PICTURE ? 6.4 : root.level >= BRIEF ? 5 : root.face?.sides ? 2.4 : 3.4),
  );
  const flowOf = (/** @type {number} */ id) => (widest * tree.nodes[id].samples) / (tree.nodes[root.id].samples || 1);
  let taken = 0;
  return cards.map((item) => {
    const { id, x, y, row, parent, face } = item;
    const flow = item.beneath ? 0 : flowOf(id);
    if (item.beneath) taken = (parent?.face?.width ?? 0) / 3;
    if (parent?.children[0] === item) taken = -flowOf(parent.id) / 2;
    taken += flow;
    const [width, height] = [face?.width ?? 0, face?.height ?? 0];
    return { x, y, width, height, flow, outlet: taken - flow / 2, reach: heights[row], lead: tabs[row] };
  });
}

/** @param {SVGElement} world the group that pans */
export function createScene(world) {
  const hidden = { "aria-hidden": "true" };
  const layers = {
    links: add(world, "g", hidden),
    travellers: add(world, "g", { ...hidden, class: "travellers" }),
    tabs: add(world, "g", hidden),
    nodes: add(world, "g"),
  };
  /** Parents come before their children. @type {Map<number, Sprite>} */
  const sprites = new Map();
  /** @type {Sprite[]} */
  let leaving = [];
  const scale = { size: 12, spread: 1 };
  let stop = () => {};

  /** @param {number} duration in milliseconds */
  function move(duration) {
    // One node that has just gained all its children is a split, and its rows are seen to flow down.
    const entering = [...sprites.values()].filter((sprite) => sprite.entering);
    const source = entering[0]?.parent;
    const isSplit = source && !source.entering && entering.every(({ parent }) => parent === source);
    const fly = rowsInFlight(layers.travellers, isSplit && duration ? entering : [], scale.size);

    stop = animate(duration, (progress) => {
      const moved = easeCubicInOut(clamp(progress / (isSplit ? 0.55 : 1)));
      const sinceCut = clamp((progress - CUT_AT) / (1 - CUT_AT));
      const grown = isSplit ? easeCubicOut(sinceCut) : moved;
      for (const sprite of sprites.values()) {
        const { from, to, parent } = sprite;
        sprite.pose = { ...to };
        for (const part of POSE_PARTS) sprite.pose[part] += (from[part] - to[part]) * (1 - moved);
        if (sprite.entering && parent) {
          sprite.pose.x += (parent.pose.x + to.outlet - to.x) * (1 - grown);
          sprite.pose.y += (parent.pose.y + parent.pose.reach + to.lead - to.y) * (1 - grown);
        }
        sprite.fade(sprite.entering ? grown : 1, sprite.reshaped ? clamp(0.15 + progress * 3) : 1);
        sprite.paint();
      }
      for (const sprite of leaving) {
        if (progress > GONE_AT) sprite.remove();
        else sprite.fade(0.25 * (1 - progress / GONE_AT));
      }
      fly(sinceCut);
      world.toggleAttribute("data-moving", progress < 1);
    });
  }

  /**
   * @param {Layout} layout @param {Subtree} live may have lost nodes that the layout still holds
   * @param {(id: number) => Decoration | null | undefined} decoration @param {number} duration in milliseconds
   */
  function show(layout, live, decoration, duration) {
    const poses = posesOf(layout);
    const before = new Map(sprites);
    const stays = ({ id } = layout.root, index = 0) =>
      before.has(id) && samePose(before.get(id)?.to ?? poses[index], poses[index]);
    // A layout that moves nothing must not interrupt a motion that is under way.
    const moves = before.size !== poses.length || !layout.cards.every(stays);
    if (scale.size !== layout.size || !world.style.fontSize) world.style.fontSize = `${layout.size}px`;
    scale.size = layout.size;

    sprites.clear();
    layout.cards.forEach((item, index) => {
      const { id, level, parent } = item;
      const sprite = before.get(id) ?? new Sprite(layers, id, poses[index], scale);
      const planned = /** @type {import("../../model/layout/face.js").Face} */ (item.face);
      const added = live !== layout.subtree && live.present[id] ? decoration(id) : null;
      // A held layout is shown again at every move of alpha, which leaves most of its faces as they are.
      const state = [live === layout.subtree, live.present[id], live.open[id], added?.badge, added?.short];
      const isStale = sprite.changed("face", planned, language.value, ...state);
      const reface = () => (planned.sides ? flatFaceOf : faceOf)(live, id, level, scale.size, added, planned);
      const face = live === layout.subtree ? planned : (!isStale && sprite.face) || reface();
      if (moves) {
        const reshaped = Boolean(sprite.face) && (sprite.face?.level !== level || sprite.face.isLeaf !== face.isLeaf);
        Object.assign(sprite, { from: sprite.pose, to: poses[index], entering: !before.has(id), reshaped });
      }
      sprite.parent = parent ? sprites.get(parent.id) : undefined;
      sprite.link.classList.toggle("glimpse", Boolean(item.beneath));
      const wedge = wedgeOf(item);
      const { leaves } = live.open[id] ? live : layout.subtree;
      sprite.dress(live, face, leaves[id], wedge && { x: wedge.x - item.x, y: wedge.y - item.y });
      sprites.set(id, sprite);
      if (!moves) sprite.touchUp();
    });
    if (!moves) return;

    stop();
    for (const sprite of leaving) sprite.remove();
    leaving = [...before.values()].filter(({ id }) => !sprites.has(id));
    for (const sprite of leaving) sprite.retire();
    move(duration);
  }

  return {
    world,
    sprites,
    show,
    stop: () => stop(),
    /** Spaces the nodes out between two layouts of a zoom. @param {number} factor */
    setSpread(factor) {
      scale.spread = factor;
      for (const sprite of sprites.values()) sprite.paint();
    },
  };
}
