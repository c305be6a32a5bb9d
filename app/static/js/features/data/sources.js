// What the server knows of the data: the samples, and the columns of a table.
import { batch, computed, signal } from "signals";
import { get, post } from "../../api.js";
import { lazy } from "../../lib/component.js";
import { openDialog } from "../../lib/dialog.js";
import { resource } from "../../lib/resource.js";
import { language, t } from "../../lib/text.js";
import { openSpec, setMode, spec } from "../../state.js";
import { samplesOn } from "./choices.js";
import { uploadFile } from "./upload.js";

/** @typedef {import("./upload.js").Description} Description */

const catalogue = resource(
  () => "api/samples",
  (_, signal) => get("api/samples", { signal }),
);
export const samples = computed(() => catalogue.latest.value ?? []);
/** The samples that the table on screen belongs to, the nearest first. */
export const currentSamples = computed(() => samplesOn(samples.value, spec.value));

/** @param {string} dataset @param {string} part */
export const tablePath = (dataset, part) => `api/datasets/${encodeURIComponent(dataset)}/${part}`;

/** @param {string} dataset @param {Spec["reading"]} [reading] @param {AbortSignal} [signal] */
export const describe = (dataset, reading = {}, signal = undefined) =>
  /** @type {Promise<Description>} */ (post(tablePath(dataset, "description"), reading, { signal }));

/** @param {Readable<Spec>} of */
export const descriptionOf = (of) =>
  resource(
    () => ({ dataset: of.value.dataset, reading: of.value.reading ?? {}, language: language.value }),
    ({ dataset, reading }, signal) => describe(dataset, reading, signal),
  );

export const description = descriptionOf(spec);

/** Whether the tree is grown as the nearest sample's title and line say it is. */
export const asInSample = computed(() => {
  const [sample] = currentSamples.value;
  return /** @type {const} */ (["algorithm", "preset"]).every(
    (name) => (sample?.spec[name] ?? "cart") === (spec.value[name] ?? "cart"),
  );
});

export const dataName = computed(() => {
  const [sample] = currentSamples.value;
  if (sample) return asInSample.value ? t(sample.title) : t(sample.title).split(/[:：]/)[0];
  const table = description.latest.value;
  return table?.id === spec.value.dataset ? table.name : "…";
});

/**
 * The choices made in the open Data panel. They outlive a refusal, which takes `spec` back to the last tree,
 * since mending a file can take two changes.
 */
export const draft = signal(/** @type {Spec | null} */ (null));

/** @param {Spec} [start] */
export function openDataPanel(start = spec.peek()) {
  const isOpen = draft.peek() !== null;
  draft.value = start;
  if (isOpen) return;
  openDialog({
    title: { en: "Data", zh: "数据" },
    kind: "wide",
    mount: lazy(() => import("./panel.js").then(({ dataPanel }) => dataPanel)),
    onClose() {
      draft.value = null;
    },
  });
}

/** Draws an upload's root or, where the guesses give no tree, opens it in the Data panel. @param {Description} table */
export function openUpload({ id, ready }) {
  if (!ready) return openDataPanel({ dataset: id });
  batch(() => {
    openSpec({ dataset: id });
    setMode("grow");
    if (draft.peek()) draft.value = { dataset: id };
  });
}

let uploading = new AbortController();

/** A second file chosen while the first is on its way takes its place. @param {File} file */
export async function openFile(file) {
  uploading.abort();
  uploading = new AbortController();
  const table = await uploadFile(file, uploading.signal);
  if (table) openUpload(table);
}
