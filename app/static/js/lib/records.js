// In a set of changes, `undefined` restores a default.

/** @template {object} T @param {T} record @returns {T} */
export const withoutUnset = (record) =>
  /** @type {T} */ (Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)));

/** The changes that restore these defaults. @param {string[]} names */
export const cleared = (names) => Object.fromEntries(names.map((name) => [name, undefined]));

/** Equal as JSON. @param {unknown} a @param {unknown} b */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);
