import { signal } from "signals";

/**
 * A choice that belongs to this browser and not to the picture, so it stays out of the URL.
 * @template {string} const T
 * @param {string} name @param {T} initial @param {readonly T[]} choices
 * @returns {Signal<T>}
 */
export function preference(name, initial, choices) {
  const key = `cartlens.${name}`;
  const stored = withStorage((storage) => storage.getItem(key));
  let saved = choices.find((choice) => choice === stored) ?? initial;
  const value = signal(saved);
  value.subscribe((choice) => {
    if (choice !== saved) withStorage((storage) => storage.setItem(key, choice));
    saved = choice;
  });
  return value;
}

/**
 * Browsers that block site data throw on any use of storage; the page then just forgets.
 * @template T @param {(storage: Storage) => T} use
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
