// The Compare tab: two trees side by side, one tree's instability, and a forest.
import { html } from "lit";
import { batch } from "signals";
import { lazy, view } from "../lib/component.js";
import { t } from "../lib/text.js";
import { banners, modes } from "../slots.js";
import { mode, setMode, spec } from "../state.js";
import { closeMember } from "./compare/state.js";

modes.add({
  id: "compare",
  order: 30,
  label: { en: "Compare", zh: "比较" },
  mount: lazy(() => import("./compare/page.js").then((module) => module.page)),
});

const goBack = () =>
  batch(() => {
    closeMember();
    setMode("compare");
  });

banners.add({
  order: 60,
  when: () => spec.value.resample && mode.value !== "compare",
  mount: view(() => {
    const { resample, max_features: drawn } = spec.value;
    const features = drawn
      ? t({ en: `, with ${drawn} of the features drawn at each node`, zh: `，每个结点随机抽取 ${drawn} 个特征` })
      : "";
    return html`<div class="banner">
      <span>${t({
        en: `Tree ${resample?.[1]} of the forest: grown on rows drawn with replacement${features}.`,
        zh: `森林中的第 ${resample?.[1]} 棵树：用有放回抽样得到的样本生成${features}。`,
      })}</span>
      <button class="small" @click=${goBack}>${t({ en: "Back to all the trees", zh: "返回全部的树" })}</button>
      <button class="small quiet" @click=${closeMember}>${t({ en: "Use every row", zh: "改用全部样本" })}</button>
    </div>`;
  }),
});
