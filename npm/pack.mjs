// Puts the npm package together: node pack.mjs SOURCE BOUND SITE STAGE, where BOUND has what wasm-bindgen wrote.
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { bundle, bundlePlayer } from "../web/tools/bundling.mjs";

const [source, bound, site, stage] = process.argv.slice(2);
const cargo = readFileSync(join(source, "Cargo.toml"), "utf8");
const stated = (/** @type {string} */ key) => JSON.parse(String(cargo.match(`\n${key} = (.*)`)?.[1]));

rmSync(stage, { recursive: true, force: true });
mkdirSync(join(stage, "site"), { recursive: true });
for (const name of ["bin.js", "index.d.ts", "lib", "README.md"])
  cpSync(join(source, "npm", name), join(stage, name), { recursive: true });
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(source, name), join(stage, name));
cpSync(join(site, "font-licence.txt"), join(stage, "font-licence.txt"));

const manifest = {
  ...Object.fromEntries(["name", "version", "description", "keywords", "license"].map((key) => [key, stated(key)])),
  type: "module",
  bin: { wanderbook: "bin.js" },
  exports: { types: "./index.d.ts", default: "./lib/api.js" },
  types: "index.d.ts",
  engines: { node: "^20.18 || >=22.8" },
};
const prelude = await bundle("../npm/guest/prelude.js", { globalName: "prelude", minify: false });
const guest = await bundlePlayer("../npm/guest/main.js", {
  player: resolve(bound, "scripts"),
  surroundings: "../npm/guest/surroundings.js",
});
for (const [name, text] of Object.entries({
  "package.json": JSON.stringify(manifest, null, 2),
  // The cell may read only this folder.
  "lib/package.json": JSON.stringify({ type: "module" }),
  "lib/prelude.js": `(() => {"use strict";\n${prelude}return prelude.furnish;\n})()`,
  "lib/guest.js": `"use strict";${guest}`,
})) {
  writeFileSync(join(stage, name), `${text}\n`);
}

// A higher quality takes a minute, and saves a tenth.
const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
const compress = async (/** @type {string} */ name) =>
  writeFileSync(
    join(stage, "site", `${name}.br`),
    await promisify(brotliCompress)(readFileSync(join(site, name)), { params }),
  );
await Promise.all(readdirSync(site).map(compress));
