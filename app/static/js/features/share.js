// A link and a QR code to the picture on screen.
import { lazy, view } from "../lib/component.js";
import { toolButton } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { headerActions } from "../slots.js";

const open = () =>
  openDialog({
    title: { en: "Share this picture", zh: "分享当前画面" },
    mount: lazy(() => import("./share/dialog.js").then(({ shareDialog }) => shareDialog)),
  });

headerActions.add({ order: 30, mount: view(() => toolButton("share", { en: "Share", zh: "分享" }, open)) });
