// What a node shows at each level of detail, and how much room that takes. Sizes are in twelfths of the text size.
import { shorten, textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { classColour } from "../colour.js";
import { branchText, impurityName, predictionText, predictsText, questionText, wayInto } from "../describe.js";
import { count, number, rows } from "../format.js";

/** Levels of detail, from a block of colour to a card with a picture of the node's rows. */
export const [BLOCK, NARROW, CHIP, CARD, FULL, PICTURE] = [0, 1, 2, 3, 4, 5];

export const HEIGHT = [11, 26, 26, 48, 65, 132];
/** The least room above a row, which holds its ribbons and their conditions. */
export const GAP_ABOVE = [13, 34, 34, 44, 56, 62];
export const GAP_BESIDE = [3, 5, 7, 12, 18, 24];
const WIDEST_TEXT = [0, 62, 128, 176, 200, 220];
const LEAST_WIDTH = [11, 26, 34, 60, 84, 190];
const PADDING = [0, 6, 8, 9, 10, 11];
export const TITLE_WEIGHT = 620;
export const TAG = { height: 16, padding: 5, weight: 520 };
/** More classes than this are left to the bar and the tooltip. */
const MOST_COUNTS = 5;

/** @typedef {{text: string, colour?: string}} Run A piece of a line; one with a colour starts with a dot of it. */
/** @typedef {{level: number, isLeaf: boolean, width: number, height: number, padding: number, title: string, facts: string, tally: Run[]}} Face */

export const DOT_ROOM = 10;
export const RUN_GAP = 7;

/** @param {Run[]} runs @param {number} size */
export const runsWidth = (runs, size) =>
  runs.reduce(
    (sum, { text, colour }) => sum + textWidth(text, size) + (((colour ? DOT_ROOM : 0) + RUN_GAP) * size) / 12,
    0,
  ) -
  (RUN_GAP * size) / 12;

/** @template T @param {T[]} choices from the fullest @param {(choice: T) => boolean} fits */
const firstThat = (choices, fits) => choices.find(fits) ?? choices[choices.length - 1];

/** The last line: rows of each class, and what an inner node would predict. @param {Tree} tree @param {TreeNode} node @param {boolean} isLeaf @returns {Run[][]} */
function tallies(tree, node, isLeaf) {
  const prediction = predictionText(tree, node.prediction);
  if (!node.counts) {
    const spread = number(Math.sqrt(node.impurity));
    return [
      [
        {
          text: t(
            isLeaf
              ? { en: `std. dev. ${spread}`, zh: `标准差 ${spread}` }
              : { en: `mean ${prediction}`, zh: `均值 ${prediction}` },
          ),
        },
      ],
    ];
  }
  if (isLeaf && node.samples && !node.error) return [[{ text: t({ en: "all one class", zh: "同属一类" }) }]];
  const counts = node.counts.flatMap((n, index) => (n > 0 ? [{ text: count(n), colour: classColour(index) }] : []));
  const right = count(node.samples - node.error);
  const verdict = { text: isLeaf ? t({ en: `${right} right`, zh: `${right} 行正确` }) : `→ ${prediction}` };
  if (counts.length > MOST_COUNTS) return [[verdict]];
  return [isLeaf ? counts : [...counts, verdict], [verdict]];
}

/**
 * @param {Tree} tree @param {TreeNode} node @param {boolean} isLeaf @param {number} level @param {number} size of the text
 * @param {number} [fixedWidth] for a card that must stay as wide as it was
 * @returns {Face}
 */
export function faceOf(tree, node, isLeaf, level, size, fixedWidth) {
  const unit = size / 12;
  const padding = PADDING[level] * unit;
  const least = (isLeaf && level === PICTURE ? (node.id ? 136 : 180) : LEAST_WIDTH[level]) * unit;
  const face = { level, isLeaf, width: least, height: HEIGHT[level] * unit, padding, title: "", facts: "", tally: [] };
  if (level === BLOCK) return face;

  const room = fixedWidth ? fixedWidth - 2 * padding : WIDEST_TEXT[level] * unit;
  /** @param {string[]} choices @param {number} [weight] */
  const fitted = (choices, weight) =>
    shorten(
      firstThat(choices, (text) => textWidth(text, size, weight) <= room),
      room,
      size,
      weight,
    );
  const { split } = node;
  const titles =
    isLeaf || !split
      ? [...(level === PICTURE ? [predictsText(tree, node)] : []), predictionText(tree, node.prediction)]
      : level < CARD
        ? [split.feature]
        : [questionText(tree, split), `${split.feature}?`];
  const title = fitted(titles, TITLE_WEIGHT);

  const held = rows(node.samples);
  const impurity = `${impurityName(tree)} ${number(node.impurity)}`;
  const brief = level === CARD && isLeaf && (node.impurity === 0 || !node.counts);
  const facts = level < CARD ? "" : fitted(brief || !node.samples ? [held] : [`${held} · ${impurity}`, held]);

  const runs = level < FULL ? [] : firstThat(tallies(tree, node, isLeaf), (line) => runsWidth(line, size) <= room);
  const tally = runs.length === 1 ? [{ ...runs[0], text: shorten(runs[0].text, room, size) }] : runs;

  const content = Math.max(textWidth(title, size, TITLE_WEIGHT), textWidth(facts, size), runsWidth(tally, size));
  const tab = tagWidth(branchLabel(tree, node.id, level, size), size) + (level > NARROW ? 6 * unit : 0);
  return { ...face, title, facts, tally, width: fixedWidth ?? Math.ceil(Math.max(least, tab, content + 2 * padding)) };
}

/** @param {string} text @param {number} size */
export const tagWidth = (text, size) => (text ? textWidth(text, size, TAG.weight) + (2 * TAG.padding * size) / 12 : 0);

/** The condition on the ribbon into a node. @param {Tree} tree @param {number} id @param {number} level @param {number} size */
export function branchLabel(tree, id, level, size) {
  if (id === 0 || level === BLOCK) return "";
  const { split, index } = wayInto(tree, id);
  const text = branchText(tree, split, index);
  // A threshold with digits missing would be another number, so only lists of categories are shortened.
  return split.groups ? shorten(text, (WIDEST_TEXT[Math.min(level, CARD)] * size) / 12, size, TAG.weight) : text;
}

/** What a folded branch says it holds, on two lines. @param {number} leafCount @param {number} level */
export const wedgeLabel = (leafCount, level) =>
  level === BLOCK ? [] : [count(leafCount), t({ en: "leaves", zh: "叶结点" })];

/** @param {string[]} lines of its label @param {number} size */
export const wedgeWidth = (lines, size) =>
  Math.max(
    (HEIGHT[BLOCK] * size) / 12,
    ...lines.map((line, index) => textWidth(line, size, TAG.weight) + (index ? 0 : size * 1.5)),
  );
