// The npm package's whole process, to a PNG, beside the real p5.js in a Chromium that has already started.
//
//   scripts/pack target && node benches/p5/package.mjs FRAMES FOLDER...
import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { BIN, NATIVE, TARBALL, attempt } from "../../tests/npm/installed.mjs";
import { playInP5 } from "../../tests/p5/real.mjs";
import { launch } from "../../tests/web/browser.mjs";
import { sketchesIn } from "./sketches.mjs";

const [frames, folders] = [Number(process.argv[2]), process.argv.slice(3)];
const middle = (/** @type {number[]} */ all) => all.sort((one, other) => one - other)[all.length >> 1];

/** @param {string[]} command @param {string[]} words */
function seconds([program, ...first], ...words) {
  const start = performance.now();
  const { status, stderr } = attempt(program, [...first, "render", ...words, "--seed", "7", "-o", "a.png", "--force"]);
  if (status !== 0) throw new Error(stderr);
  return (performance.now() - start) / 1000;
}

console.log(`the package: ${(statSync(TARBALL).size / 1e6).toFixed(2)} MB`);
for (const command of [[process.execPath, BIN], ["npx", "wanderbook"]]) {
  const times = [1, 2, 3, 4, 5].map(() => seconds(command, "p5-start", "--frames", "1", "--size", "200"));
  console.log(`a small first PNG, ${command[0] === "npx" ? "with" : "without"} npx: ${middle(times).toFixed(2)} s`);
}

const browser = await launch();
for (const [root, source] of folders.flatMap(sketchesIn)) {
  const [theirs, ours] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round < 3; round++) {
    const { milliseconds } = await playInP5(browser, { page: source, root, seed: 7, frames, isTimed: true, seconds: frames });
    theirs.push(Number(milliseconds) / 1000);
    ours.push(seconds([process.execPath, BIN], source, "--frames", String(frames)));
  }
  const tenth = seconds([NATIVE], source, "--frames", String(frames / 10));
  const [first, second, third] = [middle(theirs), middle(ours), tenth].map((time) => time.toFixed(2));
  console.log(`${relative(join(root, ".."), source)}: ${first} s in p5.js, ${second} here; a tenth of the frames natively, ${third}`);
}
await browser.close();
