// A room's events, over a connection that mends itself.

/** Milliseconds. The server pings every 5 s, and Wi-Fi can drop a connection without a word. */
const SILENCE = 12_000;
const RETRY = 1000;

/** @typedef {"state" | "ping" | "ended" | "absent" | "full" | "lost"} News */

/** @param {string} room @param {(news: News, data: string) => void} hear @returns {() => void} hangs up */
export function listen(room, hear) {
  const listening = new AbortController();
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  /** @param {() => void} run @param {number} delay */
  function next(run, delay) {
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  /** EventSource's own retry gives up at a proxy's first error page. @param {News} news */
  function receive(news, data = "") {
    if (news === "state" || news === "ping") next(() => receive("lost"), SILENCE);
    else if (news === "ended") hangUp();
    else {
      close();
      // Spread out, so that a class does not come back in one instant.
      next(connect, RETRY * (1 + Math.random()));
    }
    hear(news, data);
  }

  function connect() {
    close();
    // A browser has six connections to a server for all of its tabs, so a hidden one gives its own up.
    if (document.hidden) return;
    source = new EventSource(`api/rooms/${room}/events`);
    source.onerror = () => receive("lost");
    for (const news of /** @type {const} */ (["state", "ping", "ended", "absent", "full"])) {
      source.addEventListener(news, ({ data }) => receive(news, data));
    }
    next(() => receive("lost"), SILENCE);
  }

  function hangUp() {
    listening.abort();
    close();
  }

  document.addEventListener("visibilitychange", connect, { signal: listening.signal });
  addEventListener("online", connect, { signal: listening.signal });
  connect();
  return hangUp;
}
