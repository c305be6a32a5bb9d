// Keeps `fit` equal to the tree that `spec` asks for.

import { batch, effect, signal, untracked } from "signals";
import { ApiError, post, showError } from "./api.js";
import { clearErrors, toast } from "./lib/messages.js";
import { same } from "./lib/records.js";
import { language, t } from "./lib/text.js";
import { correct } from "./lib/url.js";
import { FIRST_SPEC, fit, openSpec, spec } from "./state.js";

const GROWING = { en: "Growing the tree…", zh: "正在生成决策树…" };
const SHALLOW = 14;

/** True from a change of options until its tree arrives. */
export const fitting = signal(false);

/** The spec that replaced a refused one, whose arrival must leave the reason on screen. @type {Spec | undefined} */
let fallback;

/**
 * After a refusal or a cancel, the controls and the URL go back to the picture that is still there.
 * @param {Spec} asked
 */
function withdraw(asked) {
  const kept = fit.peek()?.spec;
  const simpler = Object.keys(asked).length > 1 ? { dataset: asked.dataset } : FIRST_SPEC;
  if (!kept && simpler.dataset === asked.dataset && simpler === FIRST_SPEC) return;
  const next = kept ?? simpler;
  fallback = next;
  correct(() => {
    if (kept) spec.value = next;
    else openSpec(next);
  });
}

/**
 * A tree past the server's limit is grown again, less deep, which leaves its upper levels as they were.
 * @param {Spec} asked
 */
function growShallower(asked) {
  const depth = Math.min(SHALLOW, Math.floor((asked.max_depth ?? 2 * SHALLOW) / 2));
  const next = { ...asked, max_depth: depth };
  fallback = next;
  toast(
    t({
      en: `The whole tree has too many nodes for this server, so it stops at depth ${depth}. Change that in Options.`,
      zh: `完整的树结点过多，超出了服务器的上限，因此只生长到深度 ${depth}。可在“选项”中修改。`,
    }),
    "notice",
  );
  correct(() => {
    spec.value = next;
  });
}

export function followSpec() {
  let grownIn = language.peek();
  effect(() => {
    const asked = spec.value;
    const current = fit.peek();
    // The notices, and the reasons against options, come in one language.
    const translate = language.value !== grownIn;
    fitting.value = !same(asked, current?.spec);
    if (!fitting.peek() && !translate) return;
    const controller = new AbortController();
    untracked(() => post("api/trees", asked, { signal: controller.signal, progress: GROWING })).then(
      (tree) => {
        if (asked !== fallback) clearErrors();
        grownIn = language.peek();
        batch(() => {
          fitting.value = false;
          fit.value = { spec: asked, tree };
        });
      },
      (error) => {
        if (controller.signal.aborted) return;
        if (error.kind === "TooManyNodes") return growShallower(asked);
        fitting.value = false;
        showError(error);
        if (current || (error instanceof ApiError && error.status >= 400 && error.status < 500)) withdraw(asked);
      },
    );
    return () => controller.abort();
  });
}
