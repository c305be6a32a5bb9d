// What the tree's nodes say about pruning and about the held-out rows.
import { computed } from "signals";
import { t } from "../../lib/text.js";
import { count, countList, figure, number, rows } from "../../model/format.js";
import { active, frame, scrubbing, tree } from "../../state.js";
import { nodeName, OUTCOMES, verdictAt } from "./methods.js";
import { heldOut, links, played, showsHeldOut, showsLinks } from "./state.js";

/** Beyond this, a badge has no room for a count of each class. */
const MOST_CLASSES = 4;

/** Numbers that are a step behind stay for the moment until the next arrive, but not through a long drag. */
const linkLabels = computed(() => {
  const current = links.value.value;
  const answer = (current ?? (scrubbing.value && !links.loading.value ? null : links.recent.value))?.answer;
  if (!answer) return null;
  const isWhole = answer.count === answer.candidates.length;
  const names = new Map(isWhole ? answer.candidates.map((link) => [link.node, nodeName(link.number)]) : []);
  return { g: answer.g, names, weakest: new Set(answer.weakest) };
});

/** The verdicts on each node, in order. */
const verdictsOn = computed(() => {
  const nodes = played.value?.answer.node ?? [];
  return Map.groupBy(nodes.keys(), (index) => nodes[index]);
});

/** The last verdict so far on a node or, if there is none, the first to come. @param {number} id */
export function verdictOn(id) {
  const indices = verdictsOn.value.get(id);
  return indices?.findLast((index) => index < frame.value) ?? indices?.[0];
}

/** @param {number} id of an inner node @returns {Decoration} */
function linkDecoration(id) {
  const labels = linkLabels.value;
  const g = labels?.g[id];
  // The badge keeps its room while the number is on its way.
  if (!labels || g === null || g === undefined) return { badge: "g = …" };
  const strong = labels.weakest.has(id);
  const note = `g(t) = ${figure(g)}${strong ? t({ en: ", the weakest link", zh: "，最弱连接" }) : ""}`;
  const name = labels.names.get(id);
  const short = name ? `${name}: ${number(g)}` : `g = ${number(g)}`;
  const badge = `g(${name ?? "t"}) = ${number(g)}`;
  return { badge, short, strong, note };
}

/** @param {number} id @returns {Decoration | null} */
function verdictDecoration(id) {
  const index = verdictOn(id);
  if (index === undefined || !played.value) return null;
  const { name, outcome } = verdictAt(played.value.answer, index);
  const badge = index < frame.value ? `${name} · ${t(OUTCOMES[outcome])}` : name;
  return { badge, strong: index === frame.value - 1 };
}

/** Tells the last cut from the next, since both are ringed. @param {number} id @returns {Decoration | null} */
const justCut = (id) => (active.value.includes(id) ? { badge: t({ en: "just cut", zh: "刚剪去" }) } : null);

/** A node has room for one badge, so the held-out counts take its place. @param {TreeNode} node @param {Subtree} subtree @returns {Decoration | null} */
export function pruningDecoration({ id }, { open, tree: grown }) {
  const found = !showsLinks.value ? verdictDecoration(id) : open[id] ? linkDecoration(id) : justCut(id);
  if (!found) return null;
  return showsHeldOut.value && grown.test_rows ? { strong: found.strong, note: found.note ?? found.badge } : found;
}

/** @param {TreeNode} node @returns {Decoration | null} */
export function heldOutDecoration(node) {
  const [answer, grown] = [heldOut.recent.value?.answer, tree.value];
  // Other rows reach a node that subtree raising has moved.
  if (!answer || grown?.nodes[node.id] !== node) return null;
  const [reached, errors] = [answer.node_rows[node.id], answer.node_errors[node.id]];
  const counts = answer.node_counts[node.id] ?? [];
  const loss = counts.length
    ? t({ en: `${count(errors)} wrong`, zh: `错 ${count(errors)}` })
    : t({ en: `MSE ${number(errors / reached)}`, zh: `均方误差 ${number(errors / reached)}` });
  const summary = reached ? `${rows(reached)}${t({ en: ", ", zh: "，" })}${loss}` : rows(0);
  const short = counts.length && counts.length <= MOST_CLASSES ? countList(counts.map(count)) : count(reached);
  return {
    ...(showsHeldOut.value && { badge: t({ en: `held out ${short}`, zh: `留出 ${short}` }), short }),
    note: t({ en: `Held out: ${summary}`, zh: `留出集：${summary}` }),
  };
}
