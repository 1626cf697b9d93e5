// Debian's Firefox and WebKitGTK, each behind the same few calls.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { folder, waitFor } from "./site.mjs";

/**
 * @typedef {object} Engine
 * @property {(address: string) => Promise<unknown>} go
 * @property {(expression: string) => Promise<any>} ask
 * @property {(x: number, y: number) => Promise<unknown>} click
 * @property {(start: () => Promise<unknown>) => Promise<string>} download The text of what `start` saves.
 * @property {() => Promise<unknown>} close
 */

/** @returns {Promise<Engine>} */
export async function startFirefox() {
  const executablePath = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], {
    encoding: "utf8",
  }).trim();
  const downloads = mkdtempSync(join(folder, "downloads-"));
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": downloads };
  // Playwright drives only a Firefox that is newer than Debian's.
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  const [page] = await browser.pages();
  await page.setViewport({ width: 1000, height: 700 });
  return {
    go: (address) => page.goto(address),
    ask: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    async download(start) {
      await start();
      const path = await waitFor("the download", async () => {
        const paths = readdirSync(downloads).map((name) => join(downloads, name));
        return paths.find((path) => !path.endsWith(".part") && statSync(path).size > 0);
      });
      const text = readFileSync(path, "utf8");
      rmSync(path);
      return text;
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await new Promise((closed) => server.close(closed));
  return port;
}

/** @returns {Promise<Engine>} */
export async function startWebKit() {
  const port = await freePort();
  const words = ["-a", "-s", "-screen 0 1200x900x24", "WebKitWebDriver", `--port=${port}`];
  // Where the GPU is only emulated, its worker often crashes unless it draws on the CPU.
  const env = { ...process.env, WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1" };
  const driver = spawn("xvfb-run", words, { env, detached: true, stdio: "ignore" });
  const end = () => driver.pid && process.kill(-driver.pid);
  let root = `http://127.0.0.1:${port}`;

  /** @param {string} path @param {object} body */
  async function post(path, body) {
    const response = await fetch(root + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  }

  try {
    await waitFor("WebKit's driver", () => fetch(`${root}/status`).catch(() => undefined));
    root += `/session/${(await post("/session", { capabilities: {} })).sessionId}`;
    await post("/timeouts", { script: 180_000 });
    await post("/window/rect", { width: 1000, height: 750 });
  } catch (error) {
    end();
    throw error;
  }
  const ask = (/** @type {string} */ expression) => post("/execute/sync", { script: `return ${expression}`, args: [] });
  return {
    go: (url) => post("/url", { url }),
    ask,
    click(x, y) {
      const actions = [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    // Its browser would ask where to put the file, so that is read from the link that offers it.
    async download(start) {
      await ask(
        "void (HTMLAnchorElement.prototype.click = async function () { window.saved = await (await fetch(this.href)).text(); })",
      );
      await ask("delete window.saved");
      await start();
      return waitFor("the download", () => ask("window.saved"));
    },
    close: () => fetch(root, { method: "DELETE" }).finally(end),
  };
}
