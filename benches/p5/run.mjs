// The jobs of scripts/bench, done by p5.js in Chromium on the CPU.
// Each line that it prints is a job's name and milliseconds a frame, or a GIF's name, seconds and bytes.
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launch } from "../../tests/web/browser.mjs";

const FRAMES = 600;
const browser = await launch();

/**
 * @template T
 * @param {{library: "p5" | "p5v1", sketch: string, job?: string, side?: number, spread?: number}} settings
 * @param {(page: import("playwright-core").Page) => Promise<T>} work
 * @returns {Promise<[number, T]>} the seconds that `work` takes once the sketch is set up, and its result
 */
async function timed({ library, sketch, job = "", side = 1080, spread = 0 }, work) {
  const page = await browser.newPage();
  await page.evaluate(`window.job = "${job}"; window.side = ${side}; window.spread = ${spread}`);
  await page.addScriptTag({ path: fileURLToPath(new URL(`${sketch}.js`, import.meta.url)) });
  await page.evaluate("{ const own = setup; setup = () => { own(); noLoop(); window.isReady = true; }; } 0");
  await page.addScriptTag({
    path: fileURLToPath(new URL(`../../node_modules/${library}/lib/p5.min.js`, import.meta.url)),
  });
  await page.waitForFunction("window.isReady");
  const start = performance.now();
  const result = await work(page);
  const seconds = (performance.now() - start) / 1000;
  await page.close();
  return [seconds, result];
}

// Reading a pixel back makes the canvas finish its queue.
const FINISH = "drawingContext.getImageData(0, 0, 1, 1); 0";
const toTheEnd = `for (let i = 0; i < ${FRAMES}; i++) draw(); ${FINISH}`;
const frameByFrame = `for (let i = 0; i < ${FRAMES}; i++) { redraw(); ${FINISH} }`;

/** @type {[string, "p5" | "p5v1", string, string][]} */
const jobs = [
  ["lattice", "p5", "lattice", toTheEnd],
  ["strokes", "p5v1", "walk", toTheEnd],
  ["walk", "p5v1", "walk", frameByFrame],
  ["dots", "p5v1", "dots", frameByFrame],
  ["shadows", "p5v1", "shadows", frameByFrame],
  ["buffer", "p5v1", "buffer", frameByFrame],
];
for (const name of ["tiles", "shapes", "words", "sprites", "gradients", "clips", "dashes", "blends"]) {
  jobs.push([name, "p5v1", "turning", frameByFrame]);
}
for (const [name, library, sketch, script] of jobs) {
  const [seconds] = await timed({ library, sketch, job: name }, (page) => page.evaluate(script));
  console.log(name, (1000 * seconds) / FRAMES);
}
for (const spread of [0, 0.14]) {
  const [seconds, bytes] = await timed({ library: "p5", sketch: "lattice", side: 600, spread }, async (page) => {
    const saved = page.waitForEvent("download", { timeout: 0 });
    await page.evaluate("saveGif('walk', 300, { units: 'frames', silent: true })");
    return statSync(await (await saved).path()).size;
  });
  console.log(`gif-${spread}`, seconds, bytes);
}
await browser.close();
