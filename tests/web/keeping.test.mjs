// Nothing that the user did is lost: not in a pause, to a reload, to another tab, or to tidying.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import {
  BLANK,
  HOME,
  click,
  copyLink,
  download,
  folder,
  linkTo,
  native,
  open,
  pageTrace,
  pause,
  pick,
  report,
  takeOf,
  tool,
  stored,
  until,
  waitFor,
} from "./support.mjs";

/** @import { Page } from "./support.mjs" */

/** With less motion wanted, a sketch opens paused and the gallery is still. */
const STILL = /** @type {const} */ ({ reducedMotion: "reduce" });

const storedTakes = async (/** @type {Page} */ page) =>
  Object.keys(await stored(page)).filter((path) => /^takes.*toml$/.test(path));

/** @param {Page} page @param {string} address */
async function otherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(HOME + address);
  return tab;
}

/** In the file that this tab is writing. @param {Page} page */
async function lastStoredPress(page) {
  const { takeFile } = (await report(page)).status;
  return (await stored(page))[takeFile]?.match(/^press = .*/gm)?.at(-1);
}

/** Clicks, and waits until that is stored. @param {Page} page @param {number} x */
async function touch(page, x) {
  await until(page, "true");
  const before = await lastStoredPress(page);
  await page.mouse.click(x, 300);
  await waitFor("the click to be stored", async () => ![undefined, before].includes(await lastStoredPress(page)));
}

/** @param {Page} page */
async function reload(page) {
  await page.reload();
  await until(page, "!status.isSeeking");
}

/** @param {Page} page @param {string} heading */
const group = (page, heading) => page.locator("details", { has: page.locator("summary", { hasText: heading }) });

test("a reload, going back and going offline lose nothing, and store no second take", async () => {
  const page = await open("#");
  await page.getByRole("link", { name: /^snake/ }).click();
  await until(page, "status.position > 30");
  await page.mouse.click(200, 200);
  await until(page, "status.position > 200");
  const { seed, position } = (await report(page)).status;
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await reload(page);
  const back = (await report(page)).status;
  assert.ok(
    back.seed === seed && back.panel.transport.acts.length === 1 && back.position >= position - 60,
    `${back.position} of ${position}`,
  );
  await page.goBack();
  await page.getByRole("link", { name: new RegExp(`^snake-${seed}`) }).waitFor();
  await page.evaluate("delete window.report");
  await page.goForward();
  await until(page, `status.seed === ${seed} && acts.length === 1`);
  assert.equal((await storedTakes(page)).length, 1);
});

test("forbidden storage is said, and the sketch plays on", async () => {
  const forbid = () =>
    (indexedDB.open = () => {
      throw new DOMException("no", "SecurityError");
    });
  const page = await open("#sketch=flight", {}, forbid);
  await page.getByRole("alert").getByText("storage is full or forbidden").waitFor();
  await until(page, "status.position > 60");
});

test("what is done in a pause shows at once, and is in the link, the take, the picture and the reload", async () => {
  const page = await open("#sketch=snake&seed=3");
  await until(page, "status.position > 70");
  await pause(page);
  const [before, { position }] = [await page.locator("canvas").screenshot(), (await report(page)).status];
  await page.locator("summary", { hasText: "look" }).evaluate((title) => title.parentElement?.setAttribute("open", ""));
  await page.getByRole("combobox", { name: "palette", exact: true }).selectOption("ember");
  await until(page, "acts.length === 1");
  await touch(page, 300);
  assert.ok(!before.equals(await page.locator("canvas").screenshot()));
  for (const source of [await copyLink(page), await download(page, "take"), await download(page, "PNG")]) {
    native("render", source, "-o", "again.toml", "--force");
    assert.match(readFileSync(join(folder, "again.toml"), "utf8"), /set = { palette = "ember" }.*press =/s);
  }
  await reload(page);
  const back = (await report(page)).status;
  assert.deepEqual([back.isPaused, back.position, back.panel.transport.acts.length], [true, position + 1, 2]);
});

test("a photograph that is chosen in a pause outlasts a reload and a click, under its own name", async () => {
  const page = await open("#sketch=fill&seed=1", STILL);
  await until(page, "true");
  await pick(page, "a file for image", resolve("tests/fixtures/media/spot.jpg"));
  await until(page, "acts.length > 0");
  await reload(page);
  await touch(page, 300);
  await page.locator("option:checked", { hasText: "spot.jpg" }).waitFor({ state: "attached" });
  assert.match(tool("unzip", "-p", await download(page, "take"), "take.toml"), /image = "wanderbook-\w+\.jpg"/);
});

