// Plays p5.js sketches here and in the real p5.js, and says how many run and how many look alike.
//
//   node benches/p5/compare.mjs PROGRAM OUT FOLDER...
//
// A sketch is any page under a FOLDER that loads p5.js. In a FOLDER's place, a text file may list `FOLDER<tab>PAGE`.
// OUT gets both pictures of each, and results.jsonl. What p5.js drew is kept there for the next run.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { playInP5 } from "../../tests/p5/real.mjs";
import { launch } from "../../tests/web/browser.mjs";
import { sketchesIn } from "./sketches.mjs";

const [SEED, FRAMES, SECONDS] = [7, 60, 60];
/** At a third of their size, two pictures are alike if under a tenth of the ink differs by more than these levels. */
const [LEVELS, MOST_WRONG] = [32, 0.1];

/** @typedef {{ page: string, name: string, needs?: string, theirs?: string, ours?: string, wrong?: number }} Result */

/**
 * The nearest `node_modules`, which is where we look for a library too.
 * @param {string} folder
 * @returns {string | undefined}
 */
function packagesFor(folder) {
  if (existsSync(join(folder, "node_modules"))) return join(folder, "node_modules");
  return resolve(folder, "..") === folder ? undefined : packagesFor(resolve(folder, ".."));
}

/**
 * A picture on white, as RGB.
 * @type {(file: string, size: string) => Buffer}
 */
const shrunk = (file, size) =>
  spawnSync(
    "convert",
    [file, ..."-background white -flatten -filter Triangle -depth 8 -resize".split(" "), size, "rgb:-"],
    { maxBuffer: Infinity },
  ).stdout;

/**
 * The wrong pixels, as a share of p5.js's ink, unless it drew next to nothing.
 * @type {(theirs: string, ours?: string) => number | undefined}
 */
function wrongShare(theirs, ours) {
  const sides = [16, 20].map((at) => Math.max(1, Math.floor(readFileSync(theirs).readUInt32BE(at) / 3)));
  const [wanted, got] = [theirs, ours ?? theirs].map((file) => shrunk(file, `${sides.join("x")}!`));
  const channel = (/** @type {number} */ part) => wanted.filter((_, at) => at % 3 === part).sort();
  const paper = [0, 1, 2].map((part) => channel(part)[Math.floor(wanted.length / 6)]);
  let [ink, wrong] = [0, 0];
  for (let at = 0; at < wanted.length; at += 3) {
    ink += Number(paper.some((level, part) => Math.abs(wanted[at + part] - level) > LEVELS));
    wrong += Number(paper.some((_, part) => Math.abs(wanted[at + part] - got[at + part]) > LEVELS));
  }
  return ink < 10 ? undefined : ours ? wrong / ink : 1;
}

const [program, out, ...sources] = process.argv.slice(2);
mkdirSync(out, { recursive: true });
const browser = await launch("--enable-unsafe-swiftshader");
/** @type {Result[]} */
const results = [];
for (const [root, page] of sources.flatMap(sketchesIn)) {
  const name = createHash("sha256").update(page).digest("hex").slice(0, 8);
  const [note, theirs, ours] = [".json", "-p5.png", "-ours.png"].map((ending) => join(out, name + ending));
  if (!existsSync(note)) {
    const trial = { page, root, seed: SEED, frames: FRAMES, seconds: SECONDS, packages: packagesFor(root) };
    const { picture, needs, failure } = await playInP5(browser, trial);
    if (picture) writeFileSync(theirs, picture);
    writeFileSync(note, JSON.stringify({ needs, theirs: failure }));
  }
  /** @type {Result} */
  const result = { page, name, ...JSON.parse(readFileSync(note, "utf8")) };
  if (!result.needs) {
    const flags = `--seed ${SEED} --frames ${FRAMES} --force`.split(" ");
    const run = spawnSync(program, ["render", page, "--root", root, ...flags, "-o", ours], { timeout: 1000 * SECONDS });
    if (run.status !== 0) result.ours = run.error?.message ?? `${run.stderr}exit status ${run.status}`;
    // One that fails here is all wrong, unless p5.js draws nothing either.
    if (existsSync(theirs)) result.wrong = wrongShare(theirs, result.ours ? undefined : ours);
  }
  results.push(result);
  writeFileSync(join(out, "results.jsonl"), results.map((one) => `${JSON.stringify(one)}\n`).join(""));
}
await browser.close();

const plain = results.filter((result) => !result.needs);
const sound = plain.filter((result) => !result.theirs);
const drawn = sound.filter((result) => result.wrong !== undefined);
/** @type {(some: Result[], test: (result: Result) => unknown) => string} */
const share = (some, test) => `${some.filter(test).length} of ${some.length}`;
console.log(`${share(results, (result) => !result.needs)} need no WEBGL, camera or device`);
console.log(
  `${share(plain, (result) => !result.theirs)} of those run in p5.js, and ${share(plain, (result) => !result.ours)} here`,
);
console.log(`${share(sound, (result) => !result.ours)} that run in p5.js run here`);
console.log(`${share(drawn, ({ wrong = 1 }) => wrong <= MOST_WRONG)} that p5.js draws are alike`);
