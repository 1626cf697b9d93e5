// The page as people meet it: on a phone, by keyboard, offline, with their own files, and with bad links.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import {
  HOME,
  IS_THOROUGH,
  click,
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
  requests,
  tool,
  until,
  visitor,
} from "./support.mjs";

/** @type {import("./support.mjs").Page[]} */
const opened = [];

/** @param {string} address @param {import("playwright-core").BrowserContextOptions} [options] @param {() => void} [before] */
async function open(address, options, before) {
  const page = await visitor(options);
  opened.push(page);
  if (before) await page.addInitScript(before);
  await page.goto(address.startsWith("#") ? HOME + address : address);
  return page;
}

const linkTo = (/** @type {string} */ take) => `#take=${deflateRawSync(take).toString("base64url")}`;
const takeOf = async (/** @type {import("./support.mjs").Page} */ page) =>
  readFileSync(await download(page, "take"), "utf8");

after(close);
afterEach(async () => {
  await Promise.all(opened.splice(0).map((page) => page.context().close()));
  assert.deepEqual(errors.splice(0), []);
  assert.deepEqual(
    requests.filter((address) => ![HOME, "blob:", "data:", "file:"].some((start) => address.startsWith(start))),
    [],
  );
});

test("the gallery moves, unless less motion is wanted", async () => {
  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
    const page = await open("#", { reducedMotion });
    await page.locator("[data-moving]").waitFor();
    const look = async () => (await page.waitForTimeout(400), page.locator("canvas").first().screenshot());
    // An empty card packs into next to nothing.
    for (let tries = 0; (await look()).length < 5000; tries++) assert.ok(tries < 100, "the card stays empty");
    assert.equal((await look()).equals(await look()), reducedMotion === "reduce");
  }
});

