// Puts the site together: node build.mjs BOUND FONTS NAME OUT, where BOUND has what wasm-bindgen wrote for each player.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import globals from "globals";

const [bound, fonts, name, out] = process.argv.slice(2);
const source = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @param {string} entry @param {import("esbuild").BuildOptions} [options] */
async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [source(entry)],
    bundle: true,
    tsconfigRaw: {},
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "eof",
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

/** @param {string} player @param {import("esbuild").Plugin[]} plugins */
function workerFor(player, ...plugins) {
  const alias = {
    "wanderbook-player": resolve(bound, player, "player.js"),
    "wanderbook-worker": source("worker/host.js"),
    "wanderbook-engine": source("engine/realm.js"),
  };
  return bundle("worker/main.js", { alias, plugins });
}

async function scriptsWorker() {
  // A sketch can print our classes' names, and its promises are not the browser's.
  const options = {
    minify: false,
    minifyWhitespace: true,
    keepNames: true,
    globalName: "runtime",
    supported: { "async-await": false },
  };
  const contents = await bundle("engine/runtime.js", { ...options, banner: { js: '"use strict";' } });
  const code = await workerFor("scripts", {
    name: "runtime",
    setup(build) {
      build.onResolve({ filter: /^wanderbook-runtime$/ }, ({ path }) => ({ path, namespace: "runtime" }));
      build.onLoad({ filter: /./, namespace: "runtime" }, () => ({ contents, loader: "text" }));
    },
  });
  // A script's run takes the worker's globals away, so the worker's own code keeps them as constants.
  const words = new Set(code.match(/\w+/g));
  const isKept = (/** @type {string} */ name) =>
    words.has(name) && !/^(eval|globalThis|undefined|NaN|Infinity)$/.test(name);
  return `{const {${Object.keys({ ...globals.worker, ...globals.builtin }).filter(isKept)}}=globalThis;${code}\n}`;
}

const [style, script] = [await bundle("style.css"), await bundle("page/main.js")];
const page = readFileSync(source("index.html"), "utf8")
  .replace("<title>wanderbook", `<title>${name}`)
  .replace("<!-- style -->", () => `<style>${style}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
/** @type {Record<string, string | Buffer>} */
const files = {
  "index.html": page,
  "worker.js": await workerFor("player"),
  "player.wasm": readFileSync(join(bound, "player/player_bg.wasm")),
  "encoder.js": await bundle("encoder/main.js"),
  "font.ttf": readFileSync(join(fonts, "Comfortaa-Bold.ttf")),
};
if (existsSync(join(bound, "scripts"))) {
  const loader = /** @type {const} */ ({ ".css": "text", ".html": "text", ".txt": "text" });
  files["editor.js"] = await bundle("editor/main.js", { format: "esm", loader });
  files["scripts.js"] = await scriptsWorker();
  files["scripts.wasm"] = readFileSync(join(bound, "scripts/player_bg.wasm"));
}
const version = Object.values(files)
  .reduce((hash, contents) => hash.update(contents), createHash("sha256"))
  .digest("hex");
const licences = ["OFL.txt", "Twemoji.txt"].map((file) => readFileSync(join(fonts, file), "utf8"));

mkdirSync(out, { recursive: true });
for (const [file, contents] of Object.entries({
  ...files,
  "index.html": page.replace("SITE_VERSION", version),
  "offline.js": (await bundle("worker/offline.js"))
    .replace("SITE_VERSION", version)
    .replace("SITE_FILES", Object.keys(files).join(" ")),
  "font-licence.txt": licences.join("\n"),
})) {
  writeFileSync(join(out, file), contents);
}
