// The data, cut into regions: a scatter plot beside the tree.
import { lazy } from "../lib/component.js";
import { panels } from "../slots.js";
import "./regions/state.js";

panels.add({
  id: "regions",
  place: "lower",
  order: 10,
  title: { en: "Regions", zh: "区域" },
  mount: lazy(() => import("./regions/panel.js").then((module) => module.panel)),
});
