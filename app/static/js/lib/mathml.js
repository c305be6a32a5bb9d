// Formulas as native MathML. A number or a string among the parts becomes a number, a name or an operator.
import { html, mathml } from "lit";

const OPERATOR = /^[=+−×·/()[\]{}|<>≤≥≈≠,∑√→±]$/u;

/** @param {unknown} part @returns {unknown} */
function term(part) {
  if (Array.isArray(part)) return row(...part);
  if (typeof part !== "string" && typeof part !== "number") return part;
  const text = String(part);
  if (OPERATOR.test(text)) return mathml`<mo>${text}</mo>`;
  if (/^[-−]?[\d.,]+(e[-−]?\d+)?%?$/.test(text)) return mathml`<mn>${text}</mn>`;
  return /^\p{L}$/u.test(text) ? mathml`<mi>${text}</mi>` : mathml`<mtext>${text}</mtext>`;
}

/** Formulas that hold a fraction, around which brackets must grow. @type {WeakSet<object>} */
const tall = new WeakSet();

/** @template {object} T @param {T} formula @param {unknown[]} parts @param {boolean} [isTall] */
function made(formula, parts, isTall = parts.flat(3).some((part) => tall.has(Object(part)))) {
  if (isTall) tall.add(formula);
  return formula;
}

/** @param {...unknown} parts */
export const row = (...parts) => made(mathml`<mrow>${parts.map(term)}</mrow>`, parts);
/** A whole formula: math("g", parens("t"), "=", frac(1, 3)). @param {...unknown} parts */
export const math = (...parts) => html`<math displaystyle="true">${parts.map(term)}</math>`;
/** @param {unknown} top @param {unknown} bottom */
export const frac = (top, bottom) => made(mathml`<mfrac>${term(top)}${term(bottom)}</mfrac>`, [], true);
/** @param {unknown} base @param {unknown} index */
export const sub = (base, index) => mathml`<msub>${term(base)}${term(index)}</msub>`;
/** @param {unknown} base @param {unknown} power */
export const sup = (base, power) => made(mathml`<msup>${term(base)}${term(power)}</msup>`, [base]);
/** @param {...unknown} parts */
export const sqrt = (...parts) => mathml`<msqrt>${parts.map(term)}</msqrt>`;
/** @param {...unknown} parts */
export function parens(...parts) {
  const inside = row(...parts);
  const bracket = (/** @type {string} */ sign) => mathml`<mo stretchy=${tall.has(inside)}>${sign}</mo>`;
  return row(bracket("("), inside, bracket(")"));
}
