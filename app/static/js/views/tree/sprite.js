// The SVG elements of one drawn node: its card, its tab, the ribbon into it, and the wedge beneath it.
import { paletteOf } from "../../model/colour.js";
import { PICTURE, wedgeLabel, wedgeWidth } from "../../model/layout/face.js";
import { middlePath, stacked, stripePath } from "../../model/layout/ribbon.js";
import { add, cornerRadius, drawCard, drawTab, pictureBox, set } from "./card.js";
import { drawPicture } from "./picture.js";

/** @typedef {import("../../model/layout/face.js").Face} Face */

/**
 * Everything about a node that moves. `flow` is the width of its ribbon, which leaves the parent at `outlet`.
 * Ribbons bend only between rows: from `reach` beneath a card's top to `lead` above the next one's.
 */
export const POSE_PARTS = /** @type {const} */ (["x", "y", "width", "height", "flow", "outlet", "reach", "lead"]);
/** @typedef {Record<(typeof POSE_PARTS)[number], number>} Pose */

const THINNEST = 1.5;
/** A ribbon thinner than this is drawn as a line, which keeps its width on a slant. */
const LINE_BELOW = 2.5;

export class Sprite {
  /** @type {Sprite | undefined} */
  parent;
  /** @type {Face | undefined} */
  face;
  /** @type {{from: number, to: number, colour: string}[]} */
  stripes = [];
  /** The foot of its wedge, from its own top centre. @type {{x: number, y: number, width: number} | null} */
  foot = null;
  entering = true;
  /** Whether its card shows other things than before, and so fades in. */
  reshaped = false;
  /** What each part last showed, so that only a change redraws it. @type {Record<string, unknown[] | null>} */
  #drawn = {};
  #colours = "";

  /**
   * @param {Record<"links" | "tabs" | "nodes", Element>} layers @param {number} id @param {Pose} pose
   * @param {{size: number, spread: number}} scale
   */
  constructor(layers, id, pose, scale) {
    this.id = id;
    this.scale = scale;
    this.pose = pose;
    this.from = pose;
    this.to = pose;
    this.card = add(layers.nodes, "g", { class: "node", role: "treeitem" });
    this.frame = add(this.card, "rect", { class: "frame" });
    this.tint = add(this.card, "rect", { class: "tint" });
    this.content = add(this.card, "g");
    this.picture = add(this.card, "g", { class: "picture" });
    this.link = add(layers.links, "g", { class: "link" });
    this.tab = add(layers.tabs, "g", { class: "tab" });
    this.wedge = add(layers.links, "g", { class: "wedge", "data-wedge": id });
    this.parts = [this.card, this.link, this.tab, this.wedge];
  }

  /** Whether a part last showed other things than these. @param {string} part @param {...unknown} keys */
  changed(part, ...keys) {
    const before = this.#drawn[part];
    this.#drawn[part] = keys;
    return !before || keys.some((key, index) => key !== before[index]);
  }

  /**
   * @param {Subtree} subtree @param {Face} face @param {number} leaves that its wedge holds, if it has one
   * @param {{x: number, y: number} | undefined} foot
   */
  dress({ tree, present, open }, face, leaves, foot) {
    const { id, card, link, tab, wedge } = this;
    const { size } = this.scale;
    const node = tree.nodes[id];
    const palette = paletteOf(tree);
    const hasNewFace = face !== this.face;
    this.face = face;
    if (this.changed("node", node)) {
      this.stripes = stacked(palette.stripes(node));
      this.#colours = JSON.stringify([this.stripes, palette.of(node.prediction)]);
    }
    const looks = this.#colours + size;
    if (hasNewFace && this.changed("card", looks + JSON.stringify(face))) {
      const colour = palette.of(node.prediction);
      drawCard(this.content, node.samples ? this.stripes : [], face, size);
      const [rx, fill] = [cornerRadius(face, size), face.isLeaf ? colour : "none"];
      set(this.frame, { rx });
      set(this.tint, { rx, fill, stroke: fill });
      this.picture.replaceChildren();
      this.#drawn.picture = null;
    }
    const standing = face.sides ? "" : face.tab;
    if (this.changed("tab", standing, size, this.to.flow)) drawTab(tab, standing, size, this.to.flow);

    const thin = this.to.flow < LINE_BELOW;
    if (this.changed("link", looks, thin)) {
      link.replaceChildren();
      if (id > 0 && thin) add(link, "path", { class: "thread", stroke: palette.of(node.prediction) });
      else if (id > 0) for (const stripe of this.stripes) add(link, "path", { fill: stripe.colour });
      this.#drawn.pose = null;
    }

    const lines = foot ? wedgeLabel(leaves, face.level) : [];
    this.foot = foot ? { ...foot, width: wedgeWidth(lines, size) } : null;
    if (this.changed("foot", foot?.x, foot?.y, Boolean(face.tab))) this.#drawn.pose = null;
    if (this.changed("wedge", foot && looks + lines)) {
      wedge.replaceChildren();
      if (foot) {
        for (const stripe of this.stripes) add(wedge, "path", { fill: stripe.colour });
        const caption = add(add(wedge, "g"), "text");
        for (const [line, text] of lines.entries())
          add(caption, "tspan", { x: 0, y: size * (line ? 1.05 : -0.3) }, `${text} `);
      }
      this.#drawn.pose = null;
    }

    for (const part of [card, link, tab]) part.toggleAttribute("data-faded", !present[id]);
    wedge.toggleAttribute("data-faded", !open[id]);
    for (const part of [card, link]) part.classList.toggle("vacant", node.samples === 0);
    link.classList.toggle("stub", !this.parent);
    card.classList.toggle("large", face.level === PICTURE);
    card.classList.toggle("forced", Boolean(node.forced));
  }

