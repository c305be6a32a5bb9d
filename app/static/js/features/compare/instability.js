// How much a tree depends on the very rows that it was given: resample them, or take a few away.
import { html, keyed } from "lit";
import { host, view } from "../../lib/component.js";
import { segmented } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { removal } from "./removal.js";
import { resamples } from "./resamples.js";
import { shake } from "./state.js";

const WAYS = { resample: resamples, remove: removal };

export const instability = {
  title: { en: "Instability", zh: "不稳定性" },
  /** @param {Fit} fit */
  controls: (fit) =>
    html`${segmented(
      { en: "How to change the rows", zh: "改变样本的方式" },
      /** @type {const} */ (["resample", "remove"]).map((value) => ({ value, label: t(WAYS[value].title) })),
      shake.value,
      (value) => {
        shake.value = value;
      },
    )}${WAYS[shake.value].controls(fit)}`,
  mount: view(() => keyed(shake.value, html`<div class="part" ${host(WAYS[shake.value].mount)}></div>`)),
};
