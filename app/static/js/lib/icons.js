import { html } from "lit";

/** Strokes on a 20 by 20 grid. */
const PATHS = {
  first: "M5 4.5v11M15 4.5 8.5 10l6.5 5.5",
  previous: "M13 4.5 6.5 10l6.5 5.5",
  next: "M7 4.5 13.5 10 7 15.5",
  last: "M15 4.5v11M5 4.5 11.5 10 5 15.5",
  play: "M6.5 4v12l9.5-6z",
  pause: "M7 4.5v11M13 4.5v11",
  up: "m5 12.5 5-5 5 5",
  down: "m5.5 8 4.5 4.5L14.5 8",
  close: "m5 5 10 10M15 5 5 15",
  check: "m4.5 10.5 3.5 3.5 7.5-8",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4 4 0 0 1 0 8H8",
  options: "M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  upload: "M10 13V3.5M6 7.5l4-4 4 4M3.5 13v3.5h13V13",
  download: "M10 3.5V13M6 9l4 4 4-4M3.5 13v3.5h13V13",
  share: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  book: "M10 5.5C8.5 4 6 3.8 3 4v11c3-.2 5.5 0 7 1.5 1.5-1.5 4-1.7 7-1.5V4c-3-.2-5.5 0-7 1.5zv11",
  screen: "M2.5 4h15v9.5h-15zM10 13.5V17M6.5 17h7",
  info: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M10 9.5v4M10 6.5v.1",
  warning: "M10 3 2.5 16.5h15zM10 8.5v3.5M10 14.2v.1",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  html`<svg class="icon" data-icon=${name} viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
