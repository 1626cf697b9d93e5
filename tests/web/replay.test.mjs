// The browser plays every take as the native program does, though its sizes have 32 bits.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import {
  BLANK,
  HOME,
  IS_THOROUGH,
  copyLink,
  download,
  folder,
  native,
  nativeTrace,
  open,
  pageTrace,
  pause,
  pick,
  report,
  until,
  visitor,
} from "./support.mjs";
import { madeInWorker } from "./worker.mjs";

/** @type {{ name: string, presets: string[], params: { name: string, type: string, slider: number[] }[] }[]} */
const sketches = JSON.parse(native("list", "--json"));

const bench = await visitor();
await bench.goto(BLANK);

/** @param {string} source @param {string[]} [copies] */
const workerTrace = async (source, copies) =>
  String(await madeInWorker((code) => bench.evaluate(code), { source, copies }));

test("every preset, with clicks and a slider's move, has the native trace", async () => {
  const take = join(folder, "preset.toml");
  for (const { name, presets, params } of sketches) {
    const number = params.find((param) => param.slider);
    assert.ok(number);
    const value = Math.round(0.6 * number.slider[0] + 0.4 * number.slider[1]);
    const bodies = [
      "press = [0.3, 0.4]",
      "release = [0.3, 0.4]",
      `set = { ${number.name} = ${value} }`,
      "press = [0.6, 0.7]",
    ];
    for (const preset of [[], ...presets.map((preset) => ["--preset", preset])]) {
      native("render", name, ...preset, "--seed", "5", "--frames", "90", "-o", take, "--force");
      appendFileSync(take, bodies.map((body, at) => `\n[[event]]\nframe = ${10 + 15 * at}\n${body}\n`).join(""));
      assert.ok((await workerTrace(take)) === nativeTrace(take), `${name} ${preset}`);
    }
  }
});

test("what released versions wrote replays as it does natively", async () => {
  let played = 0;
  for (const fixtures of readdirSync("tests/fixtures").map((name) => resolve("tests/fixtures", name))) {
    const names = readdirSync(fixtures);
    if (!names.includes("traces.txt")) continue;
    const copies = names.filter((name) => name.startsWith("wanderbook-")).map((name) => join(fixtures, name));
    for (const line of readFileSync(join(fixtures, "traces.txt"), "utf8").trim().split("\n")) {
      const words = line.split(" | ")[0].split(" ");
      let source = names.includes(words[0]) ? join(fixtures, words[0]) : words[0];
      // One that is a sketch's name and flags becomes a take first.
      if (words.length > 1) {
        source = join(folder, "flags.toml");
        const flags = words.map((word) => word.replace(/[\w-]+\.(toml|txt)$/, `${fixtures}/$&`));
        native("render", ...flags, "-o", source, "--force");
      }
      assert.ok((await workerTrace(source, copies)) === nativeTrace(source), line);
      played += 1;
    }
  }
  assert.ok(played > 30);
});

test("a take is opened with the files beside it", async () => {
  const [page, fixtures] = [await open("#", { reducedMotion: "reduce" }), resolve("tests/fixtures/format-2-motion")];
  const copies = readdirSync(fixtures).filter((name) => name.startsWith("wanderbook-"));
  const [take, ...beside] = ["flight.toml", ...copies].map((name) => join(fixtures, name));
  await pick(page, "open a take", ...beside, take);
  await until(page, "true");
  assert.ok((await pageTrace(page)) === nativeTrace(take));
});

for (const { name, presets } of sketches) {
  test(`${name}: what is done in the page is the same in a link, in a take, and natively`, async () => {
    const page = await open("about:blank", { viewport: { width: 800, height: 900 } });
    for (const preset of IS_THOROUGH ? ["", ...presets] : [""]) {
      await page.goto("about:blank");
      await page.goto(`${HOME}#sketch=${name}&seed=5${preset && `&preset=${preset}`}`);
      await until(page, "status.position > 8");
      await page.mouse.click(150, 380);
      const slider = await page.locator(".panel input[type=range]:visible").first().boundingBox();
      assert.ok(slider);
      await page.mouse.move(slider.x + 12, slider.y + slider.height / 2);
      await page.mouse.down();
      await page.mouse.move(slider.x + 0.4 * slider.width, slider.y, { steps: 2 });
      await page.mouse.up();
      await until(page, 'acts.some((act) => act[1] === "change") && status.position > acts.at(-1)[0] + 20');
      await pause(page);
      // Going back and clicking there starts another take.
      const { length, takeFile } = (await report(page)).status;
      await page.getByLabel("timeline").fill(String(length - 6));
      await until(page, `status.position === ${length - 6} && !status.isSeeking`);
      await page.mouse.click(260, 470);
      await page.keyboard.type("...");
      await until(page, `status.length === ${length - 2} && status.takeFile !== ${JSON.stringify(takeFile)}`);

      const [link, take] = [await copyLink(page), await download(page, "take")];
      const text = readFileSync(take, "utf8");
      assert.ok(text.match(/^press =/gm)?.length === 2 && text.includes("set = {"), text);
      assert.ok((await workerTrace(link)) === nativeTrace(take), `${name} ${preset}`);
    }
  });
}
