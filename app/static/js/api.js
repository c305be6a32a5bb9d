// Every request to the server goes through here.
import { startJob, toast } from "./lib/messages.js";
import { language, t } from "./lib/text.js";

/** The server's refusal, in the user's language. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {string | null} [kind] the server's name for the refusal */
  constructor(message, status, kind = null) {
    super(message);
    this.status = status;
    this.kind = kind;
  }
}

/**
 * @typedef {object} RequestOptions
 * @property {AbortSignal} [signal]
 * @property {Words} [progress] Names the work while it is slow, beside a Cancel button.
 * @property {(done: number | null, message: string | null) => void} [onProgress] For a panel that shows progress itself.
 * @property {Record<string, string>} [headers]
 * @property {"json" | "blob"} [as]
 */

/** @param {unknown} error */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** Shows a failed request's reason. Cancelling is not a failure. @param {unknown} error */
export function showError(error) {
  if (error instanceof ApiError) toast(error.message, "error");
  else if (!wasAborted(error)) throw error;
}

/** @param {XMLHttpRequest} call */
async function refusal(call) {
  const { status, response } = call;
  try {
    const { detail } = JSON.parse(response instanceof Blob ? await response.text() : response);
    if (typeof detail === "string") return new ApiError(detail, status, call.getResponseHeader("X-Refusal"));
  } catch {
    // A proxy's own error page is not JSON.
  }
  const words = status
    ? { en: `The server answered with error ${status}. Try again.`, zh: `服务器返回错误 ${status}，请重试。` }
    : { en: "The server cannot be reached. Is cartlens still running?", zh: "无法连接服务器。cartlens 还在运行吗？" };
  return new ApiError(t(words), status);
}

const POLL_EVERY = 400;

/**
 * Reports the upload's share, then what the server says of its work.
 * @param {XMLHttpRequest} call @param {NonNullable<RequestOptions["onProgress"]>} report
 */
function watchProgress(call, report) {
  const name = crypto.getRandomValues(new Uint32Array(4)).join("");
  const running = () => call.readyState > 0 && call.readyState < XMLHttpRequest.DONE;
  async function poll() {
    const progress = running() && (await request("GET", `api/progress/${name}`).catch(() => null));
    if (!running()) return;
    if (progress?.message) report(progress.done, progress.message);
    setTimeout(poll, POLL_EVERY);
  }
  call.setRequestHeader("X-Progress", name);
  call.upload.onprogress = ({ loaded, total }) => report(loaded < total ? loaded / total : null, null);
  call.upload.onload = () => setTimeout(poll, POLL_EVERY);
}

/**
 * XMLHttpRequest and not fetch, which cannot report an upload's progress over plain http.
 * @param {string} method @param {string} path relative, such as "api/trees"
 * @param {unknown} [body] a Blob is sent as it is, anything else as JSON @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export function request(method, path, body, { signal, progress, onProgress, headers = {}, as = "json" } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const call = new XMLHttpRequest();
    const abort = () => call.abort();
    const job = progress && startJob(progress, abort);
    const isFile = body instanceof Blob;
    call.open(method, path);
    call.responseType = as === "blob" ? "blob" : "text";
    call.setRequestHeader("Accept-Language", language.peek());
    if (body !== undefined) {
      call.setRequestHeader("Content-Type", isFile ? "application/octet-stream" : "application/json");
    }
    for (const [name, value] of Object.entries(headers)) call.setRequestHeader(name, value);
    /** @type {NonNullable<RequestOptions["onProgress"]>} */
    const report = (done, message) => {
      if (job) [job.share.value, job.message.value] = [done, message];
      onProgress?.(done, message);
    };
    if (job || onProgress) watchProgress(call, report);
    const answer = async () => {
      const { status, response } = call;
      if (status < 200 || status >= 300) throw await refusal(call);
      return as === "blob" ? response : JSON.parse(response || "null");
    };
    call.onabort = () => reject(new DOMException("Cancelled", "AbortError"));
    call.onload = call.onerror = () => resolve(answer());
    call.onloadend = () => {
      job?.end();
      signal?.removeEventListener("abort", abort);
    };
    signal?.addEventListener("abort", abort);
    call.send(isFile || body === undefined ? body : JSON.stringify(body));
  });
}

/**
 * @template {string} Path @param {Path} path @param {RequestOptions} [options]
 * @returns {Promise<AnswerAt<Path, "get">>}
 */
export const get = (path, options) => request("GET", path, undefined, options);

/**
 * @template {string} Path @param {Path} path @param {unknown} body @param {RequestOptions} [options]
 * @returns {Promise<AnswerAt<Path, "post">>}
 */
export const post = (path, body, options) => request("POST", path, body, options);

/** A file, asked for with a body or without. @param {string} path @param {unknown} [body] @param {Words} [progress] @returns {Promise<Blob>} */
export const download = (path, body, progress) => request(body ? "POST" : "GET", path, body, { as: "blob", progress });
