// How a choice about the data changes a spec. No DOM.

import { cleared, same, withoutUnset } from "../../lib/records.js";

/** @typedef {import("./upload.js").Description} Description */
/** @typedef {NonNullable<Spec["reading"]>} Reading */
/** @typedef {PostAnswer<"/api/trees">["task"]} Task */
/** @typedef {GetAnswer<"/api/samples">[number]} Sample */

/** Options that belong to one task, and would be refused under the other. */
const TASK_OPTIONS = [
  "algorithm",
  "preset",
  "criterion",
  "ccp_cost",
  "collapse",
  "above_average_gain",
  "threshold_penalty",
  "min_impurity",
  "min_impurity_decrease",
  "min_gain",
];
/** Choices after which the columns may have other names. */
const RENAMING = ["sheet", "encoding", "separator", "header_row"];

/** @param {Spec} spec @param {Description} table */
export const targetOf = (spec, table) => spec.target ?? table.target;

/** @param {Description} table @param {string} target */
const defaultFeatures = (table, target) =>
  table.columns.filter(({ name, left_out }) => !left_out && name !== target).map(({ name }) => name);

/** @param {Spec} spec @param {Description} table */
export const featuresOf = (spec, table) => spec.features ?? defaultFeatures(table, targetOf(spec, table));

/** @param {Spec} spec @param {Description} table @param {string} target @returns {Partial<Spec>} */
export function chooseTarget(spec, table, target) {
  const isText = (/** @type {string} */ name) => table.columns.find((c) => c.name === name)?.kind === "categorical";
  const features = spec.features?.filter((name) => name !== target);
  return {
    ...(isText(target) && isText(targetOf(spec, table)) ? {} : cleared(TASK_OPTIONS)),
    target: target === table.target ? undefined : target,
    task: undefined,
    features: features?.length ? features : undefined,
  };
}

/** @param {Task} task @returns {Partial<Spec>} */
export const chooseTask = (task) => ({ ...cleared(TASK_OPTIONS), task });

/** @param {Spec} spec @param {Description} table @param {string[]} names @param {boolean} used @returns {Partial<Spec>} */
export function chooseFeatures(spec, table, names, used) {
  const target = targetOf(spec, table);
  const [changed, before] = [new Set(names), new Set(featuresOf(spec, table))];
  const features = table.columns
    .map(({ name }) => name)
    .filter((name) => name !== target && (changed.has(name) ? used : before.has(name)));
  const isDefault = same(features, defaultFeatures(table, target));
  return { features: isDefault ? undefined : features };
}

/** `undefined` goes back to the guess. @param {Spec} spec @param {Partial<Reading>} changes @returns {Partial<Spec>} */
export function chooseReading(spec, changes) {
  const renames = RENAMING.some((name) => name in changes);
  const reading = withoutUnset({
    ...("sheet" in changes ? {} : spec.reading),
    ...(renames && { kinds: undefined }),
    ...changes,
  });
  return {
    ...(renames && cleared(["target", "task", "features"])),
    reading: Object.keys(reading).length ? /** @type {Reading} */ (reading) : undefined,
  };
}

/** @param {Spec} spec @param {Description} table @param {string} name @param {Description["columns"][number]["kind"]} kind @returns {Partial<Spec>} */
export function chooseKind(spec, table, name, kind) {
  const target = targetOf(spec, table);
  return {
    ...chooseReading(spec, { kinds: { ...spec.reading?.kinds, [name]: kind } }),
    ...(name === target && cleared([...TASK_OPTIONS, "task"])),
    // Another kind could change the guess of the target.
    target,
  };
}

/** The parts of an id such as moons-200-0.2. @param {string} dataset */
export function generatedParts(dataset) {
  const match = /^([a-z]+)-(\d+)-([\d.]+)$/.exec(dataset);
  return match && { shape: match[1], rows: Number(match[2]), noise: Number(match[3]) };
}

/** @param {Sample} sample @param {string} language @returns {Spec} */
export const specOf = (sample, language) =>
  /** @type {Spec} */ ({ ...sample.spec, ...(language === "zh" && sample.spec_zh) });

/** The samples on a spec's table, the one whose options are nearest to the spec's first. @param {Sample[]} samples @param {Spec} spec */
export function samplesOn(samples, spec) {
  const table = (/** @type {string} */ dataset) => generatedParts(dataset)?.shape ?? dataset;
  const asked = new Map(Object.entries(spec));
  const distance = (/** @type {Sample} */ sample) =>
    Object.entries(sample.spec).reduce((sum, [name, value]) => sum + (asked.get(name) === value ? -1 : 1), 0);
  return samples
    .filter((sample) =>
      ["en", "zh"].some((language) => table(specOf(sample, language).dataset) === table(spec.dataset)),
    )
    .sort((a, b) => distance(a) - distance(b));
}
