// The server's account of the row that Predict follows.

import { computed } from "signals";
import { post } from "../../api.js";
import { resource } from "../../lib/resource.js";
import { date } from "../../model/format.js";
import { perTree } from "../../model/subtree.js";
import { shown, tree } from "../../state.js";
import { shownRequest } from "../prune/shown.js";
import { edits, pickedRow } from "./row.js";

/** @typedef {PostAnswer<"/api/journeys">} Answer */
/** An answer, with the tree that its ids belong to and what had been typed. @typedef {Answer & {tree: Tree, typed: Map<string, string>}} Journey */

/** A value as its field shows it. @param {string} kind @param {string | number | null | undefined} value */
export const fieldText = (kind, value) =>
  kind === "date" && typeof value === "number" ? date(value) : String(value ?? "");

/** What has been typed over this tree's features. */
export const typed = computed(() => {
  const given = new Map(Object.entries(edits.value));
  const features = tree.value?.features.filter(({ name }) => given.has(name)) ?? [];
  return new Map(features.map(({ name, kind }) => [name, fieldText(kind, given.get(name))]));
});

let treesSeen = 0;
const serialOf = perTree(() => ++treesSeen);

export const journey = resource(
  () =>
    shownRequest.value && {
      body: { ...shownRequest.value, row: pickedRow.value, values: Object.fromEntries(typed.value) },
      // A change of language brings the same tree as another object, which the answer must then belong to.
      tree: shown.value && serialOf(shown.value.tree),
    },
  async ({ body }, signal) => {
    const asked = { tree: shown.peek()?.tree, typed: typed.peek() };
    return /** @type {Journey} */ ({ ...(await post("api/journeys", body, { signal })), ...asked });
  },
);
