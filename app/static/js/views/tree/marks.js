// What is added to the drawn nodes with no new layout: words for screen readers, pictures, highlights and a traced row.
import { all, redraw } from "../../lib/component.js";
import { language, t } from "../../lib/text.js";
import { conditionOf } from "../../model/describe.js";
import { PICTURE } from "../../model/layout/face.js";
import { nearestPresent, pathTo } from "../../model/subtree.js";
import { spokenSummary } from "../node-summary.js";
import { add, set } from "./card.js";
import { travel } from "./travellers.js";

/** @typedef {{live: Subtree, sprites: import("./sprite.js").Sprite[]}} OnScreen */
/** @typedef {import("../tree.js").TreeViewOptions} Options */

let instances = 0;

/**
 * @param {SVGSVGElement} svg @param {ReturnType<typeof import("./scene.js").createScene>} scene
 * @param {Readable<OnScreen | null>} onScreen
 * @param {Options & Required<Pick<Options, "selected" | "hovered" | "active" | "trail">>} options
 */
export function markNodes(svg, scene, onScreen, options) {
  const { selected, hovered, active, trail, decorate, pictures, main, label: title } = options;
  const name = `tree${instances++}`;
  const traced = add(scene.world, "circle", { class: "traced-row", r: 6, hidden: "" });

  function describe() {
    if (!onScreen.value) return;
    const { live, sprites } = onScreen.value;
    set(svg, { role: "tree", "aria-label": t(title ?? { en: "Decision tree", zh: "决策树" }) });
    for (const sprite of sprites) {
      const { id, card } = sprite;
      const node = live.tree.nodes[id];
      const decoration = live.present[id] ? decorate?.(node, live) : null;
      card.classList.toggle("strong", Boolean(decoration?.strong));
      const remark = decoration?.note ?? decoration?.badge;
      const state = [live.present[id], live.open[id], remark, sprite.face?.title];
      if (!sprite.changed("words", node, language.value, ...state)) continue;
      const spoken = [spokenSummary(live, node), remark].filter(Boolean).join("; ");
      set(card, {
        id: `${name}-${id}`,
        [main ? "data-node" : "data-other-node"]: id,
        "aria-level": node.depth + 1,
        "aria-description": spoken,
      });
      // A card is named by what is written on it, and a block has nothing.
      card.ariaLabel = sprite.face?.title ? null : conditionOf(live.tree, id);
      card.toggleAttribute("data-pruned", !live.present[id]);
    }
  }

  function illustrate() {
    if (!onScreen.value || !pictures) return;
    const { live, sprites } = onScreen.value;
    const large = sprites.filter(({ face }) => face?.level === PICTURE);
    const arrived = pictures(
      live.tree,
      large.map(({ id }) => id),
    );
    for (const sprite of large) sprite.illustrate(live.tree, arrived.get(sprite.id));
  }

  function highlight() {
    if (!onScreen.value) return;
    const { live, sprites } = onScreen.value;
    const pointed = hovered.value ?? selected.value;
    const lit = new Set(
      trail.value.length ? trail.value : pointed ? pathTo(live.tree, nearestPresent(live, pointed)) : [],
    );
    svg.classList.toggle("tracing", trail.value.length > 0);
    // A row that is shared among branches ends in several leaves, which its feature marks as strong.
    const ends = trail.value.length ? sprites.filter(({ id }) => decorate?.(live.tree.nodes[id], live)?.strong) : [];
    for (const { id } of ends) for (const above of pathTo(live.tree, id)) lit.add(above);
    // Where the node that matters is folded away, its wedge stands in for it.
    const missed = (options.near?.() ?? active.value).find((id) => live.present[id]);
    const hiding = missed === undefined || scene.sprites.has(missed) ? [] : pathTo(live.tree, missed);
    for (const { id, card, wedge, parts } of sprites) {
      wedge.classList.toggle("active", hiding.includes(id));
      card.classList.toggle("active", active.value.includes(id) && selected.value === null && !trail.value.length);
      card.classList.toggle("hovered", id === hovered.value);
      card.classList.toggle("strong-end", id === trail.value.at(-1));
      set(card, { "aria-selected": String(id === selected.value) });
      for (const part of parts) part.classList.toggle("lit", lit.has(id));
    }
    if (scene.sprites.has(selected.value ?? -1)) set(svg, { "aria-activedescendant": `${name}-${selected.value}` });
    else svg.removeAttribute("aria-activedescendant");
  }

  let traceDrawn = /** @type {number[]} */ ([]);
  let stopTravel = () => {};
  function trace() {
    const path = onScreen.value ? trail.value.flatMap((id) => scene.sprites.get(id) ?? []) : [];
    const shared = path.findIndex(({ id }, index) => id !== traceDrawn[index]);
    traceDrawn = path.map(({ id }) => id);
    if (shared < 0 && path.length) return;
    stopTravel();
    stopTravel = travel(traced, path, shared);
  }

  return all(...[describe, illustrate, highlight, trace].map(redraw), () => stopTravel());
}
