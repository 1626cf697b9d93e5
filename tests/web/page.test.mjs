// The page as people meet it: by keyboard, with their own files, with bad links, and after an update.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  HOME,
  IS_THOROUGH,
  changeSite,
  click,
  copyLink,
  download,
  folder,
  linkTo,
  native,
  nativeTrace,
  open,
  pageTrace,
  pause,
  pick,
  report,
  takeOf,
  tool,
  until,
} from "./support.mjs";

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

test("it can be played by keyboard alone, and every control has a name", async () => {
  const page = await open("#");
  await page.getByRole("link", { name: /^snake/ }).waitFor();
  for (const key of [...Array(5).fill("Tab"), "Enter"]) await page.keyboard.press(key);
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
  await page.locator(".row", { hasText: "hill size" }).getByText("swell", { exact: true }).waitFor();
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
  await click(page, "settings");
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
    [linkTo('sketch = "a"\nscript = "a.js"\nfiles = { "a.js" = ["elipse()"] }'), "a.js:1: ReferenceError"],
    ["#code=gone", "not in this browser"],
    ["#new=snake", "no sketch called snake"],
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
  const [saved, zip] = [await download(page, "HTML file"), await download(page, "take")];
  assert.ok(zip.endsWith(".zip") && nativeTrace(zip) === trace);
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

test("a download goes on in the gallery", async () => {
  const page = await open(linkTo('format = 2\nsketch = "chance"\nseed = 2\nframes = 100'), { reducedMotion: "reduce" });
  await page.getByLabel("what to save").selectOption("GIF");
  const coming = page.waitForEvent("download");
  await click(page, "save");
  await page.locator(".notices progress").waitFor();
  await click(page, "gallery");
  assert.match((await coming).suggestedFilename(), /^chance-2.*gif$/);
});

test("a picture that is opened without its sound says so, and becomes no maze", async () => {
  native(
    "render",
    "snake",
    "-p",
    `sound=${resolve("sounds/bell.flac")}`,
    "--size",
    "60",
    "--frames",
    "5",
    "-o",
    "alone.png",
  );
  const page = await open("#sketch=snake&seed=1");
  await pick(page, "open", join(folder, "alone.png"));
  await page.getByText(/wanderbook-\w+\.flac is missing/).waitFor();
  assert.deepEqual((await report(page)).status.panel.transport.acts, []);
});

test("after a control is used the keys are the game's again, and K keeps its maze", async () => {
  const page = await open("#sketch=game&seed=1");
  await page.getByRole("slider", { name: "speed" }).click();
  await page.keyboard.press("ArrowUp");
  await page.getByLabel("speed, exactly").fill("3");
  await page.locator("canvas").click();
  await page.keyboard.press("ArrowLeft");
  const take = await takeOf(page);
  assert.match(take, /key = "up".*speed = 3.0.*key = "left"/s);
  assert.ok(take.match(/^set =/gm)?.length === 2 && !take.includes("press ="), take);
  const [maze] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("k")]);
  assert.match(readFileSync(await maze.path(), "utf8"), /^[.S]{8,}$/m);
  await page.keyboard.press("?");
  await page.getByRole("dialog").getByText("one frame on").waitFor();
});

test("what is typed replaces a number that moves, and a refusal stays by its field until it is mended", async () => {
  const page = await open(linkTo('format = 2\nsketch = "snake"\nframes = 1\nmotion.speed = "sine 5..50 1s"'));
  await until(page, "status.position > 20");
  const speed = page.getByLabel("speed, exactly");
  await speed.click();
  await page.keyboard.type("50", { delay: 200 });
  await page.keyboard.press("Enter");
  assert.match(await takeOf(page), /set = { speed = 50.0 }/);

  await speed.fill("fast");
  await page.keyboard.press("Enter");
  const trouble = page.locator(".row", { has: speed }).getByRole("alert");
  await trouble.getByText("fast").waitFor();
  assert.equal(await speed.inputValue(), "fast");
  assert.doesNotMatch(await trouble.innerText(), /--|\.toml/);
  await speed.fill("7");
  await page.keyboard.press("Enter");
  await trouble.getByText("fast").waitFor({ state: "detached" });
});

test("the link's field goes once it is stale, and whoever opens the link can have sound without taking over", async () => {
  const page = await open("#sketch=snake&seed=1");
  await until(page, "status.position > 240");
  const link = await copyLink(page);
  assert.equal(await page.getByLabel("the link", { exact: true }).inputValue(), link);
  await page.locator("canvas").click();
  await page.getByLabel("the link", { exact: true }).waitFor({ state: "hidden" });

  // Whatever a test asks of a page counts as a gesture, so the browser's rule is put back by hand.
  const friend = await open(link, {}, () => Object.defineProperty(navigator, "userActivation", {}));
  await click(friend, "turn the sound on");
  await friend.getByText("turn the sound on").waitFor({ state: "hidden" });
  const { status } = await report(friend);
  assert.ok(status.isViewed && status.panel.transport.acts.length === 0);
});

test("a player that failed to load can be tried again, and an update shows on the first visit", async () => {
  changeSite("player.wasm", () => undefined);
  const page = await open("#sketch=chance");
  await page.getByRole("alert").getByText("player.wasm could not be loaded").waitFor();
  changeSite();
  await click(page, "Try again");
  await until(page, "status.position > 5");

  await page.reload();
  await page.waitForFunction("navigator.serviceWorker.controller");
  const renewed = (/** @type {Buffer} */ text) => String(text).replace(/[0-9a-f]{64}/, "newer");
  changeSite("offline.js", renewed);
  changeSite("index.html", (text) => renewed(text).replace("<title>wanderbook", "<title>newer"));
  changeSite("worker.js", (text) => `console.log("the newer worker");${text}`);
  const heard = page.waitForEvent("console", (message) => message.text() === "the newer worker");
  await page.reload();
  await heard;
  await until(page, "true");
  assert.equal(await page.title(), "chance · newer");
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
  await click(page, "settings");
  await page.locator("summary", { hasText: "sound" }).click();
  await page.getByRole("button", { name: "record sound from the microphone" }).click();
  await page.locator("option:checked", { hasText: "your voice" }).waitFor({ state: "attached" });
});
