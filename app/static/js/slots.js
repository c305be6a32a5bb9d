// The places where a feature plugs into the page. Each file of features/ is loaded at start and adds itself here.
import { computed, signal } from "signals";

/**
 * A list sorted by `order`, without the items whose `when` is false at present.
 * @template T
 */
function slot() {
  /** @typedef {T & {order?: number, when?: () => unknown}} Item */
  const added = signal(/** @type {Item[]} */ ([]));
  /** @type {Item[]} */
  let previous = [];
  return {
    items: computed(() => {
      const items = added.value.filter((item) => !item.when || item.when());
      if (items.length !== previous.length || items.some((item, i) => item !== previous[i])) previous = items;
      return previous;
    }),
    /** @param {Item} item @returns {() => void} takes it out again */
    add(item) {
      added.value = [...added.peek(), item].sort((a, b) => (a.order ?? 50) - (b.order ?? 50));
      return () => {
        added.value = added.peek().filter((other) => other !== item);
      };
    },
  };
}

/** @template T @typedef {ReturnType<typeof slot<T>>} Slot */
/** @typedef {{mount: Component}} Part */

/** Header, left: which data, and what to predict. @type {Slot<Part>} */
export const headerData = slot();

/** Header, right: one `toolButton` or `menu` each. @type {Slot<Part>} */
export const headerActions = slot();

/** Full-width strips under the header, for a lesson or a notice. @type {Slot<Part>} */
export const banners = slot();

/**
 * Mode tabs. A `mount` replaces the tree, the side panels and the timeline.
 * @type {Slot<{id: string, label: Words, mount?: Component, onEnter?: () => void}>}
 */
export const modes = slot();

/**
 * Side panels. Those that share a place become its tabs.
 * @type {Slot<Part & {id: string, title: Words, place: "upper" | "lower"}>}
 */
export const panels = slot();

/** Controls at the right of the timeline's sentence. @type {Slot<Part>} */
export const timelineTools = slot();

/** Lines on the main timeline. @type {Slot<{of: (sequence: Sequence) => Series | null}>} */
export const timelineSeries = slot();

/** Labelled frames of the main timeline. @type {Slot<{of: (sequence: Sequence) => Marker[]}>} */
export const timelineMarkers = slot();

/**
 * Asked about each drawn node of the main tree.
 * @type {Slot<{of: (node: TreeNode, subtree: Subtree) => Decoration | null}>}
 */
export const decorations = slot();

/** Sections at the end of the options drawer. @type {Slot<Part>} */
export const optionSections = slot();

/**
 * Shortcuts, by `KeyboardEvent.key`; the help lists them.
 * @type {Slot<{key: string, label: Words, run: () => void}>}
 */
export const keys = slot();
