// The tree: a picture of a subtree that can be zoomed, hovered, selected and walked by keyboard.
import { html } from "lit";
import { batch, computed, effect, signal, untracked } from "signals";
import { textSize } from "../lib/appearance.js";
import { all, redraw, sizeOf, view } from "../lib/component.js";
import { iconButton } from "../lib/controls.js";
import { FULL, PICTURE } from "../model/layout/face.js";
import { layOut } from "../model/layout/layout.js";
import { createCamera } from "./tree/camera.js";
import { add, set } from "./tree/card.js";
import { listen } from "./tree/input.js";
import { linger } from "./tree/linger.js";
import { markNodes } from "./tree/marks.js";
import { createScene } from "./tree/scene.js";
import { createTooltip } from "./tree/tooltip.js";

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
/** Milliseconds of motion. */
const [MOTION, WHILE_DRAGGED] = [500, 140];
/** A view at least this large is set in larger type. */
const ROOMY = { width: 1150, height: 640, size: 14 };
/** Only a few of many tied nodes can be kept in view. */
const MOST_NEAR = 4;

/** @param {TreeViewOptions} options @returns {Component} */
export const treeView = (options) => (element) => {
  const { subtree, decorate, pictures } = options;
  const { selected = signal(null), hovered = signal(null), focus = signal(null), drawn = signal(null) } = options;
  const { active = signal([]), trail = signal([]), fades = signal(false), holding = signal(false) } = options;

  element.classList.add("tree-view");
  const svg = /** @type {SVGSVGElement} */ (add(element, "svg", { class: "tree", tabindex: 0 }));
  const world = add(svg, "g");
  const scene = createScene(world);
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
    const roomy = width > ROOMY.width && height > ROOMY.height;
    const end = trail.value.at(-1);
    return layOut(
      laidOut,
      {
        width: (width - 2 * MARGIN) * zoom,
        height: (height - 2 * MARGIN) * zoom,
        size: Math.max(textSize.value, roomy ? ROOMY.size : 0),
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

  const onScreen = signal(/** @type {import("./tree/marks.js").OnScreen | null} */ (null));
  let sizeDrawn = size.peek();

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
    scene.show(
      layout,
      live,
      decorationsOf(live),
      resized ? 0 : holding.peek() ? WHILE_DRAGGED : (options.duration?.() ?? MOTION),
    );
    batch(() => {
      drawn.value = layout;
      onScreen.value = { live, sprites: [...scene.sprites.values()] };
    });
  }

  /**
   * Brings a node into view, by drawing the tree around it if it is folded away.
   * @param {number | null | undefined} id @param {boolean} refocus
   */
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
    effect(() => {
      svg.toggleAttribute("data-moving", !hasDrawn.value || (held.value !== subtree.value && !holding.value));
    }),
    grown.subscribe(camera.reset),
    redraw(draw),
    effect(() => {
      scene.setSpread(camera.spread.value);
      set(world, { transform: `translate(${camera.offset.value.x + MARGIN},${camera.offset.value.y + MARGIN})` });
    }),
    markNodes(svg, scene, onScreen, { ...options, selected, hovered, active, trail }),
    onScreen.subscribe(tooltip.hide),
    computed(() => (hasDrawn.value ? selected.value : null)).subscribe((id) => reveal(id, true)),
    active.subscribe(([id]) => reveal(id, false)),
    zoomTools(tools),
    scene.stop,
    () => {
      drawn.value = null;
      element.replaceChildren();
    },
  );
};
