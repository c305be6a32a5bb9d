// "Why this split?", and taking over from the algorithm.
import { lazy } from "../lib/component.js";
import { t } from "../lib/text.js";
import { banners, decorations, panels } from "../slots.js";
import { fit, mode, shown, tree } from "../state.js";
import { TITLE } from "./explain/title.js";

panels.add({
  id: "split",
  place: "upper",
  order: 10,
  title: TITLE,
  // Subtree raising shows a rebuilt tree, whose nodes the search never met.
  when: () => ["grow", "prune"].includes(mode.value) && tree.value && shown.value?.tree === tree.value,
  mount: lazy(() => import("./explain/panel.js").then(({ panel }) => panel)),
});

banners.add({
  order: 60,
  when: () => fit.value?.spec.forced?.length,
  mount: lazy(() => import("./explain/score.js").then(({ score }) => score)),
});

decorations.add({
  order: 90,
  of({ id, forced, split }, { open }) {
    if (!forced || (split && !open[id])) return null;
    return {
      badge: t(split ? { en: "your split", zh: "你的划分" } : { en: "your stop", zh: "你指定停止" }),
      note: t({ en: "You chose this, not the algorithm.", zh: "这是你的选择，而不是算法的。" }),
    };
  },
});
