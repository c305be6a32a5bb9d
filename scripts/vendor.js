// Bundles each file of scripts/vendored/ into app/static/vendor/, beside the font and everything's licence.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const VENDOR = "app/static/vendor";
const FONT = fileURLToPath(import.meta.resolve("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2"));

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
copyFileSync(FONT, join(VENDOR, "inter.woff2"));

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
