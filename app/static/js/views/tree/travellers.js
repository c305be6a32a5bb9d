// Dots that run down ribbons: the rows of a split, and one traced row.
import { easeCubicInOut } from "d3";
import { animate } from "../../lib/clock.js";
import { pointOn } from "../../model/layout/ribbon.js";
import { add, set } from "./card.js";

/** @typedef {import("./sprite.js").Sprite} Sprite */

const DOTS = 36;
const GOLDEN = 0.618034;
const TIME_PER_LEVEL = 260;

/** @param {Element} layer @param {Sprite[]} children @param {number} size @returns {(progress: number) => void} */
export function rowsInFlight(layer, children, size) {
  layer.replaceChildren();
  const total = children.reduce((sum, child) => sum + child.to.flow, 0) || 1;
  const dots = children.flatMap((child) => {
    const count = Math.round((DOTS * child.to.flow) / total);
    return Array.from({ length: count }, (_, index) => {
      const across = (index + 0.5) / count;
      const fill = child.stripes.find(({ to }) => across <= to)?.colour ?? "none";
      return { child, across, delay: ((index * GOLDEN) % 1) * 0.5, dot: add(layer, "circle", { fill }) };
    });
  });
  return (progress) => {
    if (progress === 1) return layer.replaceChildren();
    for (const { child, across, delay, dot } of dots) {
      const along = (progress - delay) * 2;
      const { x, y } = pointOn(child.ribbon(), across, Math.max(0, Math.min(1, along)));
      set(dot, { cx: x, cy: y, r: along > 0 && along < 1 ? size / 4.5 : 0 });
    }
  };
}

/**
 * Sends one dot down a path of drawn nodes, from the first that the previous path did not share.
 * @param {Element} dot @param {Sprite[]} path @param {number} shared
 */
export function travel(dot, path, shared) {
  const legs = path.slice(Math.max(1, shared));
  return animate(Math.min(legs.length, 5) * TIME_PER_LEVEL, (progress) => {
    const reached = easeCubicInOut(progress) * legs.length;
    const leg = legs[Math.floor(reached)];
    dot.toggleAttribute("hidden", !leg);
    if (!leg) return;
    const { x, y } = pointOn(leg.ribbon(), 0.5, reached % 1);
    set(dot, { cx: x, cy: y });
  });
}
