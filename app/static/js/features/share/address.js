// The address at which other people reach this page.
import { config } from "../../config.js";

/** With no state and no room. */
export function publicAddress() {
  const url = new URL(config.public_url ?? location.href);
  url.search = url.hash = "";
  if (config.public_url && !url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

/** Whether a link leads each machine that opens it back to itself. @param {string} link */
export const isLocalOnly = (link) =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\]|(.+\.)?localhost\.?)$/.test(new URL(link).hostname);
