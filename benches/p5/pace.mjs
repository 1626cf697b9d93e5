// How long p5.js sketches take for a frame in the site, beside the real p5.js in the same Chromium.
//
//   node benches/p5/pace.mjs FRAMES FOLDER...
//
// Ours is the time that the sandbox's worker is busy, painting included. Each has as many pixels as its own canvas.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { playInP5 } from "../../tests/p5/real.mjs";
import { HOME, NATIVE, browser, close, folder, report, until, visitor } from "../../tests/web/site.mjs";
import { sketchesIn } from "./sketches.mjs";

const [frames, folders] = [Number(process.argv[2]), process.argv.slice(3)];
/** In milliseconds. */
const FRAME = 1000 / 60;
/** In pixels: the page's panel and timeline. */
const AROUND = [370, 65];

const page = await visitor();
page.setDefaultTimeout(20_000 + 5 * FRAME * frames);

/** Milliseconds a frame, unless it cannot be played at all. @param {string} root @param {string} source */
async function oursOf(root, source) {
  const [zip, png] = ["take.zip", "first.png"].map((name) => join(folder, name));
  const words = ["render", source, "--root", root, "--seed", "7", "--frames", "1", "-o", zip, "-o", png, "--force"];
  if (spawnSync(NATIVE, words).status !== 0) return undefined;
  const [width, height] = AROUND.map((more, side) => more + readFileSync(png).readUInt32BE(16 + 4 * side));
  await page.setViewportSize({ width: Math.max(width, 761), height: Math.max(height, 501) });
  await page.goto(`${HOME}#sketch=none`);
  const data = { items: [], files: [zip], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  await page.getByRole("alert").waitFor();
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await session.send("Input.dispatchDragEvent", { type, x: 9, y: 9, data });
  const isThere = await until(page, `status.position >= ${frames} || status.isPaused`).catch(() => false);
  const last = await report(page);
  await page.goto("about:blank");
  return isThere && !last.status.isPaused ? last.busyMs / last.status.position : Infinity;
}

const kept = { all: 0, ours: 0, theirs: 0, both: 0 };
for (const [root, source] of folders.flatMap(sketchesIn)) {
  const { milliseconds, needs } = await playInP5(browser, { page: source, root, seed: 7, frames, isTimed: true, seconds: frames / 4 });
  if (needs || milliseconds === undefined) continue;
  const [theirs, ours = Infinity] = [milliseconds / frames, await oursOf(root, source)];
  console.log(`${relative(root, source)}: ${ours.toFixed(2)} ms here, ${theirs.toFixed(2)} in p5.js`);
  kept.all += 1;
  kept.ours += Number(ours < FRAME);
  kept.theirs += Number(theirs < FRAME);
  kept.both += Number(ours < FRAME && theirs < FRAME);
}
console.log(`Of ${kept.all} that run in p5.js, 60 frames a second are kept by ${kept.ours} here, ${kept.theirs} there and ${kept.both} in both.`);
await close();
