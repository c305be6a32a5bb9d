// The outline of a ribbon's stripes, and points along them.

/**
 * A ribbon from `top` to `bottom`, which bends from (x0, y0) to (x1, y1).
 * @typedef {Record<"x0" | "y0" | "x1" | "y1" | "top" | "bottom" | "width", number>} Ribbon
 */

/**
 * Where the line at an offset from the middle turns. The inner edge turns early and the outer late,
 * which keeps a slanting ribbon from being pinched.
 * @param {Ribbon} ribbon @param {number} offset
 */
function turn({ x0, y0, x1, y1, width }, offset) {
  const slant = (x1 - x0) / (Math.hypot(x1 - x0, y1 - y0) || 1);
  const reach = Math.min(0.95, (0.8 * Math.abs(y1 - y0)) / width);
  return (y0 + y1) / 2 - offset * slant * reach;
}

/** @param {number} value */
const short = (value) => Math.round(value * 10) / 10;

/**
 * The stripe between two shares of the ribbon's width, as an SVG path.
 * @param {Ribbon} ribbon @param {number} from @param {number} to
 */
export function stripePath(ribbon, from, to) {
  const [a, b] = [from, to].map((share) => (share - 0.5) * ribbon.width);
  const [y0, y1, turnA, turnB] = [ribbon.y0, ribbon.y1, turn(ribbon, a), turn(ribbon, b)].map(short);
  const [top, bottom] = [ribbon.top, ribbon.bottom].map(short);
  const [a0, a1, b0, b1] = [ribbon.x0 + a, ribbon.x1 + a, ribbon.x0 + b, ribbon.x1 + b].map(short);
  return `M${a0},${top}V${y0}C${a0},${turnA} ${a1},${turnA} ${a1},${y1}V${bottom}H${b1}V${y1}C${b1},${turnB} ${b0},${turnB} ${b0},${y0}V${top}Z`;
}

/** A ribbon's middle, for one so thin that it is a line. @param {Ribbon} ribbon */
export function middlePath(ribbon) {
  const [x0, y0, x1, y1, y] = [ribbon.x0, ribbon.y0, ribbon.x1, ribbon.y1, turn(ribbon, 0)].map(short);
  return `M${x0},${short(ribbon.top)}V${y0}C${x0},${y} ${x1},${y} ${x1},${y1}V${short(ribbon.bottom)}`;
}

/** @param {Ribbon} ribbon @param {number} across a share of its width @param {number} along from 0 to 1 */
export function pointOn(ribbon, across, along) {
  const offset = (across - 0.5) * ribbon.width;
  const rest = 1 - along;
  return {
    x: ribbon.x0 + offset + (ribbon.x1 - ribbon.x0) * along * along * (3 - 2 * along),
    y: rest ** 3 * ribbon.y0 + 3 * rest * along * turn(ribbon, offset) + along ** 3 * ribbon.y1,
  };
}

/** Stripes with their running totals. @template {{share: number}} T @param {T[]} stripes */
export function stacked(stripes) {
  let to = 0;
  return stripes.map((stripe) => {
    const from = to;
    to += stripe.share;
    return { ...stripe, from, to };
  });
}
