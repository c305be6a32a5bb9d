import { html, nothing } from "lit";
import { view } from "../../lib/component.js";
import { parts } from "../../lib/controls.js";
import { optionSections } from "../../slots.js";
import { changeSpec, spec, tree } from "../../state.js";
import { optionsForm } from "./form.js";

export const drawer = view(() =>
  tree.value
    ? optionsForm(
        { spec: spec.value, tree: tree.value, change: changeSpec },
        html`${parts(optionSections.items.value)}`,
      )
    : nothing,
);
