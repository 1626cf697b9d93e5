// p5.js sketches on the browser's own engine. QuickJS, on the desktop, is the judge.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { isAsOnTheDesktop, storedScripts } from "./stored-scripts.mjs";
import {
  BLANK,
  HOME,
  click,
  copyLink,
  download,
  folder,
  linkToCode,
  native,
  nativeTrace,
  open,
  pageTrace,
  pause,
  pick,
  report,
  tool,
  until,
  waitFor,
} from "./support.mjs";

test("stored scripts, and all that is rewritten for the browser, have the desktop's trace", async () => {
  const page = await open(BLANK);
  const scripts = storedScripts();
  assert.ok(scripts.length > 55);
  for (const script of scripts) await isAsOnTheDesktop((code) => page.evaluate(code), script);
});

for (const name of ["p5-snake", "p5-chance", "p5-start"]) {
  test(`${name}: what is done in the page is the same in a link and on the desktop, also after going back`, async () => {
    const page = await open(`#sketch=${name}&seed=5`);
    await until(page, "status.position > 8");
    await page.mouse.click(300, 380);
    await page.locator(".panel input[type=range]").first().fill("30");
    await until(page, 'acts.some((act) => act[1] === "change") && status.position > acts.at(-1)[0] + 30');
    await pause(page);
    const { length, takeFile } = (await report(page)).status;
    await page.getByLabel("timeline").fill(String(length - 6));
    await until(page, `status.position === ${length - 6} && !status.isSeeking`);
    await page.mouse.click(260, 470);
    await until(page, `status.takeFile !== ${JSON.stringify(takeFile)} && status.position === status.length`);

    const [link, picture] = [await copyLink(page), await download(page, "PNG")];
    assert.ok((await pageTrace(page)) === nativeTrace(link));
    native("render", link, "--size", "1080x1080", "-o", "native.png", "--force");
    const difference = tool(
      "convert",
      picture,
      "native.png",
      "-compose",
      "difference",
      "-composite",
      "-format",
      "%[fx:mean]",
      "info:",
    );
    assert.ok(Number(difference) < 0.0005, difference);
  });
}

test("a script sounds, and has every download, with an HTML file that plays from the disk", async () => {
  const page = await open("#sketch=lesson-4&seed=5", {}, () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...given) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.005)) document.body.dataset.heard = "";
      start.apply(this, given);
    };
  });
  await until(page, "status.position > 5");
  await page.mouse.click(300, 300);
  await page.locator("body[data-heard]").waitFor();
  await until(page, "status.position > 40");
  await pause(page);
  const [wanted, { length }] = [await pageTrace(page), (await report(page)).status];
  for (const kind of ["JPEG", "PDF", "SVG", "take"])
    assert.ok(nativeTrace(await download(page, kind)) === wanted, kind);
  assert.match(readFileSync(await download(page, "SVG for a plotter"), "utf8"), /<polyline/);
  const probe = (/** @type {string} */ file, /** @type {string} */ entries) =>
    tool("ffprobe", "-v", "error", "-count_packets", "-show_entries", entries, "-of", "csv=p=0", file).trim();
  assert.equal(Math.round(60 * Number(probe(await download(page, "WAV"), "stream=duration"))), length);
  await page.getByText("saving").click();
  await page.getByLabel("what to save").selectOption("GIF");
  await page.getByLabel("short side").fill("200");
  await page.keyboard.press("Enter");
  assert.equal(probe(await download(page, "GIF"), "stream=width"), "200");
  assert.match(
    probe(await download(page, "video"), "stream=codec_type,nb_read_packets"),
    new RegExp(`video,${length}\\naudio`),
  );

  native("render", await download(page, "take"), "-o", "desktop.html");
  for (const file of [await download(page, "HTML file"), join(folder, "desktop.html")]) {
    const other = await open(pathToFileURL(file).href, { offline: true, reducedMotion: "reduce" });
    await until(other, "true");
    assert.ok((await pageTrace(other)) === wanted && nativeTrace(file) === wanted, file);
    await click(other, "code");
    await other.getByText("Lesson 4").waitFor();
  }
});

