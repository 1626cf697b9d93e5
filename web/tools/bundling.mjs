// Makes one file of some JavaScript and all that it imports. Paths start from `web/`.
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import globals from "globals";

export const source = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @param {string} entry @param {import("esbuild").BuildOptions} [options] */
export async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [source(entry)],
    bundle: true,
    tsconfigRaw: {},
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "eof",
    // wasm-bindgen names a module once for each block of imports.
    logOverride: { "duplicate-object-key": "silent" },
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

/** @type {import("esbuild").Plugin} */
const runtime = {
  name: "runtime",
  setup(build) {
    // A sketch can print our classes' names, and its promises are not the browser's.
    const options = {
      minify: false,
      minifyWhitespace: true,
      keepNames: true,
      globalName: "runtime",
      supported: { "async-await": false },
      banner: { js: '"use strict";' },
    };
    build.onResolve({ filter: /^wanderbook-runtime$/ }, ({ path }) => ({ path, namespace: "runtime" }));
    build.onLoad({ filter: /./, namespace: "runtime" }, async () => ({
      contents: await bundle("engine/runtime.js", options),
      loader: "text",
    }));
  },
};

/** @param {string} entry @param {{ player: string, surroundings: string }} parts The first is a folder that wasm-bindgen wrote. */
export async function bundlePlayer(entry, { player, surroundings }) {
  const alias = {
    "wanderbook-player": join(player, "player.js"),
    "wanderbook-surroundings": source(surroundings),
    "wanderbook-engine": source("engine/realm.js"),
  };
  const code = await bundle(entry, { alias, plugins: [runtime] });
  if (basename(player) !== "scripts") return code;
  // A script's run takes the globals away, so our own code keeps them as constants.
  const words = new Set(code.match(/\w+/g));
  const isKept = (/** @type {string} */ name) =>
    words.has(name) && !/^(eval|globalThis|undefined|NaN|Infinity)$/.test(name);
  return `{const {${Object.keys({ ...globals.worker, ...globals.builtin }).filter(isKept)}}=globalThis;${code}\n}`;
}
