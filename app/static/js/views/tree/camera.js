// Zoom and pan. Zooming gives the layout more room, and so more detail; text never changes size with it.
import { select, zoom, zoomIdentity } from "d3";
import { computed, signal } from "signals";

const [FURTHEST, NEAREST] = [0.7, 5.7];
/** The tree is laid out afresh each time the zoom passes a power of this. */
const NOTCH = Math.SQRT2;
const BOTTOM_EDGE = 30;

/** @typedef {{x: number, y: number}} Point */

/** @param {SVGSVGElement} svg @param {Readable<{width: number, height: number}>} size */
export function createCamera(svg, size) {
  const transform = signal(zoomIdentity);
  const behaviour = /** @type {ReturnType<typeof zoom<SVGSVGElement, unknown>>} */ (zoom())
    .scaleExtent([FURTHEST, NEAREST])
    .extent(() => [
      [0, 0],
      [size.peek().width, size.peek().height],
    ])
    .clickDistance(4)
    // One finger scrolls the page until the tree is zoomed.
    .filter((event) => !event.button && (event.touches?.length !== 1 || transform.peek().k > 1))
    .on("zoom", (event) => {
      transform.value = event.transform;
    });
  const target = select(svg).call(behaviour).on("dblclick.zoom", null);

  /** Below 1 the view stays put, and shows the tree's outline. */
  const outline = computed(() => transform.value.k < 0.9);
  const notch = computed(() => NOTCH ** Math.max(0, Math.floor(Math.log(transform.value.k) / Math.log(NOTCH) + 1e-6)));

  /** @param {Point} point @returns {[number, number]} */
  const unzoomed = ({ x, y }) => [x / notch.peek(), y / notch.peek()];
  const onScreen = (/** @type {Point} */ point) => transform.peek().apply(unzoomed(point));

  return {
    outline,
    notch,
    spread: computed(() => Math.max(1, transform.value.k / notch.value)),
    offset: computed(() => (transform.value.k < 1 ? zoomIdentity : transform.value)),
    moved: computed(() => String(transform.value) !== String(zoomIdentity)),
    reset: () => behaviour.transform(target, zoomIdentity),
    /**
     * Zooms about a point of the layout, which is asked for again once the tree is laid out afresh.
     * @param {number} notches @param {() => Point} anchor
     */
    zoomBy(notches, anchor) {
      const k = NOTCH ** (Math.round(Math.log(transform.peek().k) / Math.log(NOTCH)) + notches);
      if (k <= 1) return behaviour.transform(target, zoomIdentity.scale(Math.max(FURTHEST, k)));
      const [, top] = onScreen(anchor());
      behaviour.scaleTo(target, k);
      behaviour.translateTo(target, ...unzoomed(anchor()), [size.peek().width / 2, top]);
    },
    /** Keeps part of a drawing of this width, before zoom, in view. @param {number} width */
    confine(width) {
      const margin = size.peek().height / 4;
      behaviour.translateExtent([
        [-margin, -margin],
        [width + margin, size.peek().height + margin],
      ]);
    },
    /** Pans to a point of the layout if it is out of sight. @param {Point} point */
    reveal(point) {
      const { width, height } = size.peek();
      const [left, top] = onScreen(point);
      if (outline.peek() || (left >= 0 && left <= width && top >= 0 && top <= height - BOTTOM_EDGE)) return;
      // Unzoomed, the whole height is in view, and so is the width unless a node has very many children.
      if (transform.peek().k > 1) behaviour.translateTo(target, ...unzoomed(point));
      else behaviour.transform(target, zoomIdentity.translate(point.x > width ? width / 2 - point.x : 0, 0));
    },
  };
}
