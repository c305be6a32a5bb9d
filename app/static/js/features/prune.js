// Why a tree is cut where it is, which alpha to choose, and how good the tree on screen is.
import { computed } from "signals";
import { lazy } from "../lib/component.js";
import { decorations, optionSections, panels, timelineMarkers, timelineSeries, timelineTools } from "../slots.js";
import { mode, sequence, tree } from "../state.js";
import { heldOutDecoration, pruningDecoration } from "./prune/decorations.js";
import "./prune/presets.js";
import { chosenAlphas, heldOutLine, validatedLine } from "./prune/series.js";
import { heldOutSection, validationMenu } from "./prune/validation-controls.js";

const scores = () => import("./prune/score-panels.js");
const isRegression = computed(() => tree.value?.task === "regression");
const playsAlpha = computed(() => sequence.value?.kind === "alpha");

panels.add({
  id: "cut",
  place: "upper",
  order: 5,
  when: () => mode.value === "prune",
  title: { en: "Why this cut?", zh: "为什么这样剪？" },
  mount: lazy(() => import("./prune/panel.js").then(({ cutPanel }) => cutPanel)),
});
panels.add({
  id: "alpha",
  place: "upper",
  order: 6,
  when: () => mode.value === "prune" && playsAlpha.value,
  title: { en: "Which α?", zh: "选哪个 α？" },
  mount: lazy(() => import("./prune/which-alpha.js").then(({ whichAlpha }) => whichAlpha)),
});
for (const [regression, title] of /** @type {const} */ ([
  [false, { en: "Confusion", zh: "混淆矩阵" }],
  [true, { en: "Fit", zh: "拟合效果" }],
])) {
  panels.add({
    id: "errors",
    place: "lower",
    order: 20,
    when: () => isRegression.value === regression,
    title,
    mount: lazy(() => scores().then(({ errorsPanel }) => errorsPanel)),
  });
}
panels.add({
  id: "importance",
  place: "lower",
  order: 30,
  title: { en: "Importance", zh: "特征重要性" },
  mount: lazy(() => scores().then(({ importancePanel }) => importancePanel)),
});

timelineTools.add({
  order: 20,
  when: () => playsAlpha.value,
  mount: lazy(() => import("./prune/alpha-buttons.js").then(({ alphaButtons }) => alphaButtons)),
});
timelineTools.add({ order: 30, mount: validationMenu });
optionSections.add({ mount: heldOutSection });
timelineSeries.add({ order: 10, of: validatedLine });
timelineSeries.add({ order: 20, of: heldOutLine });
timelineMarkers.add({ of: chosenAlphas });
decorations.add({ order: 10, when: () => mode.value === "prune", of: pruningDecoration });
decorations.add({ order: 20, when: () => tree.value?.test_rows, of: heldOutDecoration });
