// A real Chromium, the built site under a sub-path of a plain server, and the native program.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { launch } from "./browser.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ status: import("../../web/protocol.js").Status, busyMs: number, memory: number }} Report */

/** Under `scripts/test --all`, which also runs what is slow by nature. */
export const IS_THOROUGH = Boolean(process.env.WANDERBOOK_TEST_ALL);
const built = resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = join(built, "player/wanderbook");
export const folder = mkdtempSync(join(tmpdir(), "wanderbook-"));
/** Every address that any page has asked for. @type {string[]} */
export const requests = [];
/** @type {string[]} */
export const errors = [];

/** @param {string} program @param {string[]} words */
export const tool = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
/** @param {string[]} words */
export const native = (...words) => tool(join(built, "release/wanderbook"), ...words);

/** @param {string} source */
export function nativeTrace(source) {
  native("render", source, "-o", "native.jsonl", "--force");
  return readFileSync(join(folder, "native.jsonl"), "utf8");
}

const server = createServer((request, response) => {
  const file = join(SITE, (request.url ?? "").replace("/some/where/", "") || "index.html");
  if (!existsSync(file)) return void response.writeHead(404).end();
  response
    .setHeader(
      "content-type",
      { html: "text/html", js: "text/javascript" }[file.split(".").at(-1) ?? ""] ?? "text/plain",
    )
    .end(readFileSync(file));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
export const HOME = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/some/where/`;

const browser = await launch("--use-fake-device-for-media-stream");

export async function close() {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
}

/** As somebody who has never been to the site. @param {import("playwright-core").BrowserContextOptions} [options] */
export async function visitor(options) {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 700 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(90_000);
  context.on("request", (request) => requests.push(request.url()));
  context.on("weberror", (error) => errors.push(String(error.error())));
  await context.addInitScript(() =>
    addEventListener("status", (event) => Object.assign(window, { report: /** @type {CustomEvent} */ (event).detail })),
  );
  return context.newPage();
}

/** @param {Page} page @returns {Promise<Report>} */
export const report = (page) => page.evaluate("window.report");

/** @param {Page} page @param {string} condition On the session's `status`, and the timeline's `acts`. */
export const until = (page, condition) =>
  page.waitForFunction(
    `window.report && ((status, acts) => ${condition})(report.status, report.status.panel.transport.acts)`,
    null,
    { polling: 30 },
  );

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
  const [file] = await Promise.all([
    page.waitForEvent("download", (one) => !one.suggestedFilename().startsWith("wanderbook-")),
    click(page, "save"),
  ]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** @param {Page} page */
export const pageTrace = async (page) => readFileSync(await download(page, "trace"), "utf8");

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
