// Bundles each file of scripts/vendored/ into app/static/vendor/, beside the font and everything's licence.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import subsetFont from "subset-font";

const VENDOR = "app/static/vendor";
const FONT = fileURLToPath(import.meta.resolve("inter-ui/variable/InterVariable.woff2"));
/** Latin, Greek and the signs of the formulas. Other scripts, Chinese among them, come from the system's fonts. */
const LETTERS = /[ -~\u00a0-\u017f\u0391-\u03c9\u2013-\u2026\u2080-\u2089‹›€←↑→↓−√∑∞≈≠≤≥✓]/;

const { metafile } = await build({
  entryPoints: ["scripts/vendored/*.js"],
  outdir: VENDOR,
  bundle: true,
  minify: true,
  format: "esm",
  legalComments: "none",
  banner: { js: "/* Third-party code: see LICENSES.txt beside this file. */" },
  metafile: true,
});
const letters = Array.from({ length: 0x3000 }, (_, code) => String.fromCharCode(code)).filter((letter) =>
  LETTERS.test(letter),
);
const font = await subsetFont(readFileSync(FONT), letters.join(""), {
  targetFormat: "woff2",
  keepFeatures: ["kern", "mark", "ccmp", "tnum"],
  variationAxes: { opsz: 14, wght: { min: 400, max: 700 } },
});
writeFileSync(join(VENDOR, "inter.woff2"), font);

const packages = new Set([dirname(dirname(FONT))]);
for (const input of Object.keys(metafile.inputs)) {
  const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
  if (folder) packages.add(folder[0]);
}
const licences = [...packages].map((folder) => {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
});
writeFileSync(join(VENDOR, "LICENSES.txt"), licences.sort().join(`\n${"=".repeat(78)}\n\n`));
