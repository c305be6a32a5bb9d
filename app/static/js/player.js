// Play, pause and speed for any timeline.
import { effect, signal, untracked } from "signals";
import { animate, everyFrame } from "./lib/clock.js";
import { preference } from "./lib/preference.js";
import { frame, goTo, sequence } from "./state.js";

export const SPEEDS = /** @type {const} */ (["0.5", "1", "2", "4"]);
export const speed = preference("speed", "1", SPEEDS);

/** Milliseconds at normal speed: one step's motion, and the time from one step to the next in Play. */
const MOTION = 560;
const BEAT = 1300;
/** A longer sequence plays in strides, so that it ends within about a minute. */
const MOST_BEATS = 48;

export const motionTime = () => MOTION / Math.max(1, Number(speed.peek()) / 1.5);

/** @typedef {ReturnType<typeof createPlayer>} Player */

/**
 * @param {{frame: Readable<number>, last: () => number, goTo: (frame: number) => void, kind?: () => string | undefined}} timeline
 */
export function createPlayer({ frame, last, goTo, kind = () => "grow" }) {
  const playing = signal(false);
  let stop = () => {};

  function pause() {
    stop();
    playing.value = false;
  }

  function advance() {
    // Strides shrink towards the end where the tree is small, since there each frame is worth seeing.
    const strides = { grow: frame.peek() / 8, alpha: (last() - frame.peek()) / 8 };
    const stride = strides[/** @type {keyof strides} */ (kind())] ?? last() / MOST_BEATS;
    goTo(frame.peek() + (last() > MOST_BEATS ? Math.max(1, Math.round(stride)) : 1));
    if (frame.peek() >= last()) pause();
  }

  function play() {
    playing.value = true;
    let beat = 0;
    stop = everyFrame((elapsed) => {
      if (elapsed - beat < BEAT / Number(speed.peek())) return;
      beat = elapsed;
      advance();
    });
    if (frame.peek() >= last() && last() > 0) goTo(0);
    else advance();
  }

  return {
    frame,
    last,
    playing,
    pause,
    toggle: () => (playing.peek() ? pause() : play()),
    /** A move by hand, which ends Play. @param {number} to */
    seek(to) {
      pause();
      goTo(to);
    },
  };
}

/** The main timeline's player. */
export const player = createPlayer({
  frame,
  last: () => sequence.value?.last ?? 0,
  goTo,
  kind: () => sequence.peek()?.kind,
});

/** Runs from 0 to 1 during the motion of one step forward, and rests at 1. The cut falls at about 0.35. */
export const stepProgress = signal(1);

let before = { played: sequence.peek(), at: frame.peek() };
effect(() => {
  const now = { played: sequence.value, at: frame.value };
  const sameRun = now.played === before.played;
  const stepped = sameRun && now.at === before.at + 1;
  before = now;
  return untracked(() => {
    if (!sameRun) player.pause();
    return animate(stepped ? motionTime() : 0, (progress) => {
      stepProgress.value = progress;
    });
  });
});
