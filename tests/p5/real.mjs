// A page, played by the real p5.js in Chromium under our seeds and clock. Nothing comes from the network.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGES = fileURLToPath(new URL("../../node_modules", import.meta.url));
const NEEDS_MORE = "createCapture createVideo createShader loadShader createFilterShader loadFilterShader";

/** @param {number} seed */
const beforeThePage = (seed) => `{
  let state = ${seed} + 1;
  Math.random = () => (state = (state * 1664525 + 1013904223) % 2 ** 32) / 2 ** 32;
  requestAnimationFrame = () => 0;
  window.trial = { now: 0, printed: [] };
  for (const name of ["requestMIDIAccess", "serial", "bluetooth"])
    Object.defineProperty(navigator, name, { get: () => void (trial.needs = name) });
}`;

/** @param {number} seed */
const afterP5 = (seed) => `;{
  const all = p5.prototype;
  const { redraw } = all;
  all.millis = () => trial.now;
  all.print = (...values) => void trial.printed.push(values.join(" "));
  all.redraw = function (times) {
    return trial.isPlaying ? redraw.call(this, times) : undefined;
  };
  for (const name of "createCanvas createGraphics ${NEEDS_MORE}".split(" ")) {
    const own = all[name];
    all[name] = function (...given) {
      if (!/Canvas|Graphics/.test(name) || /webg/.test(String(given[2]))) trial.needs = name;
      return own.apply(this, given);
    };
  }
  function presetup() {
    trial.sketch ??= this;
    this.randomSeed(${seed});
    this.noiseSeed(${seed});
  }
  const postsetup = () => void setTimeout(() => (trial.isReady = true));
  if (p5.registerAddon) p5.registerAddon((_, __, hooks) => Object.assign(hooks, { presetup, postsetup }));
  else Object.entries({ init: presetup, afterSetup: postsetup }).forEach((hook) => all.registerMethod(...hook));
}`;

/** @param {Trial} trial */
const play = ({ frames, isTimed }) => `(async ({ sketch }) => {
  trial.isPlaying = true;
  const start = performance.now();
  for (let frame = 0, owed = 60, last = -1000 / 60; frame < ${frames}; frame++) {
    trial.now = (frame * 1000) / 60;
    if (owed >= 60) {
      owed -= 60;
      if (frame === 0 || sketch.isLooping()) {
        sketch.deltaTime = trial.now - last;
        sketch._setProperty?.("deltaTime", sketch.deltaTime);
        last = trial.now;
        await sketch.redraw();
        // Reading a pixel back makes the canvas finish its queue.
        if (${isTimed}) sketch.drawingContext.getImageData(0, 0, 1, 1);
      }
    }
    owed += Math.min(60, sketch._targetFrameRate);
  }
  const [canvas, milliseconds] = [sketch._renderer.canvas, performance.now() - start];
  return { picture: canvas.isConnected ? canvas.toDataURL?.() : undefined, printed: trial.printed, milliseconds };
})(trial)`;

/**
 * The file that a CDN's address would give, if its package is in `folder`.
 * @param {URL} address
 * @param {string} folder
 */
function installed(address, folder) {
  const [, name, within = ""] =
    address.pathname.match(
      /^\/(?:npm\/|gh\/[^/]+\/|ajax\/libs\/)?((?:@[^/]+\/)?[^/@]+)(?:@[^/]+|\/\d[^/]+)?(?:\/(.*))?$/,
    ) ?? [];
  const root = [name, name?.replace(/\.js$/, ""), name?.replace("-", ".")]
    .map((own) => join(folder, own ?? ""))
    .find(existsSync);
  if (!root || !existsSync(join(root, "package.json"))) return undefined;
  const { unpkg, jsdelivr, browser, main } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const named = ["", "dist/", "build/", "lib/"].map((start) => start + within);
  const files = (within ? named : [unpkg, jsdelivr, browser, main]).filter((file) => typeof file === "string");
  return files.map((file) => join(root, file)).find(existsSync);
}

/**
 * @typedef {object} Trial
 * @property {string} page
 * @property {string} root the folder that it may read
 * @property {number} seed
 * @property {number} frames
 * @property {string} [packages] where its libraries are installed
 * @property {boolean} [isTimed] whether every frame is brought to pixels
 * @property {number} [seconds] how long it may take
 */

/**
 * @param {import("playwright-core").Route} route
 * @param {Trial} trial
 */
function answer(route, { root, seed, packages = PACKAGES }) {
  const address = new URL(route.request().url());
  const found = address.hostname === "localhost" ? join(root, decodeURIComponent(address.pathname)) : undefined;
  const own = found && existsSync(found) && statSync(found).isFile() ? found : undefined;
  const script = (/** @type {string} */ body) => route.fulfill({ body, contentType: "text/javascript; charset=utf-8" });
  const library = (/** @type {string} */ path) => readFileSync(join(PACKAGES, path), "utf8");
  const name = basename(address.pathname).replace(".min", "");
  if (/^p5([-_.@]v?[\d.]+)?(\.js)?$/.test(name)) {
    const says = own ? readFileSync(own, "utf8").slice(0, 60) : address.pathname;
    const isSecond = /p5(\.js)?[@/ ]v?(2\b|latest)|npm\/p5(\/|$)/.test(says);
    return script(library(`${isSecond ? "p5" : "p5v1"}/lib/p5.min.js`) + afterP5(seed));
  }
  if (name === "p5.sound.js") return script(library("p5v1/lib/addons/p5.sound.min.js"));
  if (name === "p5.dom.js") return script("");
  const path = found ? own : installed(address, packages);
  return path ? route.fulfill({ path, headers: { "access-control-allow-origin": "*" } }) : route.abort();
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {Trial} trial
 * @returns {Promise<{ picture?: Buffer, printed?: string[], milliseconds?: number, failure?: string, needs?: string }>}
 */
export async function playInP5(browser, trial) {
  const page = await browser.newPage({ viewport: { width: 1080, height: 1080 } });
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const played = async () => {
    await page.route("**/*", (route) => answer(route, trial));
    await page.addInitScript(beforeThePage(trial.seed));
    await page.goto(
      `http://localhost/${relative(trial.root, trial.page).split(sep).map(encodeURIComponent).join("/")}`,
    );
    for (let waits = 0; !(await page.evaluate("trial.isReady || trial.needs")); waits++) {
      if (waits > (errors.length > 0 ? 50 : 400)) throw new Error(errors.at(-1) ?? "`setup` never ends");
      await page.waitForTimeout(20);
    }
    const needs = () => /** @type {Promise<string | undefined>} */ (page.evaluate("trial.needs"));
    if (await needs()) return { needs: await needs() };
    // p5.js 2 calls its hook after a `setup` that threw, too.
    if (await page.evaluate("p5.registerAddon && !trial.sketch._setupDone")) throw new Error(errors.at(-1) ?? "`setup` failed");
    const { picture, ...rest } = await page.evaluate(play(trial));
    return { picture: picture && Buffer.from(picture.split(",")[1], "base64"), ...rest, needs: await needs() };
  };
  /** @type {Promise<never>} */
  const late = new Promise((_, fail) => setTimeout(fail, 1000 * (trial.seconds ?? 120), new Error("too slow")).unref());
  try {
    return await Promise.race([played(), late]);
  } catch (error) {
    return { failure: /** @type {Error} */ (error).message.split("\n")[0] };
  } finally {
    await page.close();
  }
}
