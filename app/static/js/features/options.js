import { lazy, view } from "../lib/component.js";
import { toolButton } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { headerActions, keys } from "../slots.js";

const OPTIONS = { en: "Options", zh: "选项" };
/** @type {(() => void) | null} */
let close = null;

function toggle() {
  if (close) return close();
  close = openDialog({
    kind: "drawer",
    title: OPTIONS,
    mount: lazy(() => import("./options/drawer.js").then(({ drawer }) => drawer)),
    onClose() {
      close = null;
    },
  });
}

headerActions.add({ order: 10, mount: view(() => toolButton("options", OPTIONS, toggle)) });
keys.add({ key: "o", label: OPTIONS, run: toggle });
