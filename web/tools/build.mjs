// Puts the site together: node build.mjs BOUND FONTS NAME OUT, where BOUND is what wasm-bindgen wrote.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [bound, fonts, name, out] = process.argv.slice(2);
const source = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @param {string} entry */
function bundle(entry) {
  const alias = { "wanderbook-player": resolve(bound, "player.js") };
  return buildSync({
    entryPoints: [source(entry)],
    bundle: true,
    tsconfigRaw: {},
    minify: true,
    format: "iife",
    target: "es2022",
    alias,
    write: false,
    legalComments: "eof",
  }).outputFiles[0].text;
}

const page = readFileSync(source("index.html"), "utf8")
  .replace("<title>wanderbook", `<title>${name}`)
  .replace("<!-- style -->", () => `<style>${bundle("style.css")}</style>`)
  .replace("<!-- script -->", () => `<script>${bundle("page/main.js")}</script>`);
const files = {
  "index.html": page,
  "worker.js": bundle("worker/main.js"),
  "player.wasm": readFileSync(join(bound, "player_bg.wasm")),
  "font.ttf": readFileSync(join(fonts, "Comfortaa-Bold.ttf")),
  "font-licence.txt": readFileSync(join(fonts, "OFL.txt")),
};
const version = Object.values(files)
  .reduce((hash, contents) => hash.update(contents), createHash("sha256"))
  .digest("hex");

mkdirSync(out, { recursive: true });
for (const [file, contents] of Object.entries({
  ...files,
  "index.html": page.replace("SITE_VERSION", version),
  "offline.js": bundle("worker/offline.js").replace("SITE_VERSION", version),
})) {
  writeFileSync(join(out, file), contents);
}
