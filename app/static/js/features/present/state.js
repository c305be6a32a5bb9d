// Whether this page presents or follows. Neither is part of the picture, so neither is a field of the URL's hash.
import { signal } from "signals";
import { withStorage } from "../../lib/preference.js";

export const JOIN = "join";
const PRESENTS_HERE = "cartlens.presents-here";

/** The room and its key, while this page presents. */
export const presenting = signal(/** @type {PostAnswer<"/api/rooms"> | null} */ (null));
/** The room named by the join link that opened this page. */
export const followedRoom = signal(new URLSearchParams(location.search).get(JOIN)?.trim().toLowerCase() || null);
/** True while the presenter is steering this page. */
export const steered = signal(false);

/** Whether this very tab was presenting before it was reloaded. */
export const wasPresenting = () => withStorage(() => sessionStorage.getItem(PRESENTS_HERE) === "true");

/** @param {PostAnswer<"/api/rooms"> | null} room */
export function setPresenting(room) {
  presenting.value = room;
  withStorage(() => sessionStorage.setItem(PRESENTS_HERE, String(Boolean(room))));
}

export function leaveRoom() {
  const url = new URL(location.href);
  url.searchParams.delete(JOIN);
  history.replaceState(null, "", url);
  followedRoom.value = null;
}
