// What real p5.js makes of each sketch here, in Chromium: node reference.mjs OUT SEED FRAMES NAME...
// It writes OUT/NAME.png and OUT/NAME.txt, which has the printed lines. Files come from OUT, and nothing from the network.
import { readFileSync, writeFileSync } from "node:fs";
import { launch } from "../web/browser.mjs";

const [out, seed, frames, ...names] = process.argv.slice(2);
const library = readFileSync(new URL("../../node_modules/p5v1/lib/p5.min.js", import.meta.url), "utf8");
const browser = await launch();

const before = `
  let state = ${seed} + 1;
  Math.random = () => (state = (state * 1664525 + 1013904223) % 4294967296) / 4294967296;
  requestAnimationFrame = () => {};
  printed = [];`;
const after = `;
  p5.prototype.print = (...values) => printed.push(values.join(" "));
  p5.prototype.millis = () => (Math.max(frameCount - 1, 0) * 1000) / 60;
  p5.prototype.registerMethod("init", function () {
    this.randomSeed(${seed});
    this.noiseSeed(${seed});
  });
  p5.prototype.registerMethod("afterSetup", () => setTimeout(() => (window.isReady = true)));`;

for (const name of names) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => console.error(`${name}: ${error.message}`));
  await page.route("**/*", (route) => {
    const file = new URL(route.request().url()).pathname;
    const body = file === "/p5.js" ? library + after : readFileSync(out + file);
    return route.fulfill({ body, contentType: { html: "text/html", svg: "image/svg+xml" }[file.split(".")[1]] });
  });
  await page.addInitScript(before);
  await page.goto(`http://localhost/${name}.html`);
  await page.waitForFunction("window.isReady", null, { polling: 20, timeout: 120_000 });
  await page.evaluate(`while (window.draw && frameCount < ${frames}) redraw();`);
  const picture = String(await page.evaluate("canvas.toDataURL()"));
  writeFileSync(`${out}/${name}.png`, Buffer.from(picture.split(",")[1], "base64"));
  writeFileSync(`${out}/${name}.txt`, String(await page.evaluate("printed.join('\\n')")));
  await page.close();
}
await browser.close();
