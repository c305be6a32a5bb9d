// The row that Predict follows: one of the table's, with whatever has been typed over it.
import { batch, signal } from "signals";
import { correct, field, isCount, isRecord } from "../../lib/url.js";

/** @typedef {Record<string, string | number | null>} Values By feature. A date is text, or seconds since 1970. */

/** Its place among the rows that have a target; null starts from a blank row. */
export const pickedRow = field("row", /** @type {number | null} */ (0), (value) => value === null || isCount(value));

export const edits = field(
  "values",
  /** @type {Values} */ ({}),
  (given) => isRecord(given) && Object.values(given).every((value) => value === null || typeof value !== "object"),
);

/** The row's values as the tree read them, for charts to mark; null outside Predict. */
export const probe = signal(/** @type {Values | null} */ (null));

/** @param {number | null} row */
export function pickRow(row) {
  batch(() => {
    pickedRow.value = row;
    edits.value = {};
  });
}

/** All the typing over one row is one entry for Back. @param {Values} values */
export function setValues(values) {
  const earlier = edits.peek();
  (Object.keys(earlier).length ? correct : batch)(() => {
    edits.value = { ...earlier, ...values };
  });
}
