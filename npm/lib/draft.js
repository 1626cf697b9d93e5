// Writing so that no file is ever half there, as `src/io/native/disk.rs` does.

import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { COPY } from "./leave.js";
import { ifPossible, target, unused } from "./paths.js";
import { wordsOf } from "./trouble.js";

/** A file that takes its real name only once it is complete. Closed before that, it leaves nothing. */
export class Draft {
  /** @type {number | undefined} */
  #file;
  #sum;
  /** The hidden file. A pipe or the like has none, since it must be written to and not replaced. @type {string | undefined} */
  scratch;

  /** @param {string} path @param {boolean} replaces */
  constructor(path, replaces) {
    const old = replaces ? ifPossible(() => fs.statSync(path)) : undefined;
    this.path = target(path);
    this.replaces = replaces;
    this.#sum = COPY.test(basename(path)) ? createHash("sha256") : undefined;
    if (old && !old.isFile()) {
      this.#file = fs.openSync(path, "w");
      return;
    }
    fs.mkdirSync(dirname(this.path), { recursive: true });
    const scratch = join(dirname(this.path), `.wanderbook-${randomBytes(4).toString("hex")}.part`);
    const file = fs.openSync(scratch, "wx");
    [this.#file, this.scratch] = [file, scratch];
    // Some drives have no permissions to set.
    if (old) ifPossible(() => fs.fchmodSync(file, old.mode));
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    this.#sum?.update(bytes);
    fs.writeFileSync(Number(this.#file), bytes);
  }

  /** @param {boolean} [isWorthKeeping] Whether it gets another name, if it cannot have its own. */
  finish(isWorthKeeping) {
    const { scratch, path, replaces } = this;
    if (!scratch) return;
    if (this.#sum && !basename(path).includes(this.#sum.digest("hex").slice(0, 16)))
      throw new Error("this copy does not have the checksum in its name");
    // The old file may go only when the new one would survive a power cut.
    if (replaces && fs.existsSync(path)) fs.fsyncSync(Number(this.#file));
    this.#closeFile();
    try {
      (replaces ? fs.renameSync : nameWithoutReplacing)(scratch, path);
    } catch (error) {
      if (!isWorthKeeping) throw error;
      const other = unused(path);
      const kept = ifPossible(() => (nameWithoutReplacing(scratch, other), other)) ?? scratch;
      this.scratch = undefined;
      throw new Error(`${wordsOf(error)}; the finished file is kept as ${kept}`);
    }
  }

  close() {
    this.#closeFile();
    const { scratch } = this;
    if (scratch) ifPossible(() => fs.unlinkSync(scratch));
  }

  #closeFile() {
    if (this.#file !== undefined) fs.closeSync(this.#file);
    this.#file = undefined;
  }
}

/** An empty file claims the name first, since not every drive has one step for this. @param {string} from @param {string} to */
function nameWithoutReplacing(from, to) {
  fs.closeSync(fs.openSync(to, "wx"));
  try {
    fs.renameSync(from, to);
  } catch (error) {
    fs.unlinkSync(to);
    throw error;
  }
}

/** @param {string} path @param {Uint8Array} bytes @param {boolean} replaces */
export function writeWhole(path, bytes, replaces) {
  const draft = new Draft(path, replaces);
  try {
    draft.write(bytes);
    draft.finish();
  } finally {
    draft.close();
  }
}
