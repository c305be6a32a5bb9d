// Starts the exported HTML file: the page's own views around one tree, with no server.

import { html } from "lit";
import { batch } from "signals";
import { verdictSequence } from "./features/prune/sequence.js";
import { view } from "./lib/component.js";
import { fontReady } from "./lib/measure.js";
import { setPageState } from "./lib/url.js";
import "./panels/settings.js";
import { shell } from "./panels/shell.js";
import { headerData } from "./slots.js";
import { fit, pruning } from "./state.js";

/** @type {import("./features/export/replay.js").Replay} */
const replay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const { title, tree, verdicts } = replay;

document.title = `${title} · cartlens`;
headerData.add({ mount: view(() => html`<span class="clip muted" title=${title}>${title}</span>`) });
batch(() => {
  fit.value = { spec: { dataset: "" }, tree };
  setPageState(replay.place);
  pruning.value = verdicts && verdictSequence(tree, verdicts.answer, verdicts.pruning);
});

await fontReady;
const page = /** @type {HTMLElement} */ (document.getElementById("page"));
shell(page);
page.toggleAttribute("data-ready", true);
