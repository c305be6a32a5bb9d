// Cross-validated and held-out error on the timelines.
import { rulesOf } from "./rules.js";
import { heldOut, heldOutChoseCuts, validation } from "./state.js";

/** @param {Sequence} sequence */
const validated = (sequence) => (sequence.kind === "alpha" ? validation.value.value?.answer : undefined);

/** @param {Sequence} sequence @returns {Series | null} */
export function validatedLine(sequence) {
  const path = validated(sequence)?.path;
  if (!path) return null;
  return {
    label: { en: "cross-validated", zh: "交叉验证" },
    y: path.map(({ error }) => error),
    low: path.map(({ error, se }) => error - se),
    high: path.map(({ error, se }) => error + se),
    dash: "dashed",
  };
}

/** @param {Sequence} sequence @returns {Marker[]} */
export function chosenAlphas(sequence) {
  const answer = validated(sequence);
  if (!answer) return [];
  const { best, oneSe } = rulesOf(answer);
  return [
    { frame: best, label: { en: "minimum", zh: "最小" } },
    { frame: oneSe, label: { en: "1-SE", zh: "1-SE" } },
  ];
}

/** @param {Sequence} sequence @returns {Series | null} */
export function heldOutLine(sequence) {
  const answer = heldOut.value.value?.answer;
  if (!answer) return null;
  const { steps, errors } = answer;
  // A long run of subtree raising is scored at intervals, and each score stands until the next.
  const y = new Float64Array(sequence.last + 1);
  steps.forEach((step, index) => {
    y.fill(errors[index], step, steps[index + 1]);
  });
  const label = heldOutChoseCuts.value
    ? { en: "pruning rows (not a test)", zh: "剪枝集（不是测试）" }
    : steps.length < y.length
      ? { en: "held-out, at intervals", zh: "留出集（间隔计算）" }
      : { en: "held-out", zh: "留出集" };
  return { label, y, dash: "dotted" };
}