test("looking at a link or a take stores nothing, and two tabs on one take each keep their own", async () => {
  const page = await open(linkTo('format = 2\nsketch = "snake"\nseed = 1\nframes = 30'), STILL);
  await until(page, "true");
  await reload(page);
  assert.deepEqual(await storedTakes(page), []);
  await touch(page, 200);
  const { takeFile } = (await report(page)).status;
  const tabs = [await otherTab(page, `#kept=${takeFile}`), await otherTab(page, `#kept=${takeFile}`)];
  await Promise.all(tabs.map(reload));
  assert.deepEqual(await storedTakes(page), [takeFile]);

  // A tab that is duplicated has the first one's history, and so takes its file for its own.
  const twin = await otherTab(page, "blank.html");
  await twin.evaluate((state) => history.pushState(state, "", "./#file"), await page.evaluate("history.state"));
  await reload(twin);
  const all = [page, twin, ...tabs];
  await Promise.all(all.map((tab, at) => touch(tab, 300 + 60 * at)));
  await page.waitForTimeout(1500);
  const lastPresses = [];
  for (const tab of all) {
    await reload(tab);
    lastPresses.push((await takeOf(tab)).match(/^press = .*/gm)?.at(-1));
  }
  assert.equal(new Set(lastPresses).size, 4, String(lastPresses));
});

test("tidying spares what is open, linked or touched, and the gallery reaches every take", async () => {
  const page = await open("#sketch=chance&seed=1", STILL);
  const [linked, busy] = [await otherTab(page, "#sketch=chance&seed=2"), await otherTab(page, "#sketch=snake")];
  await Promise.all([page, linked, busy].map((tab) => until(tab, "true")));
  await copyLink(linked);
  await until(linked, '!status.takeFile.includes("idle")');
  await linked.close();
  for (let runs = 0; runs < 50; runs++) {
    if (runs % 2 === 0) await touch(busy, 200);
    const { takeFile } = (await report(busy)).status;
    await busy.keyboard.press("n");
    await until(busy, `status.takeFile !== "${takeFile}"`);
  }
  await click(busy, "gallery");
  await busy.getByText("your takes (26)").waitFor();
  await busy.getByText("only watched (21)").waitFor();
  const oldest = group(busy, "your takes").getByRole("link", { name: /^chance-2/ });
  await oldest.scrollIntoViewIfNeeded();
  await oldest.locator("img").waitFor();
  await reload(page);
  assert.equal((await report(page)).status.seed, 1);

  // Coming back finds the same place.
  const top = await busy.evaluate("scrollY");
  await oldest.click();
  await until(busy, "status.seed === 2");
  await busy.goBack();
  await busy.waitForFunction(`scrollY === ${top} && scrollY > 0`);
});

test("a take can be renamed, starred and forgotten, and each undone, and a sound stays while any take needs it", async () => {
  const page = await open("#sketch=snake&seed=1", STILL);
  const other = await otherTab(page, "#sketch=snake&seed=2");
  for (const tab of [page, other]) {
    await pick(tab, "a file for the song", resolve("tests/fixtures/media/wood.flac"));
    await until(tab, '!status.takeFile.includes("idle")');
  }
  const { takeFile } = (await report(page)).status;
  const others = (await storedTakes(page)).filter((path) => path !== takeFile);
  await click(page, "gallery");
  await click(page, "rename snake-1");
  await page.keyboard.type("<b>first</b>\n");
  await click(page, "star <b>first</b>");
  await page.getByText("starred (1)").waitFor();
  await page.reload();
  await click(page, "forget <b>first</b>");
  await page.getByText("forgotten (1)").waitFor();
  await click(page, "undo");
  await group(page, "starred").locator("img").waitFor();
  await click(page, "forget <b>first</b>");
  await page.getByText("forgotten (1)").press("Enter");
  await click(page, "delete <b>first</b>");
  await page.getByText("is deleted.").waitFor();
  await reload(other);
  await other.getByText("wood.flac").waitFor();
  assert.deepEqual(await storedTakes(page), others);
});

for (const format of [2, 3]) {
  test(`what the site of format ${format} kept in a browser opens whole`, async () => {
    /** @type {{ files: Record<string, string>, traces: Record<string, string> }} */
    const { files, traces } = JSON.parse(readFileSync(`tests/fixtures/format-${format}-browser/database.json`, "utf8"));
    const page = await open(BLANK, STILL);
    await stored(page, files);
    await page.goto(HOME);
    await page.locator(".shelf summary").first().waitFor();
    const cards = await page.locator(".shelf a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
    assert.deepEqual(
      cards.sort(),
      Object.keys(traces)
        .map((kept) => `#${new URLSearchParams({ kept })}`)
        .sort(),
    );
    await group(page, "your takes").scrollIntoViewIfNeeded();
    await group(page, "your takes").locator("img").first().waitFor();
    for (const [path, digest] of Object.entries(traces)) {
      await page.goto("about:blank");
      await page.goto(`${HOME}#kept=${path}`);
      await until(page, "true");
      assert.equal(
        createHash("sha256")
          .update(await pageTrace(page))
          .digest("hex"),
        digest,
        path,
      );
    }
  });
}
