// The URL holds the whole state. Each module declares the fields that it owns.

import { batch, computed, effect, signal } from "signals";
import { stateToText, textToState } from "../model/url-codec.js";
import { same } from "./records.js";

export { isRecord } from "../model/url-codec.js";

/** @typedef {{value: Signal<any>, initial: unknown, accepts: (value: any) => boolean}} Field */

const fields = signal(/** @type {Map<string, Field>} */ (new Map()));
/** Values whose module has not loaded yet. */
const unclaimed = signal(textToState(location.hash.slice(1)));

/** @param {Field} field @param {unknown} given */
function assign({ value, initial, accepts }, given) {
  const next = given !== undefined && accepts(given) ? given : initial;
  if (!same(next, value.peek())) value.value = next;
}

/**
 * A signal kept in the URL. Its value is any JSON; one that `accepts` turns down becomes `initial`.
 * @template T @param {string} name @param {T} initial @param {(value: any) => boolean} accepts
 * @returns {Signal<T>}
 */
export function field(name, initial, accepts) {
  if (fields.peek().has(name)) throw new Error(`The URL field ${name} is declared twice`);
  const declared = { value: signal(initial), initial, accepts };
  const { [name]: given, ...others } = unclaimed.peek();
  batch(() => {
    assign(declared, given);
    unclaimed.value = others;
    fields.value = new Map(fields.peek()).set(name, declared);
  });
  return declared.value;
}

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @param {unknown} value */
export const isString = (value) => typeof value === "string";
/** @param {unknown} value */
export const isBoolean = (value) => typeof value === "boolean";
/** @param {...unknown} choices */
export const oneOf =
  (...choices) =>
  (/** @type {unknown} */ value) =>
    choices.includes(value);

/** Every field that is not at its initial value, as JSON. */
export const pageState = computed(() => {
  const changed = [...fields.value].filter(([, { value, initial }]) => !same(value.value, initial));
  return { ...Object.fromEntries(changed.map(([name, { value }]) => [name, value.value])), ...unclaimed.value };
});

/** Sets every field: those left out go back to their initial values. @param {Record<string, unknown>} state */
export function setPageState(state) {
  batch(() => {
    for (const [name, declared] of fields.peek()) assign(declared, state[name]);
    unclaimed.value = Object.fromEntries(Object.entries(state).filter(([name]) => !fields.peek().has(name)));
  });
}

/** @param {Record<string, unknown>} state */
function linkTo(state) {
  const url = new URL(location.href);
  url.hash = stateToText(state);
  return url.href;
}

let correcting = false;

/** Makes a change that Back should not undo, such as withdrawing a refused option. @param {() => void} change */
export function correct(change) {
  correcting = true;
  batch(change);
  queueMicrotask(() => {
    correcting = false;
  });
}

/** Browsers refuse more than 100 history writes in 30 s, so a long burst is written only when it pauses. */
const WRITES = { most: 80, window: 30_000, pause: 350 };
/**
 * A run of moves along the timeline is one entry for Back. Writing the address takes the browser a layout and more,
 * so a move is written only once it has been drawn and no other has followed it.
 */
const RUN = { fields: new Set(["step", "alpha", "verdict", "node", "focus", "trial"]), pause: 1500, wait: 100 };

/** @param {Record<string, unknown>} a @param {Record<string, unknown>} b */
const onlyMoved = (a, b) => Object.keys({ ...a, ...b }).every((name) => RUN.fields.has(name) || same(a[name], b[name]));

/** Keeps the address bar and the state equal from now on. */
export function followUrl() {
  let written = pageState.peek();
  // The link that opened the page may already have been corrected.
  if (location.hash) history.replaceState(null, "", linkTo(written));
  let runEnds = 0;
  let timer = 0;
  let [writes, windowEnds] = [0, 0];

  /** The newest state, which may be waiting to be written. */
  let latest = written;

  /** @param {boolean} replace */
  function write(replace) {
    if (same(written, latest)) return;
    const moved = onlyMoved(written, latest);
    history[replace || (moved && performance.now() < runEnds) ? "replaceState" : "pushState"](null, "", linkTo(latest));
    runEnds = moved ? performance.now() + RUN.pause : 0;
    written = latest;
    writes++;
  }

  /** @param {boolean} replace */
  function follow(replace) {
    if (performance.now() > windowEnds) [writes, windowEnds] = [0, performance.now() + WRITES.window];
    const state = pageState.peek();
    if (state === latest) return;
    const wait = writes >= WRITES.most ? WRITES.pause : !replace && onlyMoved(latest, state) ? RUN.wait : 0;
    clearTimeout(timer);
    // A move that is still waiting gets its own entry first.
    if (!wait) write(false);
    latest = state;
    if (wait) timer = setTimeout(() => write(replace), wait);
    else write(replace);
  }

  effect(() => {
    pageState.value;
    const replace = correcting;
    queueMicrotask(() => follow(replace));
  });
  addEventListener("popstate", () => {
    setPageState(textToState(location.hash.slice(1)));
    written = latest = pageState.peek();
    runEnds = 0;
  });
}
