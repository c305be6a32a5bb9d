// The two trees of a pair: their options, ready-made or the user's own, and what the server makes of them.
import { batch, computed } from "signals";
import { t } from "../../lib/text.js";
import { subtreeOf } from "../../model/subtree.js";
import { changeSpec } from "../../state.js";
import { ALGORITHMS, OPTIONS, PRESETS } from "../options/catalogue.js";
import { walkTogether } from "./pairing.js";
import { otherTree, slowAnswer } from "./requests.js";
import { base, ownSides, pairName, pairStep } from "./state.js";

/** @typedef {import("./state.js").Side} Side */

const OWN_OPTIONS = OPTIONS.filter(({ name }) => name !== "seed");
/** What each side has for itself. The rest of a spec chooses the rows, which they share. */
const OWN = new Set(["algorithm", "preset", "forced", ...OWN_OPTIONS.map(({ name }) => name)]);

/** @param {Spec} spec @param {boolean} own */
const partOf = (spec, own) => Object.fromEntries(Object.entries(spec).filter(([name]) => OWN.has(name) === own));

export const PRUNINGS = {
  none: { en: "Not pruned", zh: "不剪枝" },
  cv_one_se: { en: "Pruned: 1-SE rule", zh: "剪枝：1-SE 规则" },
  cv_minimum: { en: "Pruned: least CV error", zh: "剪枝：交叉验证误差最小" },
};

/** The ready-made pairs that suit a tree. @param {Fit} fit @returns {{name: string, label: Words, sides: Side[]}[]} */
export function pairsFor({ spec, tree }) {
  const mine = partOf(spec, true);
  const classes = tree.task !== "regression";
  const pairs = [
    spec.forced?.length && {
      name: "greedy",
      label: { en: "Mine against greedy", zh: "我的树与贪心树" },
      sides: [mine, { ...mine, forced: undefined }],
    },
    classes && {
      name: "id3_c45",
      label: { en: "ID3 against C4.5", zh: "ID3 与 C4.5" },
      sides: [{ algorithm: "id3" }, { algorithm: "c45" }],
    },
    classes && {
      name: "criterion",
      label: { en: "Gini against entropy", zh: "基尼指数与熵" },
      sides: [{ criterion: "gini" }, { criterion: "entropy" }],
    },
    classes && {
      name: "cart_c45",
      label: { en: "CART against C4.5", zh: "CART 与 C4.5" },
      sides: [{}, { algorithm: "c45" }],
    },
    {
      name: "pruning",
      label: { en: "Pre-pruned against post-pruned", zh: "预剪枝与后剪枝" },
      sides: [{ max_depth: 3 }, { pruning: "cv_one_se" }],
    },
    !classes && {
      name: "criterion",
      label: { en: "Squared error against sigma", zh: "平方误差与 σ 准则" },
      sides: [{ criterion: "squared_error" }, { criterion: "sigma" }],
    },
    Object.keys(mine).some((name) => name !== "forced") && {
      name: "mine",
      label: { en: "My options against plain CART", zh: "我的选项与默认 CART" },
      sides: [mine, {}],
    },
  ];
  return /** @type {any[]} */ (pairs.filter(Boolean));
}

export const readyPair = computed(() => {
  const pairs = base.value ? pairsFor(base.value) : [];
  // ID3 and C4.5 seldom part ways but over categories, and CART and C4.5 always do.
  const categorical = base.value?.tree.features.map(({ kind }) => kind === "categorical") ?? [];
  const telling = categorical.every(Boolean) ? "id3_c45" : categorical.some(Boolean) ? "cart_c45" : "criterion";
  const wanted = [pairName.value, "greedy", base.value?.tree.task === "regression" ? "pruning" : telling];
  return wanted.map((name) => pairs.find((pair) => pair.name === name)).find(Boolean);
});
export const sides = computed(() => ownSides.get() ?? readyPair.value?.sides ?? null);

/** @param {string} name */
export const choosePair = (name) =>
  batch(() => {
    pairName.value = name;
    pairStep.value = null;
    ownSides.set(null);
  });

/** @param {number} side @param {Side} changes `undefined` restores a default */
export function changeSide(side, { seed, ...changes }) {
  const changed = sides.peek()?.map((own, index) => (index === side ? { ...own, ...changes } : own));
  // The seed deals the folds, which the two trees share.
  if (seed !== undefined) changeSpec({ seed });
  else if (changed) ownSides.set(JSON.parse(JSON.stringify(changed)));
}

/** @param {number} side */
export function sideRequest(side) {
  if (!base.value || !sides.value) return null;
  const { pruning = "none", ...options } = sides.value[side];
  return { tree: /** @type {Spec} */ ({ ...options, ...partOf(base.value.spec, false) }), pruning };
}

export const trees = [0, 1].map((side) => otherTree(() => sideRequest(side)?.tree ?? null));

export const scores = slowAnswer(
  "api/comparisons",
  () => (trees.every(({ fit }) => fit.value) ? { left: sideRequest(0), right: sideRequest(1) } : null),
  { en: "Testing both trees…", zh: "正在检验两棵树…" },
);

/** Each tree as it ends up, after any pruning. */
export const finished = trees.map(({ fit }, side) => {
  const alpha = computed(() => (sideRequest(side)?.pruning === "none" ? -1 : scores.value.value?.sides[side].alpha));
  return computed(() => {
    const [tree, least] = [fit.value?.tree, alpha.value];
    return tree && typeof least === "number" ? subtreeOf(tree, (id) => Number(tree.nodes[id].alpha) > least) : null;
  });
});

export const walk = computed(() => {
  const [left, right] = finished.map(({ value }) => value);
  return left && right && walkTogether([left, right]);
});

/** What sets one side apart: "C4.5", "Entropy", "Maximum depth 3". @param {Side} own */
function nameOf(own) {
  const { preset, algorithm, forced, pruning = "none" } = own;
  const settings = OWN_OPTIONS.filter(({ name }) => own[name] !== undefined).map(({ name, label, choices }) => {
    const value = own[name];
    if (choices?.[String(value)])
      return name === "criterion" ? t(choices[String(value)]) : `${t(label)}: ${t(choices[String(value)])}`;
    return `${t(label)} ${typeof value === "number" ? value : t(value ? { en: "on", zh: "开" } : { en: "off", zh: "关" })}`;
  });
  const parts = [
    forced?.length && t({ en: "My tree", zh: "我的树" }),
    preset ? PRESETS[preset] : algorithm && ALGORITHMS[algorithm],
    ...settings,
    pruning !== "none" && t({ en: "Post-pruned", zh: "后剪枝" }),
  ];
  return parts.filter(Boolean).join(t({ en: ", ", zh: "，" }));
}

export const names = computed(() => {
  const plain = sides.value?.some(({ forced }) => forced?.length) ? t({ en: "Greedy", zh: "贪心树" }) : "CART";
  const both = sides.value?.map((own) => nameOf(own) || plain) ?? ["", ""];
  const hands = [t({ en: "left", zh: "左" }), t({ en: "right", zh: "右" })];
  return both[0] === both[1] ? both.map((name, side) => `${name} (${hands[side]})`) : both;
});
