// The site in Chromium, after scripts/web has built it: node benches/web.mjs [MINUTES [SKETCH...]]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { HOME, SITE, close, native, report, until, visitor } from "../tests/web/site.mjs";

const [minutes, ...chosen] = process.argv.slice(2);
const packed = ["index.html", "worker.js", "player.wasm", "font.ttf"].map(
  (name) => gzipSync(readFileSync(join(SITE, name))).length,
);
console.log(`gzipped: ${(packed.reduce((sum, one) => sum + one) / 1e6).toFixed(2)} MB`);

const times = [];
for (let visit = 0; visit < 5; visit++) {
  const page = await visitor();
  await page.addInitScript(() =>
    new MutationObserver(() => performance.mark("moving")).observe(document, {
      subtree: true,
      attributeFilter: ["data-moving"],
    }),
  );
  await page.goto(HOME);
  await page.locator("[data-moving]").waitFor();
  times.push(Math.round(await page.evaluate(() => performance.getEntriesByName("moving")[0].startTime)));
  await page.context().close();
}
console.log(`to the gallery's first pictures, on a first visit: ${times.join(", ")} ms`);

for (const name of ["p5-start", "lesson-1", "lesson-3"]) {
  const page = await visitor({ viewport: { width: 1366, height: 768 } });
  await page.goto(`${HOME}#new=${name}`);
  await until(page, "status.position >= 600");
  await page.getByRole("button", { name: "pause" }).click();
  await page.getByRole("textbox", { name: "the code of" }).press("Control+End");
  const waits = [];
  for (let key = 0; key < 9; key++) {
    // The editor says that it runs once the worker has painted the new code's picture.
    const waiting = page.evaluate(async () => {
      const state = /** @type {HTMLElement} */ (document.querySelector(".state"));
      const { timeStamp } = await new Promise((pressed) => addEventListener("keydown", pressed, { once: true }));
      await new Promise((ran) =>
        new MutationObserver(() => state.dataset.state === "running" && ran(0)).observe(state, { childList: true }),
      );
      return Math.round(performance.now() - timeStamp);
    });
    await page.waitForTimeout(500);
    await page.keyboard.press(";");
    waits.push(await waiting);
  }
  console.log(
    `${name}: from a key to its picture, ten seconds in: ${waits.sort((one, other) => one - other).join(", ")} ms`,
  );
  await page.context().close();
}

/** @type {{ name: string }[]} */
const sketches = JSON.parse(native("list", "--json"));
for (const name of chosen.length > 0 ? chosen : sketches.map((sketch) => sketch.name)) {
  // The canvas is then 1080 pixels square.
  const page = await visitor({ viewport: { width: 1450, height: 1200 } });
  await page.goto(`${HOME}#sketch=${name}&seed=1`);
  await until(page, "status.position >= 60");
  const [first, start] = [await report(page), performance.now()];
  await until(page, "status.position >= 480");
  const last = await report(page);
  const frames = last.status.position - first.status.position;
  const pace = `${((last.busyMs - first.busyMs) / frames).toFixed(1)} ms a frame, ${((1000 * frames) / (performance.now() - start)).toFixed(0)} frames a second`;
  await page.waitForTimeout(60_000 * Number(minutes ?? 0));
  const { memory, status } = await report(page);
  console.log(`${name}: ${pace}; the player has ${(memory / 2 ** 20).toFixed(0)} MB after ${status.position} frames`);
  await page.context().close();
}
await close();
