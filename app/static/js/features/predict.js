// The Predict tab: follow one row down the tree, or score a second file.
import { lazy } from "../lib/component.js";
import { modes, panels } from "../slots.js";
import { mode, phase, step } from "../state.js";

const when = () => mode.value === "predict";

modes.add({
  id: "predict",
  order: 40,
  label: { en: "Predict", zh: "预测" },
  // The root alone asks a row nothing.
  onEnter() {
    if (step.peek() === 0 && phase.peek() === "grow") step.value = "all";
  },
});

panels.add({
  id: "journey",
  place: "upper",
  order: 5,
  when,
  title: { en: "One row", zh: "单个样本" },
  mount: lazy(() => import("./predict/panel.js").then((module) => module.panel)),
});

panels.add({
  id: "scores",
  place: "upper",
  order: 6,
  when,
  title: { en: "Score a file", zh: "批量预测" },
  mount: lazy(() => import("./predict/scoring.js").then((module) => module.scoring)),
});
