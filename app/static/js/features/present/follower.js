// Shows the presenter's page states, until the student changes the picture, and again on Rejoin.

import { html, nothing } from "lit";
import { batch, computed, effect, signal } from "signals";
import { all, view } from "../../lib/component.js";
import { icon } from "../../lib/icons.js";
import { same } from "../../lib/records.js";
import { t } from "../../lib/text.js";
import { correct, pageState, setPageState } from "../../lib/url.js";
import { textToState } from "../../model/url-codec.js";
import { player } from "../../player.js";
import { FIRST_SPEC, spec } from "../../state.js";
import { followedRoom, leaveRoom, steered } from "./state.js";
import { listen } from "./stream.js";

const ROOM_NAME = /^[0-9a-hjkmnp-tv-z]{4}(-[0-9a-hjkmnp-tv-z]{4}){2}$/;
const GESTURES = ["pointerdown", "keydown", "click", "input", "popstate"];

const SAYS = {
  joining: { en: "Joining the presentation…", zh: "正在加入演示…" },
  following: {
    en: "Following the presenter. Change anything to explore on your own.",
    zh: "正在跟随演示。动手改一改，即可自行探索。",
  },
  exploring: { en: "You are exploring on your own.", zh: "你正在自行探索。" },
  lost: { en: "Connection lost. Reconnecting…", zh: "连接已断开，正在重连…" },
  absent: {
    en: "Waiting for the presenter. If you typed the link, check it.",
    zh: "正在等待演示者。如果链接是手动输入的，请核对一下。",
  },
  full: { en: "The server has no room for another follower. Still trying…", zh: "服务器的跟随人数已满，正在重试…" },
  ended: { en: "The presentation has ended. The page is yours.", zh: "演示已结束，你可以自由探索了。" },
  mistyped: {
    en: "This join link is mistyped. Check it, or scan the QR code.",
    zh: "加入链接有误。请核对，或扫描二维码。",
  },
};

const connection = signal(/** @type {Exclude<keyof typeof SAYS, "exploring">} */ ("joining"));
const exploring = signal(false);
const status = computed(() => (connection.value === "following" && exploring.value ? "exploring" : connection.value));

/** @type {Record<string, unknown>} */
let presented = {};
/** The page also changes its state by itself, as when a tree arrives, and that is not the student wandering off. */
let touched = false;

function catchUp() {
  touched = false;
  player.pause();
  correct(() => {
    exploring.value = false;
    setPageState(presented);
  });
}

/** @param {import("./stream.js").News} news @param {string} data */
function hear(news, data) {
  if (news === "state") presented = textToState(data);
  // A tree that a busy or absent server did not send is asked for again.
  const behind = news === "ping" && !same(presented.spec ?? FIRST_SPEC, spec.peek());
  batch(() => {
    connection.value = news === "state" || news === "ping" ? "following" : news;
    if ((news === "state" || behind) && !exploring.peek()) catchUp();
  });
}

function noticeWandering() {
  const watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  /** An upload changes the state only when it ends, and must not be overtaken. @param {any} event */
  function onGesture({ type, target }) {
    touched = true;
    if (type === "drop" || (type === "input" && target.type === "file")) exploring.value = true;
  }
  for (const gesture of [...GESTURES, "drop", "paste"]) addEventListener(gesture, onGesture, options);
  return all(
    effect(() => {
      pageState.value;
      if (touched && connection.peek() !== "joining") exploring.value = true;
    }),
    effect(() => {
      steered.value = status.value === "following";
    }),
    () => {
      watching.abort();
      steered.value = false;
    },
  );
}

const strip = view(() => {
  const now = status.value;
  const calm = ["joining", "following", "exploring", "ended"].includes(now);
  return html`<div class="banner room-strip" data-room=${now}>
    ${icon(calm ? "screen" : "warning")}
    <p role="status">${t(SAYS[now])}</p>
    ${now === "exploring" ? html`<button class="small primary" @click=${catchUp}>${t({ en: "Rejoin", zh: "回到演示" })}</button>` : nothing}
    <button class="small quiet" @click=${leaveRoom}>${t({ en: "Leave", zh: "退出" })}</button>
  </div>`;
});

/** The page follows for as long as this is on it. @type {Component} */
export function followerStrip(element) {
  const room = followedRoom.peek() ?? "";
  if (ROOM_NAME.test(room)) return all(noticeWandering(), listen(room, hear), strip(element));
  connection.value = "mistyped";
  return strip(element);
}
