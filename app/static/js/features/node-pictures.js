// Fetches the pictures of the nodes that are drawn large. The tree never waits for them.
import { signal } from "signals";
import { post } from "../api.js";
import { perTree } from "../model/subtree.js";
import { pictureSource } from "../panels/stage.js";
import { fit } from "../state.js";

/** @import {Picture} from "../views/tree/picture.js" */

/** The first nodes of any tree are the likeliest to be drawn large, so they come with the first request. */
const FIRST_NODES = 15;
const MOST_AT_ONCE = 64;
/** Milliseconds for which the layout must rest first. */
const REST = 30;

const storeOf = perTree(() => ({
  asked: /** @type {Set<number>} */ (new Set()),
  arrived: signal(/** @type {Map<number, Picture>} */ (new Map())),
}));
let timer = 0;

/** @param {Fit} source @param {number[]} ids */
async function fetchPictures({ spec, tree }, ids) {
  const { asked, arrived } = storeOf(tree);
  const likely = tree.nodes.slice(0, FIRST_NODES).map(({ id }) => id);
  const nodes = [...new Set([...ids, ...likely])]
    // A leaf's classes are drawn from its counts.
    .filter((id) => !asked.has(id) && (tree.nodes[id].split || tree.task === "regression"))
    .slice(0, MOST_AT_ONCE);
  if (!nodes.length) return;
  for (const id of nodes) asked.add(id);

  const answer = await post("api/node-pictures", { tree: spec, nodes }).catch(() => null);
  // A card reads well without its picture, so a failure is only tried again at the next redraw.
  if (!answer) for (const id of nodes) asked.delete(id);
  else
    arrived.value = new Map([
      ...arrived.peek(),
      ...answer.pictures.map((one) => /** @type {[number, Picture]} */ ([one.node, one])),
    ]);
}

pictureSource.of = (tree, ids) => {
  const source = fit.peek();
  clearTimeout(timer);
  // A pruning method may have rebuilt the tree, and the server does not know its numbering.
  if (source?.tree === tree && ids.length) timer = setTimeout(() => fetchPictures(source, ids), REST);
  return storeOf(tree).arrived.value;
};
