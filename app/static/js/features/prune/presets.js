// "Match rpart", "Match J48" and a worked example on pruning start with their own method.
import { effect, untracked } from "signals";
import { correct, field, isString } from "../../lib/url.js";
import { alpha, spec, tree, verdict } from "../../state.js";
import { chosenMethod, settings } from "./state.js";

const RPART_CP = 0.01;
/** Zhou's melons are pruned on their validation rows, and a tie is kept. */
const MELONS = /^watermelon_validation/;

/** The preset and target whose pruning has been set, so that a link keeps any later change to it. */
const started = field("started", "", isString);

/** A link or a lesson that sets the pruning along with the options means just that pruning. */
let cameWithSpec = false;
let before = { spec: /** @type {Spec | null} */ (null), alpha: 0, method: "alpha" };
effect(() => {
  const now = { spec: spec.value, alpha: alpha.value, method: chosenMethod.value };
  if (now.spec !== before.spec)
    cameWithSpec = (now.alpha > 0 && now.alpha !== before.alpha) || now.method !== before.method;
  before = now;
});

/** @param {Tree} grown */
function start({ options: { preset }, target, path }) {
  const isMelons = !preset && MELONS.test(spec.value.test_dataset ?? "");
  const name = preset ? `${preset}.${target}` : isMelons ? "book" : "";
  if (name === started.value) return;
  correct(() => {
    started.value = name;
    if (cameWithSpec) return;
    const isJ48 = preset === "j48";
    chosenMethod.value = isJ48 ? "error_based" : isMelons ? "rep" : "alpha";
    verdict.value = isJ48 ? "all" : 0;
    settings.value = isMelons ? { cut_ties: false } : {};
    alpha.value = preset === "rpart" ? RPART_CP * path[path.length - 1].cost : 0;
  });
}

effect(() => {
  const grown = tree.value;
  if (grown) untracked(() => start(grown));
});
