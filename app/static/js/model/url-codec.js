// Page state <-> the text after "#". An object's entries get keys of their own: spec.dataset=iris&step=3.

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Far deeper than any real value, and far shallower than the stack that JSON.stringify needs. */
const DEEPEST = 32;

/** @param {string} text @returns {unknown} */
function decode(text) {
  try {
    const value = JSON.parse(text);
    let level = [value];
    for (let depth = 0; depth < DEEPEST && level.length; depth++) {
      level = level.flatMap((item) => (typeof item === "object" && item ? Object.values(item) : []));
    }
    return level.length ? text : value;
  } catch {
    return text;
  }
}

/** A string is written bare unless it would read as something else, like the column named 1. @param {unknown} value */
const encode = (value) => (typeof value === "string" && decode(value) === value ? value : JSON.stringify(value));

/** @param {Record<string, unknown>} state */
export function stateToText(state) {
  const pairs = new URLSearchParams();
  for (const [name, value] of Object.entries(state)) {
    const entries = isRecord(value) ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
    if (!entries.length) pairs.append(name, encode(value));
    for (const [key, item] of entries) pairs.append(`${name}.${key}`, encode(item));
  }
  return pairs.toString();
}

/** @param {string} text @returns {Record<string, unknown>} */
export function textToState(text) {
  /** @type {Map<string, unknown>} */
  const state = new Map();
  for (const [key, value] of new URLSearchParams(text)) {
    const dot = key.indexOf(".");
    const name = dot < 0 ? key : key.slice(0, dot);
    const earlier = state.get(name);
    const siblings = isRecord(earlier) ? earlier : {};
    state.set(name, dot < 0 ? decode(value) : { ...siblings, [key.slice(dot + 1)]: decode(value) });
  }
  return Object.fromEntries(state);
}
