import { html } from "lit";
import { view } from "../lib/component.js";
import { leaves } from "../model/format.js";
import { shown } from "../state.js";

export const stage = view(() => html`<p class="hint">${shown.value && leaves(shown.value.leaves[0])}</p>`);
