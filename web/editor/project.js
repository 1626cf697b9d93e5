// A sketch that is being written, and its versions, in the browser's storage.
//
//     code/ID/draft          as it was last typed
//     code/ID/version-TIME   as it once ran, or as it was when an earlier one took its place
//     code/ID/picture-TIME   of that version; and with no time, of the latest
//     code/ID/file-KEY       a file that is too large to stand in those, or is no text

/** @import { Code } from "../messages.js" */
/** @import { Bench } from "./bench.js" */

/**
 * What may have hung, when the sketch was last heard of: only new code that was being tried, or the code that its take has.
 * @typedef {"new" | "running"} Suspect
 */

/**
 * A draft or a version, as JSON.
 * @typedef {object} Stored
 * @property {1} format
 * @property {string} name
 * @property {string} entry
 * @property {number} [version] Of p5.js.
 * @property {number} [seed]
 * @property {number} when
 * @property {Suspect} [suspect]
 * @property {[string, string | { key: string, isText: boolean }][]} files
 */

/** In characters. */
const LONGEST_INLINE = 60_000;

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).reduce((key, part) => key + part.toString(36), "");
const encoded = (/** @type {string} */ text) => new TextEncoder().encode(text);
const decoded = (/** @type {Uint8Array | undefined} */ bytes) => new TextDecoder().decode(bytes);

export class Project {
  /** Until it has one, it is not stored. @type {string | undefined} */
  id;
  /** @type {number | undefined} */
  seed;
  /** @type {Suspect | undefined} */
  suspect;
  /** The keys of its large files. @type {Map<string | Uint8Array<ArrayBuffer>, string>} */
  #keys = new Map();
  #lastVersion = { time: 0, files: "" };
  #writer;

  /** @param {Bench} bench @param {Code} code It is replaced by each change, and never altered. */
  constructor(bench, code, known = new Map()) {
    this.bench = bench;
    this.code = code;
    this.#writer = new bench.store.Writer(known);
  }

  /** @param {Bench} bench @param {string} id */
  static async load(bench, id) {
    const known = await bench.store.readAll([`code/${id}/draft`]);
    if (known.size === 0)
      throw new Error("That sketch is not in this browser. To send one to somebody, use its “copy link”.");
    /** @type {Stored} */
    const draft = JSON.parse(decoded([...known.values()][0]));
    const project = new Project(bench, { ...draft, files: new Map() }, known);
    Object.assign(project, { id, seed: draft.seed, suspect: draft.suspect });
    project.code = await project.codeOf(draft);
    const [time = 0] = await project.versionTimes();
    project.#lastVersion = { time, files: time ? JSON.stringify((await project.version(time)).stored.files) : "" };
    return project;
  }

  /** @param {Stored} stored @returns {Promise<Code>} */
  async codeOf({ name, entry, version, files: stored }) {
    /** @type {Code["files"]} */
    const files = new Map();
    for (const [file, own] of stored) {
      if (typeof own === "string") {
        files.set(file, own);
        continue;
      }
      const bytes = (await this.bench.store.read(`code/${this.id}/file-${own.key}`)) ?? new Uint8Array();
      const contents = own.isText ? decoded(bytes) : bytes;
      this.#keys.set(contents, own.key);
      files.set(file, contents);
    }
    return { name, entry, version, files };
  }

  /** Says whether the browser has taken it. */
  async save() {
    if (!this.id) this.bench.showAs((this.id = newKey()));
    const theirs = await this.#write("draft", this.code).catch(() => undefined);
    if (!theirs?.size) return theirs !== undefined;
    this.bench.say("Another tab has changed this sketch, so yours goes on as a copy.");
    [this.#keys, this.#lastVersion] = [new Map(), { time: 0, files: "" }];
    this.bench.showAs((this.id = newKey()));
    return (await this.#write("draft", this.code).catch(() => undefined)) !== undefined;
  }

  /** Returns its time, which is the last one's if nothing has changed. @param {Code} code */
  keepVersion(code) {
    const large = new Map();
    const files = JSON.stringify(this.#stored(code, large).files);
    if (files !== this.#lastVersion.files) {
      this.#lastVersion = { time: Math.max(Date.now(), this.#lastVersion.time + 1), files };
      this.#write(`version-${this.#lastVersion.time}`, code, large).catch(() => {});
    }
    return this.#lastVersion.time;
  }

  /** @param {number} time @param {Uint8Array<ArrayBuffer>} jpeg */
  keepPicture(time, jpeg) {
    const paths = [`code/${this.id}/picture-${time}`, `code/${this.id}/picture`];
    this.#writer.write(new Map(paths.map((path) => [path, jpeg]))).catch(() => {});
  }

  /** Newest first. */
  async versionTimes() {
    await this.#writer.done;
    const start = `code/${this.id}/version-`;
    const own = (await this.bench.store.paths()).filter((path) => path.startsWith(start));
    return own.map((path) => Number(path.slice(start.length))).sort((one, other) => other - one);
  }

  /** @param {number} time */
  async version(time) {
    const [json, jpeg] = await Promise.all(
      ["version", "picture"].map((kind) => this.bench.store.read(`code/${this.id}/${kind}-${time}`)),
    );
    return { stored: /** @type {Stored} */ (JSON.parse(decoded(json))), jpeg };
  }

  /** @param {Code} code @param {import("../messages.js").Changes} large It is given the files that are not stored yet. @returns {Stored} */
  #stored({ name, entry, version, files: all }, large) {
    /** @type {Stored["files"]} */
    const files = [...all].map(([file, contents]) => {
      const isText = typeof contents === "string";
      if (isText && contents.length <= LONGEST_INLINE) return [file, contents];
      const key = this.#keys.get(contents) ?? newKey();
      if (!this.#keys.has(contents)) large.set(`code/${this.id}/file-${key}`, isText ? encoded(contents) : contents);
      this.#keys.set(contents, key);
      return [file, { key, isText }];
    });
    return { format: 1, name, entry, version, seed: this.seed, when: Date.now(), suspect: this.suspect, files };
  }

  /** @param {string} name @param {Code} code @param {import("../messages.js").Changes} changes */
  #write(name, code, changes = new Map()) {
    const json = JSON.stringify(this.#stored(code, changes));
    return this.#writer.write(changes.set(`code/${this.id}/${name}`, encoded(json)));
  }
}
