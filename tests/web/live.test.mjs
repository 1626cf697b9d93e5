// Knobs and notes in the page, from a stand-in for Web MIDI. The desktop's replay is the judge.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { download, linkTo, linkToCode, nativeTrace, open, pageTrace, pause, until } from "./support.mjs";

/** It gives the page `desk`, with which a test plugs in a device and plays it. */
function standIn() {
  const access = { inputs: new Map(), onstatechange: () => {} };
  const desk = {
    asked: 0,
    plug(/** @type {boolean} */ isIn) {
      if (isIn) access.inputs.set("1", { name: "<b>Knobs", state: "connected" });
      else access.inputs.delete("1");
      access.onstatechange();
    },
    send: (/** @type {number[]} */ ...bytes) => access.inputs.get("1").onmidimessage({ data: Uint8Array.from(bytes) }),
  };
  desk.plug(true);
  Object.assign(globalThis, { desk });
  Object.assign(navigator, { requestMIDIAccess: async () => (desk.asked++, access) });
}

/** @typedef {import("playwright-core").Page} Page */
/** @param {Page} page @param {number[]} bytes */
const send = (page, ...bytes) => page.evaluate(`desk.send(${bytes})`);
/** @param {Page} page @param {string} words */
const says = (page, words) => until(page, `JSON.stringify(status.panel).includes(${JSON.stringify(words)})`);
/** @param {Page} page @param {number} speed */
const speedIs = (page, speed) => says(page, `{"param":[0,"value"]},"number":${speed},`);

test("a knob is learnt, outlasts unplugging and a new visit, and replays on the desktop", async () => {
  const page = await open("#sketch=snake&seed=1", {}, standIn);
  await until(page, "status.position > 0");
  assert.equal(await page.evaluate("desk.asked"), 0);
  await page.getByLabel("how speed moves").selectOption({ label: "learn a knob" });
  await says(page, "<b>Knobs");
  await send(page, 0xb0, 21, 127);
  await speedIs(page, 60);

  await page.evaluate("desk.plug(false)");
  await says(page, "nothing is plugged in");
  await page.evaluate("desk.plug(true)");
  for (let value = 126; value >= 0; value -= 6) await send(page, 0xb0, 21, value);
  await send(page, 0x90, 60, 100);
  await speedIs(page, 0);
  await pause(page);
  const take = await download(page, "take");
  for (const line of ["turn = { cc21 = 0 }", "note = [60, 100]"]) assert.ok(readFileSync(take, "utf8").includes(line));
  assert.equal(await pageTrace(page), nativeTrace(take));
  assert.equal(readFileSync(await download(page, "MIDI"), "latin1").slice(0, 4), "MThd");

  await page.goto("about:blank");
  await page.goBack();
  await page.evaluate(() => (location.hash = "#sketch=snake&seed=2"));
  await until(page, "status.seed === 2 && JSON.stringify(status.panel).includes('<b>Knobs')");
  await send(page, 0xb0, 21, 127);
  await speedIs(page, 60);
  assert.equal(await page.locator(".panel b").count(), 0);
});

test("a script gets notes once the user asks for MIDI, and a stranger's link cannot ask", async () => {
  const theirs = await open(linkTo('format = 3\nsketch = "snake"\nmotion.speed = "cc 1 0..9"'), {}, standIn);
  await until(theirs, "status.position > 20");
  assert.equal(await theirs.evaluate("desk.asked"), 0);

  const code = "function setup() { wanderbook.onNote = (pitch) => print('heard', pitch); }\nfunction draw() {}";
  const page = await open(linkToCode(code), {}, standIn);
  await page.locator("summary", { hasText: "live" }).click();
  await page.getByLabel("use MIDI").click();
  await says(page, "<b>Knobs");
  await send(page, 0x90, 64, 90);
  await says(page, "heard 64");
});
