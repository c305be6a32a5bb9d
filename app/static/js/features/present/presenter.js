// Sends the page's state to a room, and shows the class how to join it.
import { html } from "lit";
import { computed, effect, signal } from "signals";
import { ApiError, post, request, showError, wasAborted } from "../../api.js";
import { all, view } from "../../lib/component.js";
import { openDialog } from "../../lib/dialog.js";
import { icon } from "../../lib/icons.js";
import { withStorage } from "../../lib/preference.js";
import { t } from "../../lib/text.js";
import { pageState } from "../../lib/url.js";
import { count } from "../../model/format.js";
import { stateToText } from "../../model/url-codec.js";
import { publicAddress } from "../share/address.js";
import { linkCard } from "../share/link-card.js";
import { JOIN, leaveRoom, presenting, setPresenting } from "./state.js";

/** @typedef {PostAnswer<"/api/rooms">} Room */

/** Milliseconds: between states during a drag, between repeats of one state, and before a request counts as lost. */
const [LEAST_GAP, REPEAT, PATIENCE] = [50, 2000, 6000];
/** A room that was not ended can be taken up again for this long, so a tab closed by mistake does not lose the class. */
const KEPT_FOR = 30 * 60_000;
const KEPT = "cartlens.room";
const ENDED = 410;

const followers = signal(0);
/** Why the last state did not reach the room. */
const trouble = signal("");

/** One tab of a browser presents at a time: the one that started last. */
const otherTabs = new BroadcastChannel(KEPT);
otherTabs.onmessage = () => setPresenting(null);

/** @returns {Room | undefined} */
const keptRoom = () =>
  withStorage((storage) => {
    const { room, key, at } = JSON.parse(storage.getItem(KEPT) ?? "{}");
    return Date.now() - at < KEPT_FOR ? { room, key } : undefined;
  });

/** @param {string} method @param {Room} room @param {unknown} [body] */
const steer = (method, { room, key }, body) =>
  request(method, `api/rooms/${room}`, body, {
    headers: { "X-Presenter-Key": key },
    signal: AbortSignal.timeout(PATIENCE),
  });

/** @param {Room} room */
function begin(room) {
  leaveRoom();
  otherTabs.postMessage(room.room);
  setPresenting(room);
}

function forget() {
  setPresenting(null);
  withStorage((storage) => storage.removeItem(KEPT));
}

function end() {
  const room = presenting.peek();
  forget();
  if (room) steer("DELETE", room).catch(showError);
}

/** One request at a time, so that states arrive in order. The repeats refill a server that has restarted. */
function broadcast() {
  let [busy, stale, stopped, timer] = [false, false, false, 0];

  async function send() {
    const room = presenting.peek();
    clearTimeout(timer);
    stale = busy;
    if (busy || stopped || !room) return;
    busy = true;
    withStorage((storage) => storage.setItem(KEPT, JSON.stringify({ ...room, at: Date.now() })));
    const gap = new Promise((resolve) => setTimeout(resolve, LEAST_GAP));
    try {
      followers.value = (await steer("PUT", room, { state: stateToText(pageState.peek()) })).followers;
      trouble.value = "";
    } catch (error) {
      if (!(error instanceof ApiError || wasAborted(error))) throw error;
      const refusal = error instanceof ApiError && error.status >= 400 && error.status < 500 ? error : null;
      if (refusal?.status === ENDED && !stopped) forget();
      trouble.value = refusal?.message ?? t({ en: "Connection lost. Reconnecting…", zh: "连接已断开，正在重连…" });
    }
    await gap;
    busy = false;
    timer = setTimeout(send, stale ? 0 : REPEAT);
  }

  return all(
    effect(() => {
      pageState.value;
      queueMicrotask(send);
    }),
    () => {
      stopped = true;
      [followers.value, trouble.value] = [0, ""];
    },
  );
}

const audience = computed(
  () => trouble.value || t({ en: `${count(followers.value)} connected`, zh: `${count(followers.value)} 人已连接` }),
);

const joinLink = computed(() => {
  const url = publicAddress();
  url.searchParams.set(JOIN, presenting.value?.room ?? "");
  return url.href;
});

/** Browsers add the scheme by themselves. */
const typedLink = () => joinLink.value.replace(/^http:\/\//, "");

const invite = () =>
  openDialog({
    title: { en: "Join this presentation", zh: "加入演示" },
    mount: view(
      () => html`<p class="join-address">${typedLink()}</p>
        ${linkCard(joinLink.value)}
        <p class="hint"><b>${audience.value}</b> · ${t({
          en: "Whoever joins sees each table that you open, and cannot steer.",
          zh: "加入的人能看到你打开的每张表格，但不能控制演示。",
        })}</p>`,
    ),
  });

export async function present() {
  if (!presenting.peek()) {
    const room = keptRoom() ?? (await post("api/rooms", undefined).catch(showError));
    if (!room) return;
    begin(room);
  }
  invite();
}

export function resume() {
  const room = keptRoom();
  if (room) begin(room);
}

const strip = view(
  () => html`<div class="banner room-strip" data-room=${trouble.value ? "lost" : "presenting"}>
    ${icon(trouble.value ? "warning" : "screen")}
    <p><b>${t({ en: "Presenting", zh: "正在演示" })}</b> · ${audience.value}</p>
    <span class="sr-only" role="status">${trouble.value}</span>
    <span class="muted clip">${typedLink()}</span>
    <button class="small" @click=${invite}>${t({ en: "Show the QR code", zh: "显示二维码" })}</button>
    <button class="small quiet" @click=${end}>${t({ en: "Stop presenting", zh: "结束演示" })}</button>
  </div>`,
);

/** The page presents for as long as this is on it. @type {Component} */
export const presenterStrip = (element) => all(broadcast(), strip(element));
