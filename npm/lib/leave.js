// What a command may read and write. Until a script has run, that is anything. After, it is only what was asked for before.

/** @import { Leave as Given } from "../../web/protocol.js" */
import { basename, dirname, join, resolve } from "node:path";
import { fromRust, partsWithin, real } from "./paths.js";

/** A file that stands beside a take. Its name has the start of its SHA-256. */
export const COPY = /^wanderbook-([0-9a-f]{16})\.\w+$/;

export const isHidden = (/** @type {string} */ name) => name.startsWith(".");

export class Leave {
  #isSealed = false;
  /** All paths here are real ones. @type {Set<string>} */
  #files = new Set();
  /** Those whose copies may be read. @type {Set<string>} */
  #besides = new Set();
  /** The folders of the libraries that have been found. @type {Set<string>} */
  #packages = new Set();
  /** @type {{ path: string, beside: string, isFolder: boolean, replaces: boolean }[]} */
  #outputs = [];
  /** @type {{ source: string, root?: string, home: string } | undefined} */
  sketch;
  /** Where `run` puts downloads. @type {string | undefined} */
  saved;

  seal() {
    this.#isSealed = true;
  }

  /** @param {Given} given */
  allow(given) {
    if (this.#isSealed) return;
    if (given.of === "sketch") {
      this.sketch = {
        source: fromRust(given.source),
        root: given.root ? real(fromRust(given.root)) : undefined,
        home: real(fromRust(given.home)),
      };
      return;
    }
    const path = fromRust(given.path);
    if (given.of === "output")
      this.#outputs.push({ ...given, path: real(path), beside: real(given.isFolder ? path : dirname(path)) });
    else if (given.of === "saved") this.saved = path;
    else this.#files.add(real(path));
  }

  /** A library's folder may be a link to anywhere, as pnpm makes them. @param {string} path */
  noteLookingFor(path) {
    const above = resolve(path).match(/^(.*[/\\])node_modules[/\\](@[\w.-]+[/\\])?\w[\w.-]*$/)?.[1];
    if (above && this.sketch && partsWithin(above, this.sketch.home)) this.#packages.add(real(path));
  }

  /** @param {string} path */
  mayRead(path) {
    const own = real(path);
    if (!this.#isSealed) return Boolean(this.#files.add(own) && this.#besides.add(real(dirname(path))));
    const isCode = /\.[mc]?js$/i.test(own) || basename(own) === "package.json";
    return (
      this.#files.has(own) ||
      // An edition reads its numbered PNGs back, to know them again.
      (this.#files.has(dirname(own)) && this.#outputs.some(({ path }) => path === dirname(own))) ||
      this.#isInSketch(own) ||
      (isCode && [...this.#packages].some((folder) => partsWithin(folder, own))) ||
      (COPY.test(basename(own)) && this.#besides.has(dirname(own)))
    );
  }

  /** @param {string} folder */
  mayList(folder) {
    const own = real(folder);
    return !this.#isSealed || this.#isInSketch(own) || this.#outputs.some(({ path }) => path === own);
  }

  /** @param {string} path @param {boolean} replaces */
  mayWrite(path, replaces) {
    const [own, name] = [real(path), basename(path)];
    const isFor = (/** @type {{ path: string, beside: string, isFolder: boolean, replaces: boolean }} */ output) => {
      const isBeside = own === join(output.beside, name);
      const isIt = output.isFolder ? isBeside && /^\d{6,}\.png$/.test(name) : own === output.path;
      return isIt ? output.replaces || !replaces : isBeside && COPY.test(name);
    };
    return !this.#isSealed || this.#outputs.some(isFor);
  }

  /** @param {string} own */
  #isInSketch(own) {
    const parts = this.sketch?.root && partsWithin(this.sketch.root, own);
    return Array.isArray(parts) && !parts.some(isHidden);
  }
}
