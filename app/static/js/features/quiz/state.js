// What guessing keeps in the URL. The question is the timeline's next frame; the guess stays with the student.
import { field, isBoolean } from "../../lib/url.js";

export const QUIZ = "guess";
export const revealed = field("revealed", false, isBoolean);

/** By the phase in which each is played. */
export const KINDS = {
  grow: { en: "Guess the next split", zh: "猜下一次划分" },
  prune: { en: "Guess the weakest link", zh: "猜最弱连接" },
};
