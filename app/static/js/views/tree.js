// The tree: a picture of a subtree that can be zoomed, hovered, selected and walked by keyboard.
import { html } from "lit";
import { batch, computed, effect, signal, untracked } from "signals";
import { textSize } from "../lib/appearance.js";
import { all, redraw, sizeOf, view } from "../lib/component.js";
import { iconButton } from "../lib/controls.js";
import { t } from "../lib/text.js";
import { conditionOf } from "../model/describe.js";
import { FULL, PICTURE } from "../model/layout/face.js";
import { layOut } from "../model/layout/layout.js";
import { nearestPresent, pathTo } from "../model/subtree.js";
import { spokenSummary } from "./node-summary.js";
import { createCamera } from "./tree/camera.js";
import { add, set } from "./tree/card.js";
import { listen } from "./tree/input.js";
import { linger } from "./tree/linger.js";
import { createScene } from "./tree/scene.js";
import { createTooltip } from "./tree/tooltip.js";
import { travel } from "./tree/travellers.js";

/** @typedef {import("../model/layout/layout.js").Layout} Layout */

/**
 * @typedef {object} TreeViewOptions
 * @property {Readable<Subtree | null>} subtree
 * @property {Signal<number | null>} [selected]
 * @property {Signal<number | null>} [hovered]
 * @property {Signal<number | null>} [focus] the node around which a large tree is drawn
 * @property {Readable<number[]>} [active] nodes to ring
 * @property {() => number[]} [near] nodes to keep unfolded if they are within reach; the active ones by default
 * @property {Readable<number[]>} [trail] a row's way from the root
 * @property {(node: TreeNode, subtree: Subtree) => Decoration | null} [decorate]
 * @property {(tree: Tree, ids: number[]) => Map<number, import("./tree/picture.js").Picture>} [pictures] those of the nodes' pictures that have arrived
 * @property {Readable<boolean>} [fades] whether cut branches fade in place before the rest settles
 * @property {Readable<boolean>} [holding] keeps them there
 * @property {() => number} [duration] of its motion, in milliseconds
 * @property {Signal<Layout | null>} [drawn] told of each layout
 * @property {Words} [label]
 * @property {boolean} [main] marks the nodes with `data-node`; other trees' have `data-other-node`
 */

const MARGIN = 10;
const NODE_BUDGET = 56;
/** Only a few of many tied nodes can be kept in view. */
const MOST_NEAR = 4;

let instances = 0;

