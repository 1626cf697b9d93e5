// A sketch's files, kept up with each save.

import { EventEmitter, once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { COPY, isHidden } from "./leave.js";
import { ifPossible, partsWithin, real } from "./paths.js";

/** In milliseconds. */
const LOOK_EVERY = 150;
/** As in a take. */
const [MOST_FILES, MOST_BYTES] = [2000, 256 << 20];
/** How the names of libraries' files begin. */
const PACKAGES = "npm:/";

/** @typedef {Map<string, { path: string, stamp: string }>} Listing By the sketch's name for each. */

export class Following {
  version = 0;
  /** @type {Map<string, { stamp: string, version: number, bytes: Buffer }>} */
  files = new Map();
  /** Whether the folder is too large, so that only what the first frame has loaded is followed. */
  isPartial = false;
  /** What the first frame has loaded. @type {Map<string, Buffer>} */
  #loaded;
  #events = new EventEmitter().setMaxListeners(0);

  /**
   * @param {{ root?: string, source: string, saved: string }} places A zip has no root.
   * @param {Map<string, Buffer>} loaded
   * @param {() => void} onSave
   */
  constructor({ root, source, saved }, loaded, onSave) {
    this.root = root;
    this.source = source;
    this.saved = real(saved);
    this.#loaded = loaded;
    this.#look();
    setInterval(() => this.#look() && onSave(), LOOK_EVERY);
  }

  /** Only running it tells which libraries it needs. @param {Map<string, Buffer>} loaded */
  setLoaded(loaded) {
    this.#loaded = loaded;
    this.#look();
  }

  /** Waits for a version other than this one. @param {number} version */
  async after(version) {
    if (version === this.version) await once(this.#events, "change");
  }

  /** Says whether anything has changed. */
  #look() {
    const [before, version] = [this.files, this.version + 1];
    this.files = new Map();
    for (const [name, { path, stamp }] of this.#list()) {
      const known = before.get(name);
      const bytes = known?.stamp === stamp ? known.bytes : ifPossible(() => readFileSync(path));
      if (bytes) this.files.set(name, known?.stamp === stamp ? known : { stamp, version, bytes });
    }
    for (const [name, bytes] of [...this.#loaded].filter(([name]) => name.startsWith(PACKAGES))) {
      const known = before.get(name);
      this.files.set(name, known?.bytes.equals(bytes) ? known : { stamp: "", version, bytes });
    }
    if (before.size === this.files.size && [...this.files.values()].every((file) => file.version < version))
      return false;
    this.version = version;
    this.#events.emit("change");
    return true;
  }

  /** @returns {Listing} */
  #list() {
    const { root, source } = this;
    if (!root)
      return new Map([[basename(source), { path: source, stamp: String(ifPossible(() => statSync(source).ctimeMs)) }]]);
    /** @type {Listing} */
    const listing = new Map();
    const namesIn = (/** @type {string} */ path) =>
      (ifPossible(() => readdirSync(path)) ?? []).filter(
        (name) => !isHidden(name) && name !== "node_modules" && !COPY.test(name),
      );
    const names = this.isPartial ? [...this.#loaded.keys()] : namesIn(root);
    let bytes = 0;
    for (const name of names) {
      // A link may lead out of the folder, or to a hidden file.
      const path = real(join(root, name));
      const status = partsWithin(root, path)?.some(isHidden) === false ? ifPossible(() => statSync(path)) : undefined;
      if (status?.isFile()) listing.set(name, { path, stamp: `${status.ctimeMs} ${status.size}` });
      if (this.isPartial) continue;
      if (status?.isDirectory() && path !== this.saved) names.push(...namesIn(path).map((own) => `${name}/${own}`));
      this.isPartial = names.length > MOST_FILES || (bytes += status?.size ?? 0) > MOST_BYTES;
      if (this.isPartial) return this.#list();
    }
    return listing;
  }
}
