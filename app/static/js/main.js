import { effect } from "signals";
import { fitting, followSpec } from "./fitting.js";
import { fontReady } from "./lib/measure.js";
import { followUrl } from "./lib/url.js";
import "./panels/settings.js";
import { shell } from "./panels/shell.js";
import { fit } from "./state.js";

followSpec();

const features = document.querySelectorAll("link[data-feature]");
const loading = [...features].map((link) => import(/** @type {HTMLLinkElement} */ (link).href).catch(reportError));
await Promise.all([fontReady, ...loading]);

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
followUrl();
shell(page);
effect(() => void page.toggleAttribute("data-ready", Boolean(fit.value) && !fitting.value));
