// The browser plays every take as the native program does, though its sizes have 32 bits.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import {
  HOME,
  close,
  copyLink,
  download,
  errors,
  folder,
  native,
  nativeTrace,
  pageTrace,
  pause,
  pick,
  report,
  until,
  visitor,
} from "./support.mjs";

after(close);

/** @type {{ name: string, presets: string[] }[]} */
const sketches = JSON.parse(native("list", "--json"));

for (const { name, presets } of sketches) {
  test(`${name}: what is done in the page is the same in a link, in a take, and natively`, async () => {
    const [page, friend] = [
      await visitor({ viewport: { width: 800, height: 900 } }),
      await visitor({ viewport: { width: 800, height: 500 }, reducedMotion: "reduce" }),
    ];
    for (const preset of ["", ...presets]) {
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
      await until(page, "status.acts.some((act) => act[1]) && status.position > status.acts.at(-1)[0] + 20");
      await pause(page);
      // Going back and clicking there starts another take.
      const { length, file } = (await report(page)).status;
      await page.getByLabel("timeline").fill(String(length - 6));
      await until(page, `status.position === ${length - 6} && !status.isSeeking`);
      await page.mouse.click(260, 470);
      await page.keyboard.type("...");
      await until(page, `status.length === ${length - 3} && status.file !== ${JSON.stringify(file)}`);

      const [link, take] = [await copyLink(page), await download(page, "take")];
      const text = readFileSync(take, "utf8");
      assert.ok(text.match(/^press =/gm)?.length === 2 && text.includes("set = {"), text);
      await friend.goto("about:blank");
      await friend.goto(link);
      await until(friend, `status.length === ${length - 3}`);
      assert.ok((await pageTrace(friend)) === nativeTrace(take), `${name} ${preset}`);
    }
    await Promise.all([page, friend].map((one) => one.context().close()));
    assert.deepEqual(errors, []);
  });
}

test("what released versions wrote replays as it does natively", async () => {
  const page = await visitor({ reducedMotion: "reduce" });
  let played = 0;
  for (const fixtures of ["format-1", "format-2", "format-2-motion"].map((name) => resolve("tests/fixtures", name))) {
    const names = readdirSync(fixtures);
    const copies = names.filter((name) => name.startsWith("wanderbook-")).map((name) => resolve(fixtures, name));
    const listed = readFileSync(resolve(fixtures, "traces.txt"), "utf8").split("\n").filter(Boolean);
    for (const source of listed.map((line) => line.split(" | ")[0].split(" "))) {
      // One that is a sketch's name and flags becomes a take first.
      const path = source.length === 1 ? resolve(fixtures, source[0]) : resolve(folder, "flags.toml");
      if (source.length > 1)
        native(
          "render",
          ...source.map((word) => word.replace(/[\w-]+\.(toml|txt)$/, `${fixtures}/$&`)),
          "-o",
          path,
          "--force",
        );
      await page.goto("about:blank");
      await page.goto(HOME);
      await pick(page, "open a take", path, ...copies);
      await until(page, "true");
      assert.ok((await pageTrace(page)) === nativeTrace(path), source.join(" "));
      played += 1;
    }
  }
  assert.ok(played > 30);
});
