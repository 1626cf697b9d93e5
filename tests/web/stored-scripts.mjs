// The p5.js sketches that every engine is held to.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { folder, native, nativeTrace } from "./site.mjs";
import { madeInWorker } from "./worker.mjs";

/** It shuffles by the desktop's old `sort`. Elsewhere it only warns of that, which has its own test. */
const NEEDS_QUICKJS = "format-2-scripts/random-sort.toml";

/** @returns {import("./worker.mjs").Job[]} */
export function storedScripts() {
  const stored = ["format-2-scripts", "format-3-scripts"].flatMap((name) => {
    const paths = readdirSync(`tests/fixtures/${name}`).map((file) => resolve("tests/fixtures", name, file));
    const copies = paths.filter((path) => /wanderbook-\w{16}\./.test(path));
    const isTake = (/** @type {string} */ path) => path.endsWith(name === "format-2-scripts" ? ".toml" : ".png");
    const takes = paths.filter((path) => isTake(path) && !copies.includes(path) && !path.endsWith(NEEDS_QUICKJS));
    return takes.map((source) => ({ source, copies }));
  });
  const source = join(folder, "language.toml");
  native("render", resolve("tests/p5/language"), "--seed", "7", "--frames", "6", "-o", source, "--force");
  return [{ source }, ...stored];
}

/** @param {(expression: string) => Promise<unknown>} evaluate @param {import("./worker.mjs").Job} script */
export async function isAsOnTheDesktop(evaluate, script) {
  const trace = await madeInWorker(evaluate, { ...script, isScript: true }).catch((error) => error.message);
  const linesOf = (/** @type {string} */ text) => text.split(/\n|","/);
  assert.deepEqual(
    { [script.source]: linesOf(String(trace)) },
    { [script.source]: linesOf(nativeTrace(script.source)) },
  );
}
