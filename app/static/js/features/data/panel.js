// The Data panel: how the file was read, what to predict from what, and a page of columns.

import { html, nothing } from "lit";
import { batch, computed, signal } from "signals";
import { post } from "../../api.js";
import { view } from "../../lib/component.js";
import { errorNote, segmented } from "../../lib/controls.js";
import { clearErrors, toasts } from "../../lib/messages.js";
import { same, withoutUnset } from "../../lib/records.js";
import { resource } from "../../lib/resource.js";
import { language, t } from "../../lib/text.js";
import { count, rows } from "../../model/format.js";
import { changeSpec, fit, openSpec, spec } from "../../state.js";
import { pager } from "../../views/pager.js";
import { chooseFeatures, chooseKind, chooseReading, chooseTask, featuresOf, samplesOn, targetOf } from "./choices.js";
import { targetPicker } from "./header.js";
import { aboutSample } from "./menu.js";
import { preview } from "./preview.js";
import { readingForm } from "./reading-form.js";
import { descriptionOf, draft, samples, tablePath } from "./sources.js";

/** @typedef {import("./upload.js").Description} Description */

const PAGE = 30;

const wanted = computed(() => draft.value ?? spec.value);
const described = descriptionOf(wanted);
/** The last description of this table stays while a new reading loads, or if it is refused. */
const table = computed(() => (described.latest.value?.id === wanted.value.dataset ? described.latest.value : null));
/** The tree of the choices in the panel, once it has arrived. */
const grown = computed(() => (same(fit.value?.spec, wanted.value) ? fit.value?.tree : null));

const search = signal("");
const page = signal(0);
const matching = computed(() => {
  const text = search.value.trim().toLowerCase();
  return table.value?.columns.filter(({ name }) => name.toLowerCase().includes(text)) ?? [];
});
const first = computed(() => PAGE * Math.max(0, Math.min(page.value, Math.ceil(matching.value.length / PAGE) - 1)));
const visible = computed(() => matching.value.slice(first.value, first.value + PAGE));

const profile = resource(
  () =>
    described.value.value && {
      dataset: wanted.value.dataset,
      body: { reading: wanted.value.reading ?? {}, columns: visible.value.map(({ name }) => name) },
      language: language.value,
    },
  async ({ dataset, body }, signal) => ({
    dataset,
    .../** @type {import("./preview.js").Profile} */ (await post(tablePath(dataset, "profile"), body, { signal })),
  }),
);

/** @param {Partial<Spec>} changes */
function change(changes) {
  const [before, drawn] = [wanted.peek(), spec.peek()];
  const next = withoutUnset({ ...before, forced: undefined, ...changes });
  clearErrors();
  batch(() => {
    if (next.features?.length === 0) draft.value = next;
    else {
      if (before === drawn) changeSpec(changes);
      else openSpec(next);
      draft.value = spec.peek();
    }
  });
}

/** @param {Description} table */
function goal(table) {
  const asked = wanted.value;
  const column = table.columns.find(({ name }) => name === targetOf(asked, table));
  const isText = column?.kind === "categorical";
  const guess = isText ? "classification" : asked.target ? grown.value?.task : table.task;
  /** @type {import("../../lib/controls.js").Choice<import("./choices.js").Task | undefined>[]} */
  const tasks = [
    { value: "classification", label: t({ en: "Classification", zh: "分类" }) },
    { value: "regression", label: t({ en: "Regression", zh: "回归" }), disabled: isText },
  ];
  const current = asked.task ?? guess;
  return html`<span class="data-target"><span aria-hidden="true">${t({ en: "Predict", zh: "预测" })}</span>${targetPicker(asked, table, change)}</span>
    ${segmented({ en: "Task", zh: "任务" }, tasks, current, (task) => task && task !== current && change(chooseTask(task)))}`;
}

/** @param {Description} table */
function featureTools(table) {
  const used = count(featuresOf(wanted.value, table).length);
  const all = count(table.columns.length - 1);
  const names = matching.value.map(({ name }) => name);
  const use = (/** @type {boolean} */ on) => () => change(chooseFeatures(wanted.value, table, names, on));
  const [useThem, leaveThem] = search.value
    ? [
        { en: "Use these", zh: "选中这些" },
        { en: "Leave these out", zh: "取消这些" },
      ]
    : [
        { en: "Use all", zh: "全选" },
        { en: "Use none", zh: "全不选" },
      ];
  return html`<span>${t({ en: `from ${used} of ${all} columns`, zh: `使用 ${all} 列中的 ${used} 列` })}</span>
    <button class="quiet small" @click=${use(true)}>${t(useThem)}</button>
    <button class="quiet small" @click=${use(false)}>${t(leaveThem)}</button>`;
}

function columnFinder() {
  const turn = (/** @type {number} */ to) => {
    page.value = to / PAGE;
  };
  const find = t({ en: "Find a column", zh: "查找列" });
  return html`<span class="cluster column-pager">
    <input type="search" aria-label=${find} placeholder=${find} .value=${search.value}
      @input=${(/** @type {any} */ event) =>
        batch(() => {
          [search.value, page.value] = [event.target.value, 0];
        })} />
    ${pager(first.value, PAGE, matching.value.length, turn)}
  </span>`;
}

/** Why there is no tree for these choices. The page's own message is behind the dialog. @param {Description | null} table */
function problem(table) {
  if (wanted.value.features?.length === 0) return t({ en: "Tick at least one column.", zh: "请至少勾选一列。" });
  const unready = table && !table.ready && !grown.value && table.notices[0].message;
  return described.error.value ?? toasts.value.find(({ kind }) => kind === "error")?.text ?? unready;
}

/** @param {Description} table */
function contents(table) {
  const asked = wanted.value;
  const [sample] = samplesOn(samples.value, asked);
  const shown = profile.latest.value?.dataset === table.id ? profile.latest.value : null;
  const notices = grown.value?.notices ?? table.notices.slice(table.ready ? 0 : 1);
  const columns = count(table.columns.length);
  /** @type {import("./preview.js").Choices} */
  const choices = {
    target: targetOf(asked, table),
    features: new Set(featuresOf(asked, table)),
    use: (name, used) => change(chooseFeatures(asked, table, [name], used)),
    setKind: (name, kind) => change(chooseKind(asked, table, name, kind)),
  };
  const file = () => [
    html`<p><b>${table.name}</b> <span class="muted">${rows(table.rows)} × ${t({ en: `${columns} columns`, zh: `${columns} 列` })}</span></p>`,
    readingForm(asked.reading ?? {}, table, shown?.top ?? [], (changes) => change(chooseReading(asked, changes))),
  ];
  return html`${sample?.about ? html`<div>${aboutSample(sample)}</div>` : file()}
    ${notices.length ? html`<ul class="note data-notices" tabindex="0">${notices.map(({ message }) => html`<li>${message}</li>`)}</ul>` : nothing}
    <div class="cluster">${goal(table)}${featureTools(table)}${table.columns.length > 8 || search.value ? columnFinder() : nothing}</div>
    ${preview(visible.value, shown, choices)}`;
}

/** @type {Component} */
export function dataPanel(element) {
  [search.value, page.value] = ["", 0];
  element.classList.add("data-panel");
  return view(() => {
    const reason = problem(table.value);
    element.ariaBusy = String(described.loading.value || profile.loading.value);
    return html`${table.value ? contents(table.value) : html`<p class="empty">${reason ? "" : t({ en: "Reading the table…", zh: "正在读取表格…" })}</p>`}
      ${errorNote(reason)}`;
  })(element);
}
