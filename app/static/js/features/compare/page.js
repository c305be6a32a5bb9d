// The Compare tab's frame: a bar with the three views and the present one's controls, and that view.
import { html, keyed } from "lit";
import { computed, effect } from "signals";
import { all, host, view } from "../../lib/component.js";
import { tabs } from "../../lib/controls.js";
import { t } from "../../lib/text.js";
import { correct } from "../../lib/url.js";
import { mode, spec } from "../../state.js";
import { legend } from "../../views/legend.js";
import { forest } from "./forest.js";
import { instability } from "./instability.js";
import { pair } from "./pair.js";
import { base, closeMember, viewName } from "./state.js";

const VIEWS = { pair, instability, forest };
const NAMES = /** @type {const} */ (["pair", "instability", "forest"]);
const current = computed(() => VIEWS[viewName.value]);

const bar = view(
  () => html`${tabs(
    { en: "Kind of comparison", zh: "比较方式" },
    NAMES.map((value) => ({ value, label: t(VIEWS[value].title) })),
    viewName.value,
    (value) => {
      viewName.value = value;
    },
  )}
    <div class="cluster">${base.value && current.value.controls(base.value)}</div>
    ${base.value && legend(base.value.tree)}`,
);

/** @type {Component} */
export const page = (element) =>
  all(
    // A comparison starts from all the rows, not from one member's sample.
    effect(() => {
      if (spec.value.resample && mode.value === "compare") correct(closeMember);
    }),
    view(
      () => html`<div class="compare-bar" ${host(bar)}></div>
        ${keyed(current.value, html`<div class="compare-view" data-view=${viewName.value} ${host(current.value.mount)}></div>`)}`,
    )(element),
  );
