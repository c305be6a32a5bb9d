// What the page tells the user outside its panels: errors, progress, and words for screen readers.
import { signal } from "signals";

/** @typedef {{text: string, kind: "error" | "notice" | "info"}} Toast */
/** @typedef {{label: Words, message: Signal<string | null>, share: Signal<number | null>, cancel?: () => void}} Job */

export const toasts = signal(/** @type {Toast[]} */ ([]));
export const jobs = signal(/** @type {Job[]} */ ([]));
export const announcement = signal("");

const INFO_LASTS = 5000;
/** Work that ends sooner than this shows no progress, which would only flicker. */
const SLOW = 250;

/** @param {Toast} toast */
export function dismiss(toast) {
  toasts.value = toasts.peek().filter((other) => other !== toast);
}

/**
 * An error or a notice stays until it is dismissed, replaced or cleared.
 * @param {string} text @param {Toast["kind"]} [kind]
 */
export function toast(text, kind = "info") {
  const added = { text, kind };
  toasts.value = [...toasts.peek().filter((other) => other.kind !== kind), added];
  if (kind === "info") setTimeout(() => dismiss(added), INFO_LASTS);
}

export function clearErrors() {
  for (const shown of toasts.peek()) if (shown.kind !== "info") dismiss(shown);
}

/** Says something to screen readers only. @param {string} text */
export function announce(text) {
  announcement.value = text;
}

/**
 * Shows progress if the work turns out slow. Set `share` from 0 to 1 if it is known.
 * @param {Words} label @param {() => void} [cancel]
 */
export function startJob(label, cancel) {
  /** @type {Job} */
  const job = { label, message: signal(null), share: signal(null), cancel };
  const timer = setTimeout(() => {
    jobs.value = [...jobs.peek(), job];
  }, SLOW);
  const end = () => {
    clearTimeout(timer);
    if (jobs.peek().includes(job)) jobs.value = jobs.peek().filter((other) => other !== job);
  };
  return { ...job, end };
}
