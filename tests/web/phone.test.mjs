// The page under a thumb, on a small screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, linkTo, open, report, takeOf, until } from "./support.mjs";

/** @import { Page } from "./support.mjs" */

/** @param {string} address */
async function onPhone(address) {
  const page = await open(address, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  await until(page, "true");
  return page;
}

/** One finger, which rests at the first place, and then goes through the others. @param {Page} page @param {number[][]} places */
async function stroke(page, [first, ...others], rest = 0) {
  const session = await page.context().newCDPSession(page);
  const touch = (/** @type {"touchStart" | "touchMove" | "touchEnd"} */ type, /** @type {number[][]} */ ...all) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: all.map(([x, y]) => ({ x, y })) });
  const start = touch("touchStart", first);
  if (rest) await page.waitForTimeout(rest);
  await Promise.all([start, ...others.map((place) => touch("touchMove", place)), touch("touchEnd")]);
  await page.waitForTimeout(400);
}

/** @param {number} x @param {number} y @param {number} across @param {number} down */
const line = (x, y, across, down) => [0, 0.1, 0.3, 0.6, 1].map((share) => [x + share * across, y + share * down]);

/** @param {Page} page @param {string} selector */
async function boxOf(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box);
  return box;
}

/** @param {Page} page */
async function savedTake(page) {
  await click(page, "settings");
  return takeOf(page);
}

test("the piece has the screen, a tap is an apple, and a drag is only the pitch", async () => {
  const page = await onPhone("#sketch=snake");
  assert.ok((await boxOf(page, "canvas")).width === 390 && (await page.locator(".panel").isHidden()));
  await page.touchscreen.tap(120, 320);
  await stroke(page, line(200, 200, 0, 160));
  const take = await savedTake(page);
  assert.ok(take.match(/^press =/gm)?.length === 1 && take.includes("pointer ="), take);
});

test("scrolling the panel moves no slider, but a tap or a sideways drag does", async () => {
  const page = await onPhone("#sketch=flight&seed=1");
  await click(page, "settings");
  const [slider, scroll] = [page.getByRole("slider", { name: "step", exact: true }), page.locator(".scroll")];
  /** @param {number} across @param {number} down */
  const fromSlider = async (across, down) => {
    await page.waitForTimeout(600);
    await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const [box, top] = [await slider.boundingBox(), await scroll.evaluate((element) => element.scrollTop)];
    assert.ok(box);
    const places = line(box.x + 0.8 * box.width, box.y + box.height / 2, across, down);
    await stroke(page, across || down ? places : places.slice(0, 1));
    return (await scroll.evaluate((element) => element.scrollTop)) - top;
  };
  const stop = await slider.inputValue();
  assert.ok((await fromSlider(0, -90)) > 40 && (await fromSlider(-25, -60)) > 20);
  assert.deepEqual([(await report(page)).status.panel.transport.acts, await slider.inputValue()], [[], stop]);
  await fromSlider(0, 0);
  await until(page, "acts.length === 1");
  const tapped = Number(await slider.inputValue());
  await fromSlider(-70, 6);
  await until(page, "acts.length > 1");
  assert.ok(tapped > Number(stop) && Number(await slider.inputValue()) < tapped);
});

test("in the game a thumb steers from anywhere and builds nothing, until it takes up a tool", async () => {
  const page = await onPhone("#sketch=game&seed=1");
  const hint = page.getByText("swipe to start");
  assert.ok(
    (await hint.evaluate((words) => parseFloat(getComputedStyle(words).fontSize))) >= 13 && (await hint.isVisible()),
  );
  const board = await boxOf(page, "canvas");
  await stroke(page, line(200, board.y + 100, 0, 90), 700);
  await stroke(page, line(300, board.y - 40, -90, 0));
  for (const tool of ["walls", "erase"]) {
    await page.getByRole("button", { name: tool, exact: true }).tap();
    await stroke(page, line(80, board.y + 80, 60, 0));
  }
  const take = await savedTake(page);
  assert.match(take, /key = "down".*key = "left".*press = .*button = "right"\npress =/s);
  assert.equal(take.match(/^press =/gm)?.length, 2);
});

test("a setting's help is a tap away", async () => {
  const page = await onPhone("#sketch=flight");
  await click(page, "settings");
  await page.getByText("walkers", { exact: true }).last().tap();
  await page.getByText("walkers is a whole number").waitFor();
  await click(page, "help");
  await page.getByRole("dialog").getByText("Tap to click").waitFor();
});

test("turning a small phone in a replay resizes the piece once", async () => {
  const page = await onPhone(linkTo('format = 2\nsketch = "tangle"\nseed = 1\nframes = 3000'));
  await until(page, "status.position > 120");
  await page.evaluate(() => {
    const sizes = new Set();
    Object.assign(window, { sizes });
    new ResizeObserver(([{ contentRect }]) => sizes.add(contentRect.height)).observe(
      Object(document.querySelector(".stage")),
    );
  });
  await page.setViewportSize({ width: 667, height: 331 });
  await until(page, "status.position > 400");
  assert.ok((await page.evaluate("sizes.size")) <= 2 && (await boxOf(page, "canvas")).height > 230);
  assert.ok((await report(page)).status.isViewed);
});
