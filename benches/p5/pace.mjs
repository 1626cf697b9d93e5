// How long p5.js sketches take for a frame in the site, beside the real p5.js in the same Chromium.
//
//   node benches/p5/pace.mjs FRAMES FOLDER...
//
// Each plays as fast as it can, at its canvas's own size, with every frame brought to pixels. Then ours plays live in the
// page, where it is also painted on the screen and kept for the timeline: that is the time for which its worker is busy.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { playInP5 } from "../../tests/p5/real.mjs";
import { BLANK, HOME, NATIVE, browser, close, folder, report, until, visitor } from "../../tests/web/site.mjs";
import { madeInWorker } from "../../tests/web/worker.mjs";
import { sketchesIn } from "./sketches.mjs";

const [frames, folders] = [Number(process.argv[2]), process.argv.slice(3)];
/** In milliseconds. */
const FRAME = 1000 / 60;
/** In pixels: the page's panel and timeline. */
const AROUND = [370, 65];

const page = await visitor();
page.setDefaultTimeout(20_000 + 5 * FRAME * frames);

/** A take of its first frame, with its copies and its size, unless the desktop cannot play that. @param {string} root @param {string} source */
function takeOf(root, source) {
  const own = mkdtempSync(join(folder, "take-"));
  const [take, png] = ["take.toml", "first.png"].map((name) => join(own, name));
  const words = ["render", source, "--root", root, "--seed", "7", "--frames", "1", "-o", take, "-o", png];
  if (spawnSync(NATIVE, words).status !== 0) return undefined;
  const copies = readdirSync(own).flatMap((name) => (name.startsWith("wanderbook-") ? [join(own, name)] : []));
  return { take, copies, sides: [16, 20].map((at) => readFileSync(png).readUInt32BE(at)) };
}

/** @param {NonNullable<ReturnType<typeof takeOf>>} job */
async function toPixels({ take, copies, sides }) {
  const source = take.replace("take.toml", "long.toml");
  writeFileSync(source, readFileSync(take, "utf8").replace("frames = 1\n", `frames = ${frames}\n`));
  await page.goto(BLANK);
  const job = { source, copies, isScript: true, kinds: ["video"], shortSide: Math.max(Math.min(...sides), 16) };
  return Number(await madeInWorker((code) => page.evaluate(code), job)) / frames;
}

/** @param {NonNullable<ReturnType<typeof takeOf>>} job */
async function live({ take, copies, sides }) {
  await page.setViewportSize({ width: Math.max(sides[0] + AROUND[0], 761), height: Math.max(sides[1] + AROUND[1], 501) });
  await page.goto(`${HOME}#sketch=none`);
  await page.getByRole("alert").waitFor();
  const [session, data] = [await page.context().newCDPSession(page), { items: [], files: [take, ...copies], dragOperationsMask: 1 }];
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await session.send("Input.dispatchDragEvent", { type, x: 9, y: 9, data });
  await until(page, `status.position >= ${frames} || status.isPaused`);
  const { busyMs, status } = await report(page);
  return status.isPaused ? Infinity : busyMs / status.position;
}

/** @type {number[][]} */
const times = [];
for (const [root, source] of folders.flatMap(sketchesIn)) {
  const { milliseconds, needs } = await playInP5(browser, { page: source, root, seed: 7, frames, isTimed: true, seconds: frames / 4 });
  if (needs || milliseconds === undefined) continue;
  const job = takeOf(root, source);
  const ours = job ? await toPixels(job).catch(() => Infinity) : Infinity;
  const inPage = job && ours < 2 * FRAME ? await live(job).catch(() => Infinity) : Infinity;
  await page.goto("about:blank");
  times.push([milliseconds / frames, ours, inPage]);
  const [first, second, third] = times[times.length - 1].map((time) => time.toFixed(2));
  console.log(`${relative(join(root, ".."), source)}: ${first} ms in p5.js, ${second} here, ${third} live`);
}
const [theirs, ours, inPage] = [0, 1, 2].map((column) => times.filter((row) => row[column] < FRAME).length);
console.log(`Of ${times.length} that run in p5.js, a frame is under 1/60 s for ${theirs} there, ${ours} here and ${inPage} live.`);
await close();
