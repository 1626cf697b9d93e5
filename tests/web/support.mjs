// What a user does in the page. Each test also fails on an error in a page, or a request to any other site.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { deflateRawSync } from "node:zlib";
import { HOME, changeSite, close, errors, folder, requests, until, visitor, waitFor } from "./site.mjs";

export {
  BLANK,
  HOME,
  changeSite,
  folder,
  native,
  nativeTrace,
  report,
  tool,
  until,
  visitor,
  waitFor,
} from "./site.mjs";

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
export async function copyLink(page, button = "copy link") {
  // The notice may still be that of the link before.
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await click(page, button);
  await page.getByText("The link is copied").waitFor();
  return waitFor("the link", () => page.evaluate(() => navigator.clipboard.readText()));
}

/** @param {Page} page @param {string} button @param {string[]} paths */
export async function pick(page, button, ...paths) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await chooser.setFiles(paths);
}

/** A take of one frame, after which it goes on live. @param {string} code */
export const linkToCode = (code, format = 3) =>
  linkTo(
    `format = ${format}\nsketch = "theirs"\nscript = "sketch.js"\nseed = 1\nframes = 1\n[files]\n"sketch.js" = ${JSON.stringify(code.split("\n"))}`,
  );

/** Puts files into the site's database, and returns the text of all that are there, by path. @param {Page} page @param {Record<string, string>} [files] In base64. @returns {Promise<Record<string, string>>} */
export const stored = (page, files = {}) =>
  page.evaluate(async (files) => {
    const outcome = (/** @type {IDBRequest} */ request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const request = indexedDB.open("wanderbook /some/where/", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const table = (await outcome(request)).transaction("files", "readwrite").objectStore("files");
    for (const [path, text] of Object.entries(files))
      table.put(
        Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
        path,
      );
    const [paths, contents] = await Promise.all([outcome(table.getAllKeys()), outcome(table.getAll())]);
    return Object.fromEntries([...paths].map((path, at) => [path, new TextDecoder().decode(contents[at])]));
  }, files);
