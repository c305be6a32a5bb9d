// What a node shows at each level of detail, and how much room that takes.
import { shorten, textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { classColour } from "../colour.js";
import { branchText, impurityName, predictionText, predictsText, questionText, wayInto } from "../describe.js";
import { count, number, rows } from "../format.js";

/** Levels of detail, from a block of colour to a card with a picture of the node's rows. */
export const [BLOCK, NARROW, CHIP, BRIEF, CARD, FULL, PICTURE] = [0, 1, 2, 3, 4, 5, 6];

/** In twelfths of the text size, like every length here. `above` is the least room for a row's ribbons and tabs. */
export const LEVELS = [
  { height: 11, leastWidth: 11, widestText: 0, padding: 0, above: 13, beside: 3 },
  { height: 26, leastWidth: 26, widestText: 62, padding: 6, above: 34, beside: 5 },
  { height: 26, leastWidth: 34, widestText: 136, padding: 8, above: 34, beside: 7 },
  { height: 48, leastWidth: 56, widestText: 150, padding: 8, above: 40, beside: 9 },
  { height: 48, leastWidth: 60, widestText: 190, padding: 9, above: 42, beside: 12 },
  { height: 65, leastWidth: 84, widestText: 210, padding: 10, above: 54, beside: 18 },
  { height: 132, leastWidth: 190, widestText: 230, padding: 11, above: 60, beside: 24 },
];
export const TAB = { height: 16, padding: 5 };
export const FOOTER = 16;
/** The least room above a row of flat faces. */
export const FLAT_ABOVE = 13;
export const DOT_ROOM = 10;
export const RUN_GAP = 7;
const LEAF_PICTURE_WIDTH = 136;
const [TITLE_WEIGHT, LABEL_WEIGHT] = [620, 520];
/** More classes than this are left to the bar and the tooltip. */
const MOST_COUNTS = 5;

/** @typedef {{text: string, colour?: string}} Run A piece of a line; one with a colour starts with a dot of it. */

/**
 * @typedef {object} Face
 * @property {number} level
 * @property {boolean} isLeaf
 * @property {number} width
 * @property {number} height
 * @property {string} tab the condition that leads to the node
 * @property {string} title its question, or its prediction
 * @property {string} facts its rows and impurity
 * @property {Run[]} tally its rows by class
 * @property {string} footer what a feature has to add
 * @property {{left: number, right: number}} [sides] in a flat face, the widths of the tab and the footer, which stand beside it
 */

/** @param {Run[]} runs @param {number} size */
export function runsWidth(runs, size) {
  const between = runs.filter(({ colour }) => colour).length * DOT_ROOM + (runs.length - 1) * RUN_GAP;
  return runs.reduce((sum, { text }) => sum + textWidth(text, size), (between * size) / 12);
}

/** @param {string} text @param {number} size */
export const tabWidth = (text, size) => (text ? textWidth(text, size, LABEL_WEIGHT) + (TAB.padding * size) / 6 : 0);

/** @template T @param {T[]} choices from the fullest @param {(choice: T) => boolean} fits */
const firstThat = (choices, fits) => choices.find(fits) ?? choices[choices.length - 1];

/**
 * Ways to write the last line, from the fullest.
 * @param {Tree} tree @param {TreeNode} node @param {boolean} isLeaf @returns {Run[][]}
 */
function tallies(tree, node, isLeaf) {
  const prediction = predictionText(tree, node.prediction);
  if (!node.counts) {
    const spread = number(Math.sqrt(node.impurity));
    const ofLeaf = { en: `std. dev. ${spread}`, zh: `标准差 ${spread}` };
    return [[{ text: t(isLeaf ? ofLeaf : { en: `mean ${prediction}`, zh: `均值 ${prediction}` }) }]];
  }
  if (!node.samples) return [[{ text: t({ en: "as its parent", zh: "同父结点" }) }]];
  if (isLeaf && !node.error) return [[{ text: t({ en: "all one class", zh: "同属一类" }) }]];
  const counts = node.counts.flatMap((n, index) => (n > 0 ? [{ text: count(n), colour: classColour(index) }] : []));
  const right = count(node.samples - node.error);
  const verdict = { text: isLeaf ? t({ en: `${right} right`, zh: `${right} 行正确` }) : `→ ${prediction}` };
  if (counts.length > MOST_COUNTS) return [[verdict]];
  return [isLeaf ? counts : [...counts, verdict], [verdict]];
}

/** @param {Tree} tree @param {TreeNode} node @param {boolean} isLeaf @param {number} level */
function titles(tree, node, isLeaf, level) {
  const { split } = node;
  if (split && !isLeaf) return level < BRIEF ? [split.feature] : [questionText(tree, split), split.feature];
  const prediction = predictionText(tree, node.prediction);
  return level === PICTURE ? [predictsText(tree, node), prediction] : [prediction];
}

/** @param {Tree} tree @param {number} id @param {number} room @param {number} size */
function tabText(tree, id, room, size) {
  if (id === 0) return "";
  const { split, index } = wayInto(tree, id);
  const text = branchText(tree, split, index);
  // A threshold with digits missing would be another number, so only lists of categories are shortened.
  return split.groups ? shorten(text, room, size, LABEL_WEIGHT) : text;
}

/**
 * @param {Subtree} subtree @param {number} id @param {number} level @param {number} size of the text
 * @param {Decoration | null} [decoration] @param {Face} [frame] an earlier face, whose size this one must keep
 * @returns {Face}
 */
export function faceOf({ tree, open, present }, id, level, size, decoration, frame) {
  const node = tree.nodes[id];
  const isLeaf = present[id] ? !open[id] : (frame?.isLeaf ?? true);
  const unit = size / 12;
  const { height, leastWidth, widestText, padding } = LEVELS[level];
  const least = (isLeaf && id > 0 && level === PICTURE ? LEAF_PICTURE_WIDTH : leastWidth) * unit;
  const bare = {
    level,
    isLeaf,
    width: least,
    height: height * unit,
    tab: "",
    title: "",
    facts: "",
    tally: [],
    footer: "",
  };
  if (level === BLOCK) return bare;

  const room = frame ? frame.width - 2 * padding * unit : widestText * unit;
  /** @param {string[]} choices @param {number} [weight] */
  const fitted = (choices, weight, width = room) =>
    shorten(
      firstThat(choices, (text) => textWidth(text, size, weight) <= width),
      width,
      size,
      weight,
    );
  const title = fitted(titles(tree, node, isLeaf, level), TITLE_WEIGHT);

  const held = rows(node.samples);
  const onlyRows = level === BRIEF || !node.samples || (level === CARD && isLeaf && (!node.impurity || !node.counts));
  const withImpurity = () => `${held} · ${impurityName(tree)} ${number(node.impurity)}`;
  const facts = level < BRIEF ? "" : fitted(onlyRows ? [held] : [withImpurity(), held]);

  const runs = level < FULL ? [] : firstThat(tallies(tree, node, isLeaf), (line) => runsWidth(line, size) <= room);
  const tally = runs.length === 1 ? [{ ...runs[0], text: shorten(runs[0].text, room, size) }] : runs;

  const { badge = "", short = badge } = decoration ?? {};
  const hasFooter = frame ? frame.height > bare.height : Boolean(badge);
  const footerRoom = frame ? frame.width - 4 * unit : Math.max(room, LEVELS[CHIP].widestText * unit);
  const footer = hasFooter && badge ? fitted(level < BRIEF ? [short] : [badge, short], LABEL_WEIGHT, footerRoom) : "";

  const tab = frame?.tab ?? tabText(tree, id, Math.min(widestText, LEVELS[CARD].widestText) * unit, size);
  const lines = [textWidth(title, size, TITLE_WEIGHT), textWidth(facts, size), runsWidth(tally, size)];
  const widths = [
    least,
    Math.max(...lines) + 2 * padding * unit,
    tabWidth(footer, size),
    tabWidth(tab, size) + (level > NARROW ? 6 * unit : 0),
  ];
  const width = frame?.width ?? Math.ceil(Math.max(...widths));
  return {
    level,
    isLeaf,
    width,
    height: bare.height + (hasFooter ? FOOTER * unit : 0),
    tab,
    title,
    facts,
    tally,
    footer,
  };
}

/**
 * A face on one line, for a view with width to spare and little height. Its parameters are those of `faceOf`.
 * @type {typeof faceOf}
 */
export function flatFaceOf(subtree, id, level, size, decoration, frame) {
  const upright = faceOf(subtree, id, level, size, decoration);
  if (level === BLOCK) return upright;
  const { tree, present } = subtree;
  const isLeaf = present[id] ? upright.isLeaf : (frame?.isLeaf ?? true);
  const { padding, height, leastWidth } = LEVELS[level];
  const unit = size / 12;
  const footer = upright.footer || (isLeaf && level === CHIP ? rows(tree.nodes[id].samples) : "");
  // The arrow shows that the condition leads to this node, and is not about the feature beside it.
  const tab = frame?.tab ?? (upright.tab && `${upright.tab} →`);
  const sides = frame?.sides ?? { left: tabWidth(tab, size), right: tabWidth(footer, size) };
  const title = present[id] || !frame ? `${upright.title}${isLeaf ? "" : "?"}` : frame.title;
  const middle = Math.max(leastWidth * unit, textWidth(title, size, TITLE_WEIGHT) + 2 * padding * unit);
  const width = frame?.width ?? Math.ceil(sides.left + middle + sides.right);
  return {
    ...upright,
    isLeaf,
    tab,
    sides,
    width,
    height: height * unit,
    title: shorten(title, width - sides.left - sides.right - padding * unit, size, TITLE_WEIGHT),
    footer: sides.right ? shorten(footer, sides.right - 2 * unit, size, LABEL_WEIGHT) : "",
  };
}

/** A face whose tab says how deep in a wedge it lies. @param {Face} face @param {number} levels @param {number} size */
export function glimpsedFace(face, levels, size) {
  if (face.level === BLOCK) return face;
  const tab = t({ en: `${count(levels)} ${levels > 1 ? "levels" : "level"} down`, zh: `往下 ${count(levels)} 层` });
  if (face.sides) {
    const sides = { ...face.sides, left: tabWidth(tab, size) };
    return { ...face, tab, sides, width: Math.ceil(face.width - face.sides.left + sides.left) };
  }
  return { ...face, tab, width: Math.max(face.width, Math.ceil(tabWidth(tab, size) + size / 2)) };
}

/** What a folded branch says it holds, on two lines. @param {number} leafCount @param {number} level */
export const wedgeLabel = (leafCount, level) =>
  level === BLOCK ? [] : [count(leafCount), t({ en: "leaves", zh: "叶结点" })];

/** @param {string[]} lines of its label @param {number} size */
export const wedgeWidth = ([figure, word], size) =>
  figure
    ? Math.max(textWidth(figure, size, LABEL_WEIGHT) + size * 1.5, textWidth(word, size))
    : (LEVELS[BLOCK].leastWidth * size) / 12;
