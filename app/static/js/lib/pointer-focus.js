// A click leaves the focus on a button, but the user does not then expect the page's keys to go to that button.

/** @type {Element | null} */
let clicked = null;

addEventListener(
  "pointerdown",
  ({ target }) => {
    clicked = target instanceof Element ? target.closest("button") : null;
  },
  true,
);
addEventListener(
  "keydown",
  ({ key }) => {
    if (key === "Tab") clicked = null;
  },
  true,
);

/** @param {EventTarget | null} element */
export const focusedByPointer = (element) => element === clicked;
