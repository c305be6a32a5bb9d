// Sending a file, and this browser's memory of the files that it sent.
import { signal } from "signals";
import { ApiError, request, showError } from "../../api.js";
import { config } from "../../config.js";
import { clearErrors, toast } from "../../lib/messages.js";
import { withStorage } from "../../lib/preference.js";
import { t } from "../../lib/text.js";

/** @typedef {PostAnswer<"/api/datasets/{dataset}/description">} Description */
/** @typedef {{id: string, name: string, rows: number, at: number, token: string}} OwnUpload */

/** One key for each upload, so that two tabs never overwrite each other's. The 1 is the format. */
const KEY = "cartlens.upload.1.";
const MB = 2 ** 20;

/** @returns {OwnUpload[]} newest first */
function stored() {
  const keys = withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(KEY))) ?? [];
  return keys
    .map((key) => withStorage((storage) => JSON.parse(storage[key])))
    .filter((upload) => typeof upload?.id === "string")
    .sort((a, b) => b.at - a.at);
}

export const ownUploads = signal(stored());
addEventListener("storage", () => {
  ownUploads.value = stored();
});

/**
 * Uploads with progress and a Cancel button. Null if it was cancelled or refused; the reason is then on screen.
 * @param {File} file @param {AbortSignal} [signal] @returns {Promise<Description | null>}
 */
export async function uploadFile(file, signal) {
  clearErrors();
  if (file.size > config.max_upload_bytes) {
    const limit = Number((config.max_upload_bytes / MB).toPrecision(4));
    const words = {
      en: `The file is larger than the limit of ${limit} MB. Keep fewer rows or columns.`,
      zh: `文件超过了 ${limit} MB 的上限。请减少行数或列数。`,
    };
    toast(t(words), "error");
    return null;
  }
  const progress = { en: `Uploading ${file.name}…`, zh: `正在上传 ${file.name}…` };
  /** @type {PostAnswer<"/api/datasets"> | void} */
  const answer = await request("POST", `api/datasets?${new URLSearchParams({ name: file.name })}`, file, {
    progress,
    signal,
  }).catch(showError);
  if (!answer) return null;
  const upload = { id: answer.id, name: answer.name, rows: answer.rows, at: Date.now(), token: answer.delete_token };
  withStorage((storage) => storage.setItem(KEY + upload.id, JSON.stringify(upload)));
  ownUploads.value = [upload, ...ownUploads.peek()];
  return answer;
}

/** Opens the browser's file picker. @param {(file: File) => void} use */
export function chooseFile(use) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}

/** @param {OwnUpload} upload */
export async function deleteUpload({ id, token }) {
  try {
    await request("DELETE", `api/datasets/${id}`, undefined, { headers: { "X-Delete-Token": token } });
  } catch (error) {
    const alreadyGone = error instanceof ApiError && error.status === 404;
    if (!alreadyGone) throw error;
  }
  withStorage((storage) => storage.removeItem(KEY + id));
  ownUploads.value = ownUploads.peek().filter((upload) => upload.id !== id);
}
