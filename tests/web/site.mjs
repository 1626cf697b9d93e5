// A real Chromium, the built site under a sub-path of a plain server, and the native program.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./browser.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ status: import("../../web/protocol.js").Status, busyMs: number, memory: number }} Report */

const built = resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = join(built, "player/wanderbook");
export const NATIVE = join(built, "release/wanderbook");
export const folder = mkdtempSync(join(tmpdir(), "wanderbook-"));
/** Every address that any page has asked for. @type {string[]} */
export const requests = [];
/** @type {string[]} */
export const errors = [];

/** @param {string} program @param {string[]} words */
export const tool = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
/** @param {string[]} words */
export const native = (...words) => tool(NATIVE, ...words);

/** @param {string} source */
export function nativeTrace(source) {
  native("render", source, "-o", "native.jsonl", "--force");
  return readFileSync(join(folder, "native.jsonl"), "utf8");
}

/** @type {Map<string, (contents: Buffer) => string | undefined>} */
const changes = new Map();

/** Serves something else for one file, or nothing, until the test ends or this is called bare. @param {string} [name] @param {(contents: Buffer) => string | undefined} [change] */
export function changeSite(name, change) {
  if (name && change) changes.set(name, change);
  else changes.clear();
}

const server = createServer((request, response) => {
  const name = (request.url ?? "").replace("/some/where/", "") || "index.html";
  if (name === "blank.html")
    return void response.setHeader("content-type", "text/html").end('<link rel="icon" href="data:,">');
  const change = changes.get(name) ?? ((contents) => contents);
  const contents = existsSync(join(SITE, name)) && change(readFileSync(join(SITE, name)));
  if (!contents) return void response.writeHead(404).end();
  const type = { html: "text/html", js: "text/javascript" }[name.split(".").at(-1) ?? ""] ?? "text/plain";
  response.setHeader("content-type", type).end(contents);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
export const HOME = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/some/where/`;
/** A page that shares the site's storage, and neither runs nor asks for anything. */
export const BLANK = `${HOME}blank.html`;

export const browser = await launch("--use-fake-device-for-media-stream");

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

/** @template T @param {string} what @param {() => Promise<T>} look @returns {Promise<NonNullable<T>>} */
export async function waitFor(what, look) {
  for (let tries = 0; tries < 900; tries++) {
    const seen = await look();
    if (seen) return seen;
    await sleep(100);
  }
  throw new Error(`gave up waiting for ${what}`);
}
