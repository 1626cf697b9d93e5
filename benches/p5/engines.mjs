// Plays p5.js sketches in QuickJS and in browsers, and says how many have the same trace and the same picture in each.
//
//   node benches/p5/engines.mjs OUT chromium,firefox,webkit FOLDER...
//
// A sketch is any page under a FOLDER that loads p5.js, and that the desktop plays in time. OUT keeps what the desktop made.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { startFirefox, startWebKit } from "../../tests/web/engines.mjs";
import { BLANK, NATIVE, close, visitor } from "../../tests/web/site.mjs";
import { madeInWorker } from "../../tests/web/worker.mjs";
import { sketchesIn } from "./sketches.mjs";

const SECONDS = 8;
const EVENTS = ["pointer = [0.3, 0.4]", "press = [0.4, 0.5]", "pointer = [0.6, 0.5]", "release = [0.6, 0.5]"];
/** Two pictures are the same if under this share of their values differ by more than these levels. */
const [MOST_WRONG, LEVELS] = [0.0005, 8];

const [out, names, ...folders] = process.argv.slice(2);
const render = (/** @type {string[]} */ ...words) =>
  spawnSync(NATIVE, ["render", ...words, "--force"], { timeout: 1000 * SECONDS, killSignal: "SIGKILL" }).status === 0;
const valuesOf = (/** @type {Buffer} */ png) => spawnSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input: png }).stdout;

/** Says whether the desktop has played it. @param {string} root @param {string} page @param {string} own */
function playOnTheDesktop(root, page, own) {
  if (existsSync(own)) return existsSync(join(own, "last.png"));
  mkdirSync(own, { recursive: true });
  const take = join(own, "take.toml");
  if (!render(page, "--root", root, "--seed", "7", "--frames", "60", "-o", take, "-o", join(own, "first.png"))) return false;
  appendFileSync(take, EVENTS.map((event, at) => `\n[[event]]\nframe = ${10 + 5 * at}\n${event}\n`).join(""));
  const sides = [16, 20].map((at) => readFileSync(join(own, "first.png")).readUInt32BE(at));
  const size = sides.map((side) => Math.round((side * 270) / Math.min(...sides))).join("x");
  return render(take, "--size", size, "-o", join(own, "trace.jsonl"), "-o", join(own, "last.png"));
}

/** @param {(expression: string) => Promise<unknown>} ask @param {string} own */
async function differenceIn(ask, own) {
  const copies = readdirSync(own).flatMap((name) => (name.startsWith("wanderbook-") ? [join(own, name)] : []));
  const [trace, png] = await madeInWorker(ask, { source: join(own, "take.toml"), copies, isScript: true, kinds: ["trace", "PNG"] });
  writeFileSync(join(own, "theirs.jsonl"), trace);
  writeFileSync(join(own, "theirs.png"), png);
  if (!trace.equals(readFileSync(join(own, "trace.jsonl")))) return "another trace";
  const [wanted, got] = [readFileSync(join(own, "last.png")), png].map(valuesOf);
  const wrong = wanted.filter((value, at) => !(Math.abs(value - got[at]) <= LEVELS)).length / wanted.length;
  return wrong > MOST_WRONG ? `another picture, by ${(100 * wrong).toFixed(2)}%` : undefined;
}

async function startChromium() {
  const page = await visitor();
  return { go: page.goto.bind(page), ask: (/** @type {string} */ code) => page.evaluate(code), close: () => page.close() };
}

const played = folders
  .flatMap(sketchesIn)
  .map(([root, page]) => [root, page, resolve(out, relative(join(root, ".."), page).replace(/\W+/g, "-"))])
  .filter(([root, page, own]) => playOnTheDesktop(root, page, own));
for (const [name, start] of Object.entries({ chromium: startChromium, firefox: startFirefox, webkit: startWebKit })) {
  if (!names.includes(name)) continue;
  const engine = await start();
  await engine.go(BLANK);
  let same = 0;
  for (const [, , own] of played) {
    const difference = await differenceIn(engine.ask, own).catch((error) => error.message.split("\n")[0]);
    if (difference) console.error(`${name}: ${own}: ${difference}`);
    else same += 1;
  }
  console.log(`${name}: ${same} of ${played.length} are the same`);
  await engine.close();
}
await close();
