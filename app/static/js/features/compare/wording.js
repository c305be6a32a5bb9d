// What two trees do at one place, in words.
import { t } from "../../lib/text.js";
import { conditionOf, conditionText, splitsOnMissing } from "../../model/describe.js";
import { count } from "../../model/format.js";

/** A split in a few words. @param {Tree} tree @param {import("../../model/describe.js").Test} split */
export function splitName(tree, split) {
  const { feature, groups } = split;
  if (!groups || groups.length === 2) return splitsOnMissing(split) ? feature : conditionText(tree, split, 0);
  return t({ en: `${feature}, ${count(groups.length)} ways`, zh: `${feature}（${count(groups.length)} 个分支）` });
}

/** "splits on “x ≤ 2”" or "stops". @param {Subtree} subtree @param {number} id */
export function deed({ tree, open }, id) {
  const split = open[id] && tree.nodes[id].split;
  if (!split) return t({ en: "stops", zh: "不再划分" });
  return t({ en: `splits on “${splitName(tree, split)}”`, zh: `按“${splitName(tree, split)}”划分` });
}

/** "at the root", "under “x > 2”". @param {Tree} tree @param {number} id */
export const whereabouts = (tree, id) =>
  t(
    id
      ? { en: `under “${conditionOf(tree, id)}”`, zh: `在“${conditionOf(tree, id)}”之下` }
      : { en: "at the root", zh: "在根结点" },
  );
