// Cross-validated error against the size of the tree, as a pure function of an answer from api/cross-validation.
import { area, line, max, min, scaleLinear, scaleLog } from "d3";
import { html, nothing, svg } from "lit";
import { textSize } from "../../lib/appearance.js";
import { textWidth } from "../../lib/measure.js";
import { t } from "../../lib/text.js";
import { errorText } from "../../model/describe.js";
import { count } from "../../model/format.js";
import { rulesOf } from "./rules.js";

/** @typedef {PostAnswer<"/api/cross-validation">} Validation */

/** Up to this many leaves the axis is linear, and each subtree has a dot. */
const FEW = 24;

/**
 * The largest tree is on the left, as on the timeline. The parts that stand still are drawn once.
 * @param {Tree} tree @param {Validation} answer @param {number} width @param {(frame: number) => void} choose
 * @returns {(frame: number) => unknown}
 */
export function validationChart(tree, answer, width, choose) {
  const [{ path }, { best, oneSe, limit }, text] = [answer, rulesOf(answer), textSize.value];
  const [height, most] = [text * 17, path[0].leaves];
  const lowest = min(path, ({ error, se }) => Math.max(0, error - se)) ?? 0;
  // The smallest trees would flatten the part where the choice is made, so they may run off the top.
  const ofInterest = (max(path.slice(0, oneSe + 2), ({ error, se }) => error + se) ?? 0) + 2 * path[best].se;
  const highest = Math.min(max(path, ({ error, se }) => error + se) ?? 0, ofInterest);
  const floor = height - text * 2.9;
  // A line of text fits beneath the lowest point, and above the highest.
  const y = scaleLinear([lowest, highest > lowest ? highest : lowest + 1], [floor - text * 1.4, text * 1.2]);
  const labels = y.ticks(4).map((tick) => ({ at: y(tick), label: errorText(tree, tick) }));
  const [left, right] = [(max(labels, ({ label }) => textWidth(label, text)) ?? 0) + 6, width - 8];
  const x = (most > FEW ? scaleLog() : scaleLinear()).domain([most, 1]).range([left + 8, right]);
  const sizes = most > FEW ? [1, 3, 10, 30, 100, 300, 1e3, 1e4, 1e5] : x.ticks(6).filter(Number.isInteger);
  const places = path.map(({ leaves }) => x(leaves));
  /** @type {[number, number][]} */
  const points = places.flatMap((at, frame) => (Math.floor(at) === Math.floor(places[frame + 1]) ? [] : [[at, frame]]));
  const band = area()
    .y0(([, frame]) => y(Math.max(0, path[frame].error - path[frame].se)))
    .y1(([, frame]) => y(path[frame].error + path[frame].se));

  /** @param {number} frame @param {string} name @param {boolean} below */
  function mark(frame, name, below) {
    const [at, half] = [places[frame], textWidth(name, text) / 2];
    return svg`<circle class="chosen" cx=${at} cy=${y(path[frame].error)} r="4" />
      <text class="haloed" x=${Math.min(width - half, Math.max(left + half, below ? at : at - half))} text-anchor="middle"
        y=${below ? y(path[frame].error) + text * 1.4 : y(limit) - text * 0.6}>${name}</text>`;
  }
  const still = svg`<g class="axis">
      ${labels.map(
        ({ at, label }) => svg`<path class="grid" d="M${left},${at}H${width}" />
          <text x=${left - 6} y=${at + text * 0.35} text-anchor="end">${label}</text>`,
      )}
      ${sizes.map((size) => (size > most ? nothing : svg`<text x=${x(size)} y=${height - text * 1.5} text-anchor="middle">${count(size)}</text>`))}
      <text x=${(left + right) / 2} y=${height - 3} text-anchor="middle">${t({ en: "leaves", zh: "叶结点数" })}</text>
    </g>
    <svg width=${width} height=${floor} overflow="hidden"><path class="band" d=${band(points)} />
    <path class="limit dashed" d="M${left},${y(limit)}H${width}" />
    <path class="line" d=${line().y(([, frame]) => y(path[frame].error))(points)} />
    ${path.length <= FEW ? svg`<path class="subtrees" d=${points.map(([at, frame]) => `M${at},${y(path[frame].error)}h0`).join("")} />` : nothing}
    </svg>${mark(best, t({ en: "minimum", zh: "最小" }), true)}${mark(oneSe, "1-SE", false)}`;

  /** @param {MouseEvent} event */
  function click({ clientX, currentTarget }) {
    const at = clientX - /** @type {Element} */ (currentTarget).getBoundingClientRect().left;
    choose(points.reduce((near, point) => (Math.abs(point[0] - at) < Math.abs(near[0] - at) ? point : near))[1]);
  }
  const label = t({ en: "Cross-validated error by number of leaves", zh: "交叉验证误差与叶结点数" });
  return (frame) =>
    html`<svg class="chart validation-chart" role="img" aria-label=${label} width=${width} height=${height} @click=${click}>
      <path class="now" d="M${places[frame]},0V${floor}" />${still}
    </svg>`;
}
