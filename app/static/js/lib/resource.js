import { computed, effect, signal, untracked } from "signals";

/**
 * @template T
 * @typedef {object} Resource
 * @property {Readable<T | null>} value The answer to the present question, or null while there is none.
 * @property {Readable<T | null>} latest The last answer, kept on screen while the next one loads.
 * @property {Readable<boolean>} loading
 * @property {Readable<string | null>} error
 */

/**
 * An answer that follows signals. It is asked for only while something on screen reads it, and again whenever
 * the question changes as JSON. A question that is overtaken is aborted.
 * @template Question, T
 * @param {() => Question | null} ask reads signals; null asks nothing
 * @param {(question: Question, signal: AbortSignal) => Promise<T>} load
 * @param {{delay?: number}} [options] how long the question must stay the same first, in milliseconds
 * @returns {Resource<T>}
 */
export function resource(ask, load, { delay = 0 } = {}) {
  const question = computed(ask);
  const key = computed(() => (question.value === null ? null : JSON.stringify(question.value)));
  let stop = () => {};
  const outcome = signal(
    /** @type {{key: string | null, value: T | null, error: string | null}} */ ({
      key: null,
      value: null,
      error: null,
    }),
    {
      watched() {
        stop = untracked(() => effect(follow));
      },
      unwatched: () => stop(),
    },
  );

  function follow() {
    const asked = key.value;
    if (asked === null || (asked === outcome.peek().key && !outcome.peek().error)) return;
    const controller = new AbortController();
    const timer = setTimeout(async () => {
      /** @param {T | null} value @param {string | null} error */
      const settle = (value, error) => {
        if (!controller.signal.aborted) outcome.value = { key: asked, value, error };
      };
      await load(/** @type {Question} */ (question.peek()), controller.signal).then(
        (value) => settle(value, null),
        (error) => {
          // Refusals and cancelling are expected; anything else is a fault of the page.
          if (!("status" in error) && error.name !== "AbortError") reportError(error);
          settle(null, error.message);
        },
      );
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }

  const current = computed(() => outcome.value.key === key.value);
  return {
    value: computed(() => (current.value ? outcome.value.value : null)),
    latest: computed(() => outcome.value.value),
    loading: computed(() => !current.value && key.value !== null),
    error: computed(() => (current.value ? outcome.value.error : null)),
  };
}
