// What two trees do at one place, in words.
import { t } from "../../lib/text.js";
import { conditionOf } from "../../model/describe.js";
import { testText } from "../explain/figures.js";

/** "splits on “x ≤ 2”" or "stops". @param {Subtree} subtree @param {number} id */
export function deed({ tree, open }, id) {
  const split = open[id] && tree.nodes[id].split;
  if (!split) return t({ en: "stops", zh: "不再划分" });
  return t({ en: `splits on “${testText(tree, split)}”`, zh: `按“${testText(tree, split)}”划分` });
}

/** "at the root", "under “x > 2”". @param {Tree} tree @param {number} id */
export const whereabouts = (tree, id) =>
  t(
    id
      ? { en: `under “${conditionOf(tree, id)}”`, zh: `在“${conditionOf(tree, id)}”之下` }
      : { en: "at the root", zh: "在根结点" },
  );