  /** @param {Tree} tree @param {import("./picture.js").Picture | undefined} picture */
  illustrate(tree, picture) {
    const { face, scale } = this;
    if (!face || !this.changed("picture", picture ?? tree)) return;
    drawPicture(
      this.picture,
      tree,
      tree.nodes[this.id],
      face.isLeaf,
      picture,
      pictureBox(face, scale.size),
      scale.size,
    );
  }

  /**
   * The ribbon into it as it stands now. The top node of a view that starts below the root has a stub.
   * @returns {import("../../model/layout/ribbon.js").Ribbon}
   */
  ribbon() {
    const { pose, parent } = this;
    const { size, spread } = this.scale;
    const [x1, bottom] = [pose.x * spread, pose.y * spread];
    const top = parent ? parent.pose.y * spread + parent.pose.height : bottom - size * 4.2;
    const y0 = Math.min(bottom, parent ? parent.pose.y * spread + parent.pose.reach : top);
    const x0 = parent ? parent.pose.x * spread + pose.outlet : x1;
    const y1 = Math.max(y0, bottom - pose.lead);
    return { x0, top, y0, x1, y1, bottom: this.face?.tab ? y1 + 1 : bottom, width: Math.max(THINNEST, pose.flow) };
  }

  /** Paints only what `dress` has just replaced. */
  touchUp() {
    if (this.#drawn.pose === null) this.paint();
  }

  paint() {
    const { pose, to, foot, stripes } = this;
    const ribbon = this.ribbon();
    if (!this.changed("pose", ...Object.values(ribbon), pose.y, pose.width, pose.height, to.width, to.height)) return;
    const [x, y] = [pose.x * this.scale.spread, pose.y * this.scale.spread];
    for (const part of [this.card, this.tab]) set(part, { transform: `translate(${x.toFixed(1)},${y.toFixed(1)})` });
    if (this.changed("shape", pose.width, pose.height, to.width, to.height)) {
      // What is on a card grows and shrinks with it on the way, and is at its true size on arrival.
      const factor = Math.min(pose.width / to.width, pose.height / to.height);
      for (const part of [this.content, this.picture]) set(part, { transform: `scale(${factor})` });
      for (const part of [this.frame, this.tint])
        set(part, { x: -pose.width / 2, width: pose.width, height: pose.height });
    }
    [...this.link.children].forEach((path, index) => {
      const isLine = path.hasAttribute("stroke");
      set(path, { d: isLine ? middlePath(ribbon) : stripePath(ribbon, stripes[index].from, stripes[index].to) });
    });
    if (!foot) return;
    const [apex, footX, footY] = [y + pose.height, x + foot.x * this.scale.spread, y + foot.y * this.scale.spread];
    const neck = Math.min(pose.width / 2, foot.width * 0.4);
    stripes.forEach((stripe, index) => {
      const [a, b] = [stripe.from - 0.5, stripe.to - 0.5];
      const d = `M${x + a * neck},${apex}L${footX + a * foot.width},${footY}H${footX + b * foot.width}L${x + b * neck},${apex}Z`;
      set(this.wedge.children[index], { d });
    });
    set(/** @type {Element} */ (this.wedge.lastChild), { transform: `translate(${footX},${footY})` });
  }

  /** @param {number} whole the opacity of everything @param {number} inside that of what is on the card */
  fade(whole, inside = 1) {
    if (!this.changed("opacity", whole, inside)) return;
    for (const part of this.parts) part.style.opacity = whole < 1 ? String(whole) : "";
    for (const part of [this.content, this.picture]) part.style.opacity = inside < 1 ? String(inside) : "";
  }

  /** From now on it is only something that fades: no longer a node to a reader, a pointer or a test. */
  retire() {
    for (const name of this.card.getAttributeNames()) {
      if (!["class", "transform", "data-faded"].includes(name)) this.card.removeAttribute(name);
    }
    set(this.card, { "aria-hidden": "true" });
  }

  remove() {
    for (const part of this.parts) part.remove();
  }
}
