// Takes and their files, in the browser's own storage, which every tab shares. If that fails, they last as long as the page.

/** @import { Changes, Files } from "../messages.js" */

const COPY = /wanderbook-[0-9a-f]{16}\.\w+/g;
const NAME = `wanderbook ${new URL(".", location.href).pathname}`;

/** Those that the browser has not taken. @type {Files} */
const unstored = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return outcome(request);
})();
database.catch(() => {});

/** @param {IDBTransactionMode} mode */
const table = async (mode) => (await database).transaction("files", mode).objectStore("files");

export const isTake = (/** @type {string} */ path) => /^takes\/.*\.toml$/.test(path);

/** @param {Uint8Array} [take] */
const copiesFor = (take) =>
  new Set(
    new TextDecoder()
      .decode(take)
      .match(COPY)
      ?.map((name) => `takes/${name}`),
  );

/** @param {Uint8Array} one @param {Uint8Array} [other] */
const areSame = (one, other) => one.length === other?.length && one.every((byte, at) => byte === other[at]);

/** @param {string} path @returns {Promise<Uint8Array<ArrayBuffer> | undefined>} */
export async function read(path) {
  return (
    unstored.get(path) ??
    table("readonly")
      .then((files) => outcome(files.get(path)))
      .catch(() => undefined)
  );
}

/** Those of them that are there. @param {string[]} wanted @returns {Promise<Files>} */
export async function readAll(wanted) {
  const all = await Promise.all(wanted.map(read));
  return new Map(all.flatMap((contents, at) => (contents ? [[wanted[at], contents]] : [])));
}

export async function paths() {
  const stored = await table("readonly")
    .then((files) => outcome(files.getAllKeys()))
    .catch(() => []);
  return [...new Set([...stored.map(String), ...unstored.keys()])];
}

/** A take and its copies, unless it is gone. Its name changes when it is first touched. @param {string} asked */
export async function findTake(asked) {
  for (const path of [asked, asked.replace(/\.idle-\w+/, "")]) {
    const take = await read(path);
    if (take) return { path, files: (await readAll([...copiesFor(take)])).set(path, take) };
  }
}

/** One tab's writing. It never replaces or removes a take, or a draft of code, that another tab has changed since this one saw it. */
export class Writer {
  /** As this tab last read or wrote them. @type {Files} */
  #known;
  /** Takes that have become another tab's. @type {Set<string>} */
  #lost = new Set();
  /** @type {Changes} */
  #waiting = new Map();
  /** @type {Promise<unknown>} */
  done = Promise.resolve();

  /** @param {Files} known */
  constructor(known) {
    this.#known = new Map(known);
  }

  /**
   * Makes all the changes or none. If the browser will not keep them it fails, and the next call tries them again.
   * @param {Changes} changes
   * @returns {Promise<Files>} The takes that were left alone, as the other tab has them.
   */
  write(changes) {
    const writing = this.done.then(() => {
      for (const [path, contents] of changes) {
        if (this.#lost.has(path)) continue;
        this.#waiting.set(path, contents);
        if (contents) unstored.set(path, contents);
        else unstored.delete(path);
      }
      return this.#commit();
    });
    this.done = writing.catch(() => {});
    return writing;
  }

  async #commit() {
    const files = await table("readwrite");
    const completion = new Promise((resolve, reject) =>
      Object.assign(files.transaction, { oncomplete: resolve, onabort: () => reject(files.transaction.error) }),
    );
    /** @type {Files} */
    const theirs = new Map();
    const change = async (/** @type {[string, Uint8Array | undefined]} */ [path, contents]) => {
      const there = (isTake(path) || path.endsWith("/draft")) && (await outcome(files.get(path)));
      if (there && !areSame(there, this.#known.get(path))) return theirs.set(path, there);
      if (!contents) return files.delete(path);
      // A copy is named after its contents, so one that is there is never replaced.
      if (path.match(COPY) && !isTake(path) && (await outcome(files.getKey(path)))) return;
      files.put(contents, path);
      // Another tab may have deleted a copy that this take has only just come to need.
      for (const copy of isTake(path) ? copiesFor(contents) : []) {
        if (this.#known.has(copy) && !(await outcome(files.getKey(copy)))) files.put(this.#known.get(copy), copy);
      }
    };
    await Promise.all([completion, ...[...this.#waiting].map(change)]);
    for (const [path, contents] of this.#waiting) {
      unstored.delete(path);
      if (theirs.has(path)) this.#lost.add(path);
      else if (contents) this.#known.set(path, contents);
      else this.#known.delete(path);
    }
    this.#waiting.clear();
    // A script must not come to read a take by guessing its name.
    return new Map([...theirs].filter(([path]) => this.#known.has(path)));
  }
}

/** Tells every tab that this one has a take open, until the signal. @param {string} path @param {AbortSignal} signal */
export function holdOpen(path, signal) {
  const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
  navigator.locks?.request(`${NAME} ${path}`, { mode: "shared" }, () => ended).catch(() => {});
}

/** Those that any tab has open, if that can be known. */
export async function openTakes() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.flatMap(({ name }) => (name?.startsWith(`${NAME} `) ? [name.slice(NAME.length + 1)] : []));
}