test("a reload, going back and going offline lose nothing", async () => {
  const page = await open("#");
  await page.getByRole("link", { name: /^snake/ }).click();
  await until(page, "status.position > 30");
  await page.mouse.click(200, 200);
  await until(page, "status.position > 200");
  const { seed, position } = (await report(page)).status;
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await page.reload();
  await until(page, "true");
  const back = (await report(page)).status;
  assert.ok(
    back.seed === seed && back.panel.transport.acts.length === 1 && back.position >= position - 60,
    `${back.position} of ${position}`,
  );
  await page.goBack();
  await page
    .getByRole("link", { name: new RegExp(`^snake-${seed}`) })
    .first()
    .waitFor();
  await page.evaluate("delete window.report");
  await page.goForward();
  await until(page, `status.seed === ${seed} && acts.length === 1`);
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

test("on a phone a tap is an apple, a drag is only the pitch, and a swipe steers", async () => {
  const page = await open("#sketch=snake", { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  const session = await page.context().newCDPSession(page);
  const swipe = async () => {
    const touch = (/** @type {"touchStart" | "touchMove" | "touchEnd"} */ type, /** @type {number[]} */ ...ys) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: ys.map((y) => ({ x: 200, y })) });
    await Promise.all([touch("touchStart", 100), touch("touchMove", 160), touch("touchMove", 260), touch("touchEnd")]);
    await page.waitForTimeout(400);
  };
  await until(page, "true");
  const [canvas, panel] = [await page.locator("canvas").boundingBox(), await page.locator(".panel").boundingBox()];
  assert.ok(canvas && panel && panel.y >= canvas.y + canvas.height && panel.width <= 390);
  await page.touchscreen.tap(120, 120);
  await swipe();
  const take = await takeOf(page);
  assert.ok(take.match(/^press =/gm)?.length === 1 && take.includes("pointer ="), take);
  await page.goto(`${HOME}#sketch=game`);
  await until(page, 'status.sketch.name === "game"');
  await swipe();
  assert.match(await takeOf(page), /key = "down"/);
});

test("it can be played by keyboard alone, and every control has a name", async () => {
  const page = await open("#");
  await page.getByRole("link", { name: /^snake/ }).waitFor();
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await until(page, 'status.sketch.name === "snake"');
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  for (let tabs = 0; tabs < 30 && (await page.evaluate("document.activeElement.ariaLabel")) !== "speed"; tabs++)
    await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await until(page, 'acts.at(-1)[1] === "change" && status.position > acts.at(-1)[0]');
  assert.match(await takeOf(page), /press = \[0.46875, 0.4375\].*set = { speed = 60.0 }/s);
  assert.doesNotMatch(
    await page.locator("main").ariaSnapshot(),
    /- (slider|textbox|combobox|checkbox|spinbutton|button)(:|$| \[)/m,
  );
});

test("the panel is the session's: both names, motions, expected figures, and rows that come and go", async () => {
  const page = await open("#sketch=flight&seed=1");
  await page.locator(".row", { hasText: "hill size" }).getByText("swell").waitFor();
  await page.getByLabel("step, exactly").fill("4");
  await page.keyboard.press("Enter");
  await page.getByLabel("how step moves").selectOption("a smooth wave");
  await page.getByLabel("step moves to").fill("9");
  await page.keyboard.press("Enter");
  await until(page, "status.position > acts.at(-1)[0] + 20");
  assert.match(await takeOf(page), /move = { step = "sine 4..9 4s" }/);
  assert.ok(await page.getByLabel("how step moves").getByText("the song's bass").isDisabled());

  await page.getByRole("combobox", { name: "walk", exact: true }).selectOption("levy");
  await page.getByText("tail exponent").waitFor();
  assert.equal(await page.getByText("hill size").count(), 0);
  await page.getByLabel("preset", { exact: true }).selectOption("defaults");
  await page.getByText("hill size").waitFor();

  await page.goto(`${HOME}#sketch=chance&seed=1`);
  await page
    .locator(".chart text[fill='var(--text)']", { hasText: /^0\.2[45]\d$/ })
    .first()
    .waitFor();
});

test("a minute of play fits in a link", { skip: !IS_THOROUGH }, async () => {
  const page = await open("#sketch=snake", { viewport: { width: 800, height: 500 } });
  await until(page, "true");
  for (let move = 0; move % 20 > 0 || (await report(page)).status.position < 3600; move++) {
    const time = performance.now() / 1000;
    await page.mouse.move(
      240 + 120 * Math.sin(1.3 * time) + 70 * Math.sin(3.1 * time),
      220 + 110 * Math.cos(0.9 * time) + 60 * Math.sin(4.3 * time),
    );
    if (move % 90 === 0) await page.mouse.down().then(() => page.mouse.up());
  }
  await pause(page);
  const [link, take] = [await copyLink(page), await takeOf(page)];
  assert.ok(link.length < 8000 && take.split("pointer").length > 400, `${link.length} characters`);
});

test("a bad link has a clear message and a way on, and text stays text", async () => {
  const [good, markup] = [linkTo(`sketch = "snake"\n# ${Math.random()}`), "</script><img src=x onerror=alert(1)>"];
  const page = await open("#");
  for (const [address, because] of [
    [good.slice(0, -5), "cut short"],
    ["#take=_____", "damaged"],
    [linkTo(" ".repeat(17 << 20)), "too large"],
    [linkTo('format = 99\nsketch = "snake"'), "newer"],
    [linkTo(`sketch = "${markup}"`), "<img src=x"],
    [new URL(native("link", "p5-start")).hash, "needs the desktop program"],
    ["#sketch=p5-snake", "needs the desktop program"],
  ]) {
    await page.goto(HOME + address);
    await page.getByRole("alert").getByText(because).waitFor();
    await page.getByRole("link", { name: "Go to the gallery" }).click();
    await page.getByRole("link", { name: /^snake/ }).waitFor();
  }
  await page.goto(HOME + linkTo(`sketch = "fill"\nparams.text = "${markup}"`));
  await until(page, "true");
  const file = await open(pathToFileURL(await download(page, "HTML file")).href);
  await until(file, "true");
  assert.ok(
    (await file.getByRole("textbox", { name: "text", exact: true }).inputValue()) === markup &&
      (await file.locator("img").count()) === 0,
  );
});

test("one's own files are used, and go into an HTML file that plays from disk", async () => {
  const page = await open("#sketch=fill&seed=1");
  await until(page, "true");
  await pick(page, "a file for image", resolve("tests/fixtures/media/spot.jpg"));
  await pick(page, "a file for the song", resolve("tests/fixtures/media/wood.flac"));
  await page.getByText("wood.flac").waitFor();
  await until(page, "status.position > 30");
  await pause(page);
  await click(page, "copy link");
  await page.getByText("Save the HTML file instead").waitFor();
  const trace = await pageTrace(page);
  const saved = await download(page, "HTML file");
  const file = await open(pathToFileURL(saved).href, { offline: true, reducedMotion: "reduce" });
  await file.getByRole("button", { name: "remove the song" }).waitFor();
  assert.equal(await pageTrace(file), trace);
  assert.equal(nativeTrace(saved), trace);

  native(
    "render",
    "snake",
    "-p",
    `sound=${resolve("sounds/bell.flac")}`,
    "--frames",
    "50",
    "-o",
    "piece.html",
    "-o",
    "piece.toml",
  );
  await file.goto(pathToFileURL(join(folder, "piece.html")).href);
  await until(file, 'status.sketch.name === "snake"');
  assert.equal(await pageTrace(file), nativeTrace("piece.toml"));

  writeFileSync(join(folder, "broken.png"), "hello");
  await pick(page, "a file for image", join(folder, "broken.png"));
  await page.getByText("broken.png: this is not").waitFor();
});

test("every download is the native program's, and can be cancelled", async () => {
  const page = await open(linkTo('format = 2\nsketch = "snake"\nseed = 2\nframes = 90\nparams.look = "garden"'));
  await until(page, "status.position > 80");
  await pause(page);
  const [take, { position }] = [await download(page, "take"), (await report(page)).status];
  await page.getByLabel("what to save").selectOption("PNG");
  await page.getByText("saving", { exact: true }).click();
  await page.getByLabel("short side").fill("200");
  await page.keyboard.press("Enter");
  await page.getByLabel("paper").selectOption("a4");
  const print = await download(page, "PNG");
  native("render", take, "--frames", String(position), "--paper", "a4", "-o", "print.png", "-o", "print.svg", "--plot");
  native("render", take, "-o", "sound.wav");
  assert.equal(tool("identify", "-format", "%wx%h", print), "2480x3508");
  assert.ok(
    Number(
      tool("convert", print, "print.png", "-compose", "difference", "-composite", "-format", "%[fx:mean]", "info:"),
    ) < 0.001,
  );
  assert.equal(
    readFileSync(await download(page, "SVG for a plotter"), "utf8"),
    readFileSync(join(folder, "print.svg"), "utf8"),
  );
  assert.ok(readFileSync(await download(page, "WAV")).equals(readFileSync(join(folder, "sound.wav"))));
  const probe = (/** @type {string} */ path) =>
    tool("ffprobe", "-v", "error", "-show_entries", "stream=codec_type,width:format=duration", "-of", "csv=p=0", path)
      .trim()
      .split("\n");
  const seconds = (await report(page)).status.length / 60;
  for (const [format, streams] of /** @type {const} */ ([
    ["GIF", ["video,200"]],
    ["video", ["video,200", "audio"]],
  ])) {
    const lines = probe(await download(page, format));
    assert.ok(Math.abs(Number(lines.pop()) - seconds) < 0.1);
    assert.deepEqual(lines, streams);
  }
  await page.getByLabel("short side").fill("4000");
  await page.keyboard.press("Enter");
  await page.getByLabel("what to save").selectOption("GIF");
  await click(page, "save");
  await click(page, "cancel");
  assert.equal(await page.locator("progress").count(), 0);
});

test("sound starts with a gesture, each frame's at the sample where the last ended, and the microphone gives a sample", async () => {
  const listen = () => {
    const { start } = AudioBufferSourceNode.prototype;
    /** @type {[number, number][]} */
    const heard = [];
    Object.assign(window, { heard });
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      heard.push([Math.round(when * 48_000), Math.max(...(this.buffer?.getChannelData(0) ?? []))]);
      start.call(this, when);
    };
  };
  const page = await open(
    "#sketch=snake",
    { viewport: { width: 700, height: 400 }, permissions: ["microphone"] },
    listen,
  );
  await until(page, "true");
  await page.mouse.click(150, 150);
  await page.waitForFunction("heard.length > 240");
  /** @type {[number, number][]} */
  const heard = await page.evaluate("heard");
  const gaps = heard.slice(1).map(([start], at) => start - heard[at][0] - 800);
  // A busy machine may fall behind and start again, but nothing ever overlaps.
  assert.ok(
    gaps.every((gap) => gap >= 0) &&
      gaps.filter((gap) => gap === 0).length > 200 &&
      heard.some(([, peak]) => peak > 0.05),
  );
  await page.locator("summary", { hasText: "sound" }).click();
  await page.getByRole("button", { name: "record sound from the microphone" }).click();
  await page.locator("option:checked", { hasText: "your voice" }).waitFor({ state: "attached" });
});
