// One clock for all motion: a single frame callback, which rests when nothing moves.
import { reducedMotion } from "./appearance.js";

/** @type {Set<(now: number) => void>} */
const running = new Set();
let scheduled = false;

function schedule() {
  if (scheduled || !running.size) return;
  scheduled = true;
  requestAnimationFrame((now) => {
    scheduled = false;
    for (const tick of [...running]) if (running.has(tick)) tick(now);
    schedule();
  });
}

/**
 * Calls `tick` on each frame with the milliseconds since the first, until stopped.
 * @param {(elapsed: number) => void} tick
 */
export function everyFrame(tick) {
  /** @type {number | undefined} */
  let start;
  const timed = (/** @type {number} */ now) => {
    start ??= now;
    tick(now - start);
  };
  running.add(timed);
  schedule();
  return () => void running.delete(timed);
}

/**
 * Calls `draw` with 0 at once, then on each frame up to exactly 1; with 1 alone where motion is unwanted.
 * @param {number} duration in milliseconds @param {(progress: number) => void} draw
 * @returns {() => void} interrupts it
 */
export function animate(duration, draw) {
  if (reducedMotion.peek() || duration <= 0) {
    draw(1);
    return () => {};
  }
  draw(0);
  const stop = everyFrame((elapsed) => {
    if (elapsed >= duration) stop();
    if (elapsed > 0) draw(Math.min(1, elapsed / duration));
  });
  return stop;
}
