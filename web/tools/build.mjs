// Puts the site together: node build.mjs BOUND FONTS NAME OUT, where BOUND has what wasm-bindgen wrote for each player.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundle, bundlePlayer, source } from "./bundling.mjs";

const [bound, fonts, name, out] = process.argv.slice(2);
const workerFor = (/** @type {string} */ player) =>
  bundlePlayer("worker/main.js", { player: resolve(bound, player), surroundings: "worker/surroundings.js" });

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
  files["scripts.js"] = await workerFor("scripts");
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
