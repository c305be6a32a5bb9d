// The two alphas that cross-validation recommends.
import { html, nothing } from "lit";
import { view } from "../../lib/component.js";
import { segmented } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { player } from "../../player.js";
import { fit, frame } from "../../state.js";
import { rulesOf } from "./rules.js";
import { foldCount, validation, validationProgress, validationWanted } from "./state.js";

const VALIDATING = { en: "Cross-validating…", zh: "正在交叉验证…" };

export const alphaButtons = view(() => {
  const [grown, answer, error] = [fit.value, validation.value.value?.answer, validation.error.value];
  if (!grown || foldCount.value < 2) return nothing;
  if (error) return html`<span class="hint validation-error" role="alert">${error}</span>`;
  if (validation.loading.value) {
    return html`<label class="hint validating">${t(VALIDATING)}<progress value=${validationProgress.value ?? 0}></progress></label>`;
  }
  if (!answer) {
    const ask = () => {
      validationWanted.value = grown.spec;
    };
    return html`<button @click=${ask}>${t({ en: "Cross-validate", zh: "交叉验证" })}</button>`;
  }
  const { best, oneSe } = rulesOf(answer);
  const choices = [
    {
      value: best,
      label: t({ en: "Minimum", zh: "最小误差" }),
      title: t({ en: "The tree with the least cross-validated error", zh: "交叉验证误差最小的树" }),
    },
    {
      value: oneSe,
      label: "1-SE",
      title: t({
        en: "The smallest tree within one standard error of the minimum",
        zh: "误差不超过最小值加一个标准误的最小的树",
      }),
    },
  ];
  return segmented({ en: "Which α?", zh: "选哪个 α？" }, choices, frame.value, player.seek);
});