test("a script, a folder and the p5 editor's zip open in the editor", async () => {
  const page = await open("#");
  const language = resolve("tests/p5/language");
  tool("sh", "-c", `cd "$0" && zip -qr "$1" language`, resolve("tests/p5"), join(folder, "theirs.zip"));
  writeFileSync(join(folder, "alone.js"), Buffer.from("\ufefffunction draw() {\r\n  print('álone');\r\n}", "utf16le"));
  const console = page.getByRole("group", { name: "console" });
  await pick(page, "open a take", join(folder, "alone.js"));
  await console.getByText("álone").waitFor();

  const session = await page.context().newCDPSession(page);
  for (const [path, name] of [
    [join(folder, "theirs.zip"), "theirs"],
    [language, "language"],
  ]) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
      await session.send("Input.dispatchDragEvent", { type, x: 900, y: 300, data });
    await until(page, `status.sketch.name === "${name}"`);
    await console.getByText("nameless").waitFor();
    const tabs = await page.getByRole("group", { name: "files" }).getByRole("button").allTextContents();
    assert.deepEqual(tabs.sort(), readdirSync(language).sort());
  }
});

test("a script takes the keys once it listens to them", async () => {
  const page = await open(linkToCode("function draw() {} function keyPressed() { print(key); }"));
  await until(page, "status.position > 3");
  for (const key of ["ArrowLeft", "r", " "]) await page.keyboard.press(key);
  await until(page, `JSON.stringify(status.panel).includes("ArrowLeft\\\\nr\\\\n ")`);
  await pause(page);
  assert.deepEqual(
    (await pageTrace(page))
      .match(/(?<="printed":\[").*(?="\])/g)
      ?.join('","')
      .split('","'),
    ["ArrowLeft", "r", " "],
  );
});

test("an old take that needs QuickJS's ways says so, and one that does not says nothing", async () => {
  const old = (/** @type {string} */ code) => linkToCode(`function draw() { ${code} }`, 2);
  const page = await open(old("[3, 1, 2].sort(); setTimeout(() => {}, 1);"));
  await until(page, "status.position > 10");
  assert.equal(await page.getByText("older wanderbook").count(), 0);
  for (const code of ["[3, 1, 2].sort(() => random() - 0.5);", "print(random() ** 0.3);"]) {
    await page.goto(BLANK);
    await page.goto(HOME + old(code));
    await page.getByText("older wanderbook").waitFor();
  }
  await click(page, "code");
  await click(page, "run");
  await click(page, "settings");
  await waitFor("today's rules", async () =>
    readFileSync(await download(page, "take"), "utf8").startsWith("format = 3"),
  );
});

test("pictures that a script lets go of are freed", async () => {
  // Kept, these would pass the limit of 268 million pixels by frame 70.
  const page = await open(linkToCode("function draw() { createImage(2000, 2000); }"));
  await until(page, "status.position > 150 || status.panel.alarms.length > 0");
  assert.deepEqual((await report(page)).status.panel.alarms, []);
});

test("the gallery's scripts move, and are fetched only after the rest", async () => {
  const page = await open("about:blank", { serviceWorkers: "block" });
  /** @type {Promise<number>[]} */
  const wereMoving = [];
  page.on("request", (request) => {
    if (/scripts\.|editor\.|encoder\./.test(request.url())) wereMoving.push(page.locator("[data-moving]").count());
  });
  await page.goto(HOME);
  for (const name of ["p5-snake", "p5-chance", "lesson-3"]) {
    const card = page.locator(`canvas#${name}`);
    await card.scrollIntoViewIfNeeded();
    const seen = new Set();
    await waitFor(name, async () => seen.add((await card.screenshot()).toString("base64")).size > 2);
  }
  assert.deepEqual(await Promise.all(wereMoving), [1, 1]);
});
