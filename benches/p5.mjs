// The two jobs of scripts/bench, done by p5.js in Chromium on the CPU.
// Prints the seconds for the strokes, and then the seconds and bytes of a GIF for each spread.
// Run it in a folder that has the npm packages p5 and playwright-core, with the path of Chromium as its argument.
import { statSync } from "node:fs";
import { createRequire } from "node:module";

const playwright = createRequire(`${process.cwd()}/`)("playwright-core");
const browser = await playwright.chromium.launch({
  executablePath: process.argv[2],
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

// Runs in the page, as a global-mode sketch.
function walk([side, spread]) {
  const xs = new Array(500).fill(side / 2);
  const ys = xs.slice();
  const chances = xs.map(() => [1 / 4, 1 / 3, 1 / 2, 1].map((chance) => chance + spread * (2 * Math.random() - 1)));
  window.setup = () => {
    createCanvas(side, side);
    background(16);
    strokeWeight(1.5);
    noLoop();
    window.isReady = true;
  };
  window.draw = () => {
    for (let i = 0; i < xs.length; i++) {
      const [x, y, move] = [xs[i], ys[i], chances[i].findIndex((chance) => Math.random() < chance)];
      if (move < 0) continue;
      (move < 2 ? xs : ys)[i] += move % 2 ? -4 : 4;
      stroke(i % 256, 90, 200, 64);
      line(x, y, xs[i], ys[i]);
    }
  };
}

async function timed(side, spread, job) {
  const page = await browser.newPage();
  await page.evaluate(walk, [side, spread]);
  await page.addScriptTag({ path: "node_modules/p5/lib/p5.min.js" });
  await page.waitForFunction("window.isReady");
  const start = performance.now();
  const result = await job(page);
  return [(performance.now() - start) / 1000, result];
}

// Reading a pixel back makes the canvas finish its queue.
const [strokeSeconds] = await timed(1080, 0, (page) => page.evaluate("for (let i = 0; i < 600; i++) draw(); get(0, 0)"));
console.log(strokeSeconds);
for (const spread of [0, 0.14]) {
  const [seconds, gif] = await timed(600, spread, async (page) => {
    const saved = page.waitForEvent("download", { timeout: 0 });
    await page.evaluate("saveGif('walk', 300, { units: 'frames', silent: true })");
    return (await saved).path();
  });
  console.log(spread, seconds, statSync(gif).size);
}
await browser.close();
