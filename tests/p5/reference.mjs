// What real p5.js makes of some pages: node reference.mjs FOLDER SEED FRAMES NAME...
// For each FOLDER/NAME.html it writes NAME.png, and NAME.txt with the printed lines.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "../web/browser.mjs";
import { playInP5 } from "./real.mjs";

const [root, seed, frames, ...names] = process.argv.slice(2);
const browser = await launch();
try {
  for (const name of names) {
    const trial = { page: join(root, `${name}.html`), root, seed: Number(seed), frames: Number(frames) };
    const { picture, printed, failure } = await playInP5(browser, trial);
    if (!picture || !printed) throw new Error(`${name}: ${failure}`);
    writeFileSync(join(root, `${name}.png`), picture);
    writeFileSync(join(root, `${name}.txt`), printed.join("\n"));
  }
} finally {
  await browser.close();
}