/** @param {TreeViewOptions} options @returns {Component} */
export const treeView = (options) => (element) => {
  const { subtree, decorate, pictures, main } = options;
  const { selected = signal(null), hovered = signal(null), focus = signal(null), drawn = signal(null) } = options;
  const { active = signal([]), trail = signal([]), fades = signal(false), holding = signal(false) } = options;
  const name = `tree${instances++}`;

  element.classList.add("tree-view");
  const svg = /** @type {SVGSVGElement} */ (add(element, "svg", { class: "tree", tabindex: 0 }));
  const world = add(svg, "g");
  const scene = createScene(world);
  const traced = add(world, "circle", { class: "traced-row", r: 6, hidden: "" });
  const size = sizeOf(element);
  const camera = createCamera(svg, size);
  const tooltip = createTooltip(element);
  const tools = element.appendChild(document.createElement("div"));
  tools.className = "zoom-tools";

  const { held, stopLingering } = linger(subtree, fades, holding);

  /** Asks about each node once, however many ways it is tried. @param {Subtree} of */
  function decorationsOf(of) {
    /** @type {Map<number, Decoration | null | undefined>} */
    const known = new Map();
    return (/** @type {number} */ id) => {
      if (!known.has(id)) known.set(id, decorate?.(of.tree.nodes[id], of));
      return known.get(id);
    };
  }

  /** @param {Subtree} laidOut @returns {Layout} */
  function layoutOf(laidOut) {
    const { width, height } = size.value;
    const zoom = camera.notch.value;
    const roomy = width > 1150 && height > 640;
    const end = trail.value.at(-1);
    return layOut(
      laidOut,
      {
        width: (width - 2 * MARGIN) * zoom,
        height: (height - 2 * MARGIN) * zoom,
        size: Math.max(textSize.value, roomy ? 14 : 0),
        top: pictures ? PICTURE : FULL,
        budget: NODE_BUDGET * Math.min(zoom, 3),
        outline: camera.outline.value,
        focus: focus.value ?? end ?? null,
        near: untracked(() => options.near?.() ?? active.value).slice(0, MOST_NEAR),
        decoration: decorationsOf(laidOut),
      },
      zoom,
    );
  }

  function draw() {
    const [live, laidOut] = [subtree.value, held.value];
    if (!live || laidOut?.tree !== live.tree || size.value.width < 4 * MARGIN) return;
    const before = drawn.peek();
    const stays = laidOut !== live && before?.subtree === laidOut;
    // `active` has already moved on while a layout is held, so the one on screen is kept as it is.
    const layout = stays ? before : layoutOf(laidOut);
    const resized = size.value !== sizeDrawn;
    sizeDrawn = size.value;
    untracked(() => camera.confine(layout.width / camera.notch.value));
    scene.show(layout, live, decorationsOf(live), resized ? 0 : holding.peek() ? 140 : (options.duration?.() ?? 500));
    batch(() => {
      drawn.value = layout;
      redraws.value = redraws.peek() + 1;
    });
  }
  let sizeDrawn = size.peek();
  const redraws = signal(0);

  /** What is drawn now, for effects that add to it. */
  const onScreen = computed(() => {
    redraws.value;
    const live = subtree.peek();
    return live && drawn.peek()?.subtree.tree === live.tree ? { live, sprites: [...scene.sprites.values()] } : null;
  });

  function label() {
    if (!onScreen.value) return;
    const { live, sprites } = onScreen.value;
    set(svg, { role: "tree", "aria-label": t(options.label ?? { en: "Decision tree", zh: "决策树" }) });
    for (const sprite of sprites) {
      const { id, card } = sprite;
      const node = live.tree.nodes[id];
      const decoration = live.present[id] ? decorate?.(node, live) : null;
      const spoken = [spokenSummary(live, node), decoration?.note ?? decoration?.badge].filter(Boolean).join("; ");
      set(card, {
        id: `${name}-${id}`,
        [main ? "data-node" : "data-other-node"]: id,
        "aria-level": node.depth + 1,
        "aria-description": spoken,
      });
      // A card is named by what is written on it, and a block has nothing.
      card.ariaLabel = sprite.face?.title ? null : conditionOf(live.tree, id);
      card.toggleAttribute("data-pruned", !live.present[id]);
      card.classList.toggle("strong", Boolean(decoration?.strong));
    }
  }

  function illustrate() {
    if (!onScreen.value || !pictures) return;
    const { live, sprites } = onScreen.value;
    const large = sprites.filter(({ face }) => face?.level === PICTURE);
    const arrived = pictures(
      live.tree,
      large.map(({ id }) => id),
    );
    for (const sprite of large) sprite.illustrate(live.tree, arrived.get(sprite.id));
  }

  function highlight() {
    if (!onScreen.value) return;
    const { live, sprites } = onScreen.value;
    const pointed = hovered.value ?? selected.value;
    const lit = new Set(
      trail.value.length ? trail.value : pointed ? pathTo(live.tree, nearestPresent(live, pointed)) : [],
    );
    svg.classList.toggle("tracing", trail.value.length > 0);
    // A row that is shared among branches ends in several leaves, which its feature marks as strong.
    const ends = trail.value.length ? sprites.filter(({ id }) => decorate?.(live.tree.nodes[id], live)?.strong) : [];
    for (const { id } of ends) for (const above of pathTo(live.tree, id)) lit.add(above);
    for (const { id, card, parts } of sprites) {
      card.classList.toggle("active", active.value.includes(id) && selected.value === null && !trail.value.length);
      card.classList.toggle("hovered", id === hovered.value);
      card.classList.toggle("strong-end", id === trail.value.at(-1));
      set(card, { "aria-selected": String(id === selected.value) });
      for (const part of parts) part.classList.toggle("lit", lit.has(id));
    }
    if (scene.sprites.has(selected.value ?? -1)) set(svg, { "aria-activedescendant": `${name}-${selected.value}` });
    else svg.removeAttribute("aria-activedescendant");
  }

  let traceDrawn = /** @type {number[]} */ ([]);
  let stopTravel = () => {};
  function trace() {
    const path = onScreen.value ? trail.value.flatMap((id) => scene.sprites.get(id) ?? []) : [];
    const shared = path.findIndex(({ id }, index) => id !== traceDrawn[index]);
    traceDrawn = path.map(({ id }) => id);
    if (shared < 0 && path.length) return;
    stopTravel();
    stopTravel = travel(traced, path, shared);
  }

  /** Brings a node into view, by drawing the tree around it if it is folded away. @param {number | null | undefined} id @param {boolean} refocus */
  function reveal(id, refocus) {
    if (id === null || id === undefined || !subtree.peek()?.present[id] || !drawn.peek()) return;
    const pose = scene.sprites.get(id)?.to;
    if (pose) camera.reveal(pose);
    else if (refocus) focus.value = id;
  }

  const anchor = () => scene.sprites.get(selected.peek() ?? -1)?.to ?? drawn.peek()?.root ?? { x: 0, y: 0 };
  const zoomBy = (/** @type {number} */ notches) => camera.zoomBy(notches, anchor);
  listen(element, svg, { zoomBy, subtree, selected, hovered, focus, drawn, decorate, scene, camera, tooltip });

  function showWhole() {
    camera.reset();
    focus.value = null;
  }
  const displaced = computed(() => camera.moved.value || Boolean(drawn.value?.root.id));
  const zoomTools = view(
    () => html`${iconButton("plus", { en: "Zoom in", zh: "放大" }, () => zoomBy(1))}
      ${iconButton("minus", { en: "Zoom out", zh: "缩小" }, () => zoomBy(-1), camera.outline.value)}
      ${iconButton("fit", { en: "Show the top of the tree", zh: "回到树的顶部" }, showWhole, !displaced.value)}`,
  );

  const grown = computed(() => subtree.value?.tree);
  const hasDrawn = computed(() => Boolean(drawn.value));
  return all(
    stopLingering,
    effect(
      () =>
        void svg.toggleAttribute("data-moving", !hasDrawn.value || (held.value !== subtree.value && !holding.value)),
    ),
    grown.subscribe(camera.reset),
    redraw(draw),
    effect(() => {
      scene.setSpread(camera.spread.value);
      set(world, { transform: `translate(${camera.offset.value.x + MARGIN},${camera.offset.value.y + MARGIN})` });
    }),
    ...[label, illustrate, highlight, trace].map(redraw),
    redraws.subscribe(tooltip.hide),
    computed(() => (hasDrawn.value ? selected.value : null)).subscribe((id) => reveal(id, true)),
    active.subscribe(([id]) => reveal(id, false)),
    zoomTools(tools),
    scene.stop,
    () => stopTravel(),
    () => {
      drawn.value = null;
      element.replaceChildren();
    },
  );
};
