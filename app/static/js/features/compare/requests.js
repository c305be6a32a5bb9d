// What the comparisons ask of the server, and what stands in a picture's place until it arrives.

import { html, nothing } from "lit";
import { computed, signal } from "signals";
import { ApiError, post, wasAborted } from "../../api.js";
import { resource } from "../../lib/resource.js";
import { t } from "../../lib/text.js";
import { borrowScale } from "../../model/colour.js";
import { axes } from "../regions/state.js";
import { base, draw, FOREST_SIZE } from "./state.js";

/** @typedef {PostAnswer<"/api/forests/pictures">} Pictures */

/**
 * A slow answer. Its progress shows with a Cancel button, after which `retry` asks again.
 * @template {string} Path @param {Path} path @param {() => object | null} ask @param {Words} progress
 */
export function slowAnswer(path, ask, progress) {
  const attempt = signal(0);
  const answer = resource(
    () => {
      const body = ask();
      return body && { body, attempt: attempt.value };
    },
    ({ body }, signal) =>
      post(path, body, { signal, progress }).catch((error) => {
        throw wasAborted(error) ? new ApiError(t({ en: "Cancelled.", zh: "已取消。" }), 0) : error;
      }),
  );
  return { ...answer, progress, retry: () => attempt.value++ };
}

/** Says why an answer is not there. @param {ReturnType<typeof slowAnswer>} answer */
export function standIn({ value, error, progress, retry }) {
  if (value.value) return nothing;
  if (!error.value) return html`<p class="empty stand-in">${t(progress)}</p>`;
  return html`<div class="empty stand-in failed" role="status">
    <p>${error.value}</p><button @click=${retry}>${t({ en: "Try again", zh: "重试" })}</button>
  </div>`;
}

/** A tree other than the main one. @param {() => Spec | null} ask */
export function otherTree(ask) {
  const spec = computed(ask);

  const answer = slowAnswer("api/trees", () => spec.value, { en: "Growing the tree…", zh: "正在生成决策树…" });
  const fit = computed(() => {
    const [tree, asked] = [answer.value.value, spec.value];
    if (tree && base.value) borrowScale(tree, base.value.tree);
    return tree && asked && { spec: asked, tree };
  });
  return { answer, fit };
}

const GROWING = { en: "Growing the trees…", zh: "正在生成各棵树…" };

/** @param {number | "all"} features drawn at each node */
const forestQuestion = (features) =>
  base.value && { tree: base.value.spec, trees: FOREST_SIZE, max_features: features, seed: draw.value };

/** A forest with its members' pictures. @param {() => number | "all"} features  */
export const forestPictures = (features) =>
  slowAnswer(
    "api/forests/pictures",
    () => base.value && axes.value && { ...forestQuestion(features()), ...axes.value },
    GROWING,
  );

/** A forest's errors alone. @param {() => number | "all" | null} features null asks nothing  */
export const forestErrors = (features) =>
  slowAnswer(
    "api/forests",
    () => {
      const drawn = features();
      return drawn === null ? null : forestQuestion(drawn);
    },
    GROWING,
  );
