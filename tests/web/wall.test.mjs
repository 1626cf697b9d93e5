// The wall of seeds in the page. The desktop's table of traits is the judge.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { click, folder, linkToCode, native, nativeTrace, open, tool, until } from "./support.mjs";

const SHADES = `function setup() {
  createCanvas(60, 90);
  const shade = floor(random(4));
  if (shade === 3) oops();
  wanderbook.traits({ shade: "<b>" + shade });
  background(80 * shade);
  noLoop();
}`;

/** @param {import("playwright-core").Page} page @param {() => Promise<void>} act */
async function saved(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return join(folder, file.suggestedFilename());
}

test("a script's wall fills in, is filtered by its traits, and saves the starred", async () => {
  const page = await open(linkToCode(SHADES));
  await until(page, "status.position > 0");
  await click(page, "wall");
  await page.getByLabel("each piece's length").fill("1");
  await page.keyboard.press("Enter");
  await until(page, "status.panel.wall?.planNumber === 1 && status.panel.wall.wanted.length === 0");
  assert.equal(await page.locator(".wall b").count(), 0);
  assert.ok((await page.locator(".wall li", { hasText: "oops" }).count()) > 10);

  await click(page, "save the traits");
  const table = readFileSync(await saved(page, () => click(page, "download it")), "utf8");
  const seeds = [...table.matchAll(/^(\d+),<b>2,/gm)].map((row) => row[1]);
  await page.getByLabel("the trait shade").selectOption("=<b>2");
  await until(page, `status.panel.wall.cards.map((card) => card.seed).join() === "${seeds}"`);
  const picture = await page.getByRole("button", { name: `open seed ${seeds[0]}` }).screenshot();
  const middle = ["-gravity", "center", "-crop", "1x1+0+0", "-format", "%[fx:round(255*r)]", "info:"];
  assert.ok(
    Math.abs(Number(tool("convert", `inline:data:image/png;base64,${picture.toString("base64")}`, ...middle)) - 160) <
      3,
  );

  for (const seed of seeds.slice(0, 2)) await click(page, `star seed ${seed}`);
  await page.getByText("2 starred").waitFor();
  const zip = await saved(page, () => click(page, "save the starred"));
  tool("unzip", "-o", zip, "-d", join(folder, "starred"));
  native("render", `starred/theirs-${seeds[0]}.png`, "--seeds", seeds.join(), "-o", "again.csv");
  assert.equal(readFileSync(join(folder, "again.csv"), "utf8").match(/<b>2/g)?.length, seeds.length);
  assert.equal(
    nativeTrace(join(folder, `starred/theirs-${seeds[1]}.png`))
      .trim()
      .split("\n").length,
    1,
  );
});

test("on a phone, the wall's rows can be reached", async () => {
  const page = await open("#sketch=frost&seed=5", {
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
  });
  await until(page, "status.position > 0");
  await click(page, "settings");
  await click(page, "wall");
  await click(page, "more seeds");
  await until(page, "status.panel.wall?.cards.length === 201");
});

test("a seed is opened from the wall, starred for good, and gone back from", async () => {
  const page = await open("#sketch=frost&seed=5");
  await until(page, "status.position > 0");
  await click(page, "wall");
  await page.locator(".wall li", { hasText: "324575" }).getByText("arms:").waitFor();
  await click(page, "open seed 324575");
  await until(page, "status.seed === 324575 && !status.panel.wall && !status.isPaused");
  await click(page, "star this seed");
  await click(page, "the seed before");
  await until(page, "status.seed === 5");
  await page.reload();
  await until(page, "status.position > 0");
  await click(page, "wall");
  await page.getByLabel("only starred").first().check();
  await until(page, "status.panel.wall.cards.map((card) => card.seed).join() === '324575'");
});
