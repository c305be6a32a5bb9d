// Every picture now on screen, to save as SVG or PNG.
import { html } from "lit";
import { view } from "../../lib/component.js";
import { openDialog } from "../../lib/dialog.js";
import { t } from "../../lib/text.js";
import { leafIds } from "../../model/subtree.js";
import { shown } from "../../state.js";
import { errorPicture, pictureOf, pngFile, svgFile, treePicture } from "./picture.js";
import { save } from "./save.js";

const TREE = { en: "Tree", zh: "决策树" };
const ERRORS = { en: "Error chart", zh: "误差曲线" };
const CHARTS = ".timeline, svg.tree, svg.chart, .confusion, .importance, .why-ranking";
const COLOURED = "svg.tree, [data-legend], .fit-plot";
/** The most that the tree view unfolds, and the room that gives each node its full card. */
const WHOLE = { leaves: 56, depth: 20, leafWidth: 150, rowHeight: 145 };

/** @param {Element} chart */
function nameOf(chart) {
  if (chart.matches(".timeline")) return t(ERRORS);
  if (chart.matches(".stage svg.tree")) return t(TREE);
  return chart.closest("[aria-label]")?.ariaLabel ?? t({ en: "Chart", zh: "图表" });
}

/** A canvas beside a chart is part of it. @param {Element} chart */
const withCanvas = (chart) => (chart.parentElement?.querySelector(":scope > canvas") ? chart.parentElement : chart);

/** @param {Tree} tree */
function onScreen(tree) {
  const charts = [...document.querySelectorAll(`#page :is(${CHARTS})`)].filter(
    (chart) => chart.checkVisibility() && !chart.parentElement?.closest(`${CHARTS}, .transport`),
  );
  return charts.map((chart) => ({
    name: nameOf(chart),
    svg: pictureOf(withCanvas(chart), chart.matches(COLOURED) ? tree : null),
  }));
}

/** The tree with room for every node's card, where it is not too large for that. @param {Subtree} subtree */
async function inFull(subtree) {
  const leaves = leafIds(subtree);
  const depth = leaves.reduce((most, id) => Math.max(most, subtree.tree.nodes[id].depth), 0);
  if (leaves.length > WHOLE.leaves || depth > WHOLE.depth) return [];
  const room = { width: (leaves.length + 1) * WHOLE.leafWidth, height: (depth + 1) * WHOLE.rowHeight };
  return [
    {
      name: t({ en: "Tree, every node in full", zh: "决策树（每个结点完整显示）" }),
      svg: await treePicture(subtree, room),
    },
  ];
}

/** @param {string} title of the data */
export async function openGallery(title) {
  const subtree = /** @type {Subtree} */ (shown.peek());
  const found = onScreen(subtree.tree);
  if (document.querySelector(".stage")) {
    found.splice(1, 0, ...(await inFull(subtree)), { name: t(ERRORS), svg: await errorPicture() });
  }
  const pictures = await Promise.all(
    found.map(async ({ name, svg }) => {
      const file = await svgFile(svg);
      const image = Object.assign(new Image(), { src: URL.createObjectURL(file), alt: "" });
      return { name, file, image };
    }),
  );
  /** @param {(typeof pictures)[number]} picture */
  const tile = ({ name, file, image }) =>
    html`<figure aria-label=${name}>
      ${image}
      <figcaption>
        <span class="clip" title=${name}>${name}</span>
        <button class="small" @click=${() => save(file, `${title}-${name}.svg`)}>SVG</button>
        <button class="small" @click=${async () => save(await pngFile(image), `${title}-${name}.png`)}>PNG</button>
      </figcaption>
    </figure>`;
  const hint = {
    en: "These are the pictures now on screen. For another chart, open its panel first.",
    zh: "这里列出当前屏幕上的图。若要导出其他图表，请先打开相应的面板。",
  };
  openDialog({
    title: { en: "Pictures", zh: "导出图片" },
    kind: "wide",
    mount: view(() => html`<div class="gallery">${pictures.map(tile)}</div><p class="hint">${t(hint)}</p>`),
    onClose: () => pictures.map(({ image }) => URL.revokeObjectURL(image.src)),
  });
}
