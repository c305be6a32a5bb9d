import { html } from "lit";
import { dropdown, iconButton } from "../lib/controls.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/text.js";
import { SPEEDS, speed } from "../player.js";

export const MOVES = {
  first: { en: "First step", zh: "回到开始" },
  previous: { en: "Previous step", zh: "上一步" },
  next: { en: "Next step", zh: "下一步" },
  last: { en: "Last step", zh: "最后一步" },
};

/** For an element of class "player". @param {import("../player.js").Player} player */
export function playerButtons({ frame, last, playing, toggle, seek }) {
  const [at, end] = [frame.value, last()];
  const action = t(playing.value ? { en: "Pause", zh: "暂停" } : { en: "Play", zh: "播放" });
  return html`${iconButton("first", MOVES.first, () => seek(0), at === 0)}
    ${iconButton("previous", MOVES.previous, () => seek(at - 1), at === 0)}
    <button class="play square" aria-label=${action} title=${action} ?disabled=${end === 0} @click=${toggle}>
      ${icon(playing.value ? "pause" : "play")}
    </button>
    ${iconButton("next", MOVES.next, () => seek(at + 1), at === end)}
    ${iconButton("last", MOVES.last, () => seek(end), at === end)}
    ${dropdown(
      { en: "Speed", zh: "速度" },
      SPEEDS.map((value) => ({ value, label: `${value}×` })),
      speed.value,
      (value) => {
        speed.value = value;
      },
    )}`;
}
