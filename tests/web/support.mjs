// What a user does in the page. Each test also fails on an error in a page, or a request to any other site.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import { HOME, changeSite, close, errors, folder, requests, until, visitor } from "./site.mjs";

export { BLANK, HOME, changeSite, folder, native, nativeTrace, report, tool, until, visitor } from "./site.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** Under `scripts/test --all`, which also runs what is slow by nature. */
export const IS_THOROUGH = Boolean(process.env.WANDERBOOK_TEST_ALL);

/** @type {Page[]} */
const opened = [];

afterEach(async () => {
  await Promise.all(opened.splice(0).map((page) => page.context().close()));
  changeSite();
  assert.deepEqual(errors.splice(0), []);
  const isOurs = (/** @type {string} */ address) =>
    [HOME, "blob:", "data:", "file:"].some((start) => address.startsWith(start));
  assert.deepEqual(
    requests.splice(0).filter((address) => !isOurs(address)),
    [],
  );
});

after(close);

/** A new visitor's page, until the test ends. @param {string} address @param {import("playwright-core").BrowserContextOptions} [options] @param {() => void} [before] */
export async function open(address, options, before) {
  const page = await visitor(options);
  opened.push(page);
  if (before) await page.addInitScript(before);
  await page.goto(address.startsWith("#") ? HOME + address : address);
  return page;
}

export const linkTo = (/** @type {string} */ take) => `#take=${deflateRawSync(take).toString("base64url")}`;

/** @param {Page} page @param {string} name */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page */
export async function pause(page) {
  await click(page, "pause");
  await until(page, "status.isPaused && !status.isSeeking");
}

/** Returns the file's path. @param {Page} page @param {string} format */
export async function download(page, format) {
  await page.getByLabel("what to save").selectOption({ label: format });
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "save")]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** @param {Page} page */
export const pageTrace = async (page) => readFileSync(await download(page, "trace"), "utf8");

/** @param {Page} page */
export const takeOf = async (page) => readFileSync(await download(page, "take"), "utf8");

/** @param {Page} page */
export async function copyLink(page) {
  await click(page, "copy link");
  await page.getByText("The link is copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** @param {Page} page @param {string} button @param {string[]} paths */
export async function pick(page, button, ...paths) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await chooser.setFiles(paths);
}

/** @template T @param {string} what @param {() => Promise<T>} look @returns {Promise<NonNullable<T>>} */
export async function waitFor(what, look) {
  for (let tries = 0; tries < 900; tries++) {
    const seen = await look();
    if (seen) return seen;
    await sleep(100);
  }
  throw new Error(`gave up waiting for ${what}`);
}
