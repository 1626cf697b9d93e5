// The two jobs of scripts/bench, done by p5.js in Chromium on the CPU. Prints: stroke seconds, GIF seconds, GIF bytes.
// Run it in a folder that has the npm packages p5 and playwright-core, with the path of Chromium as its argument.
import { statSync } from "node:fs";
import { createRequire } from "node:module";

const playwright = createRequire(`${process.cwd()}/`)("playwright-core");
const browser = await playwright.chromium.launch({
  executablePath: process.argv[2],
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

// Runs in the page, as a global-mode sketch.
function walk(side) {
  const xs = new Array(500).fill(side / 2);
  const ys = xs.slice();
  window.setup = () => {
    createCanvas(side, side);
    background(16);
    strokeWeight(1.5);
    noLoop();
    window.isReady = true;
  };
  window.draw = () => {
    for (let i = 0; i < xs.length; i++) {
      const [x, y, stride] = [xs[i], ys[i], Math.random() < 0.5 ? 4 : -4];
      (Math.random() < 0.5 ? xs : ys)[i] += stride;
      stroke(i % 256, 90, 200, 64);
      line(x, y, xs[i], ys[i]);
    }
  };
}

async function timed(side, job) {
  const page = await browser.newPage();
  await page.evaluate(walk, side);
  await page.addScriptTag({ path: "node_modules/p5/lib/p5.min.js" });
  await page.waitForFunction("window.isReady");
  const start = performance.now();
  const result = await job(page);
  return [(performance.now() - start) / 1000, result];
}

// Reading a pixel back makes the canvas finish its queue.
const [strokeSeconds] = await timed(1080, (page) => page.evaluate("for (let i = 0; i < 600; i++) draw(); get(0, 0)"));
const [gifSeconds, gif] = await timed(600, async (page) => {
  const saved = page.waitForEvent("download", { timeout: 0 });
  await page.evaluate("saveGif('walk', 300, { units: 'frames', silent: true })");
  return (await saved).path();
});
console.log(strokeSeconds, gifSeconds, statSync(gif).size);
await browser.close();
