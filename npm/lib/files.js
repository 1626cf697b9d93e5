// The files that a command asks for, and the ffmpeg that it runs on some of them.

/** @import { Request } from "../../web/protocol.js" */
import * as fs from "node:fs";
import { Draft } from "./draft.js";
import { Ffmpeg } from "./ffmpeg.js";
import { Leave } from "./leave.js";
import { forRust, fromRust, ifPossible, real, target } from "./paths.js";
import { SITE, siteFile } from "./site.js";

const [MOST_OPEN, MOST_AT_ONCE] = [200, 1 << 20];

class Reading {
  /** @param {string} path */
  constructor(path) {
    this.own = path.startsWith(`${SITE}/`) ? siteFile(path.slice(SITE.length + 1)) : undefined;
    this.file = this.own ? undefined : fs.openSync(path, "r");
    this.status = this.file === undefined ? undefined : fs.fstatSync(this.file);
    this.length = this.own?.length ?? this.status?.size;
  }

  /** @param {number} at @param {number} length */
  read(at, length) {
    if (this.own) return this.own.subarray(at, at + length);
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, fs.readSync(Number(this.file), bytes, 0, length, this.status?.isFile() ? at : null));
  }

  close() {
    if (this.file !== undefined) fs.closeSync(this.file);
  }
}

/** @param {boolean} isAllowed @param {string} path */
function only(isAllowed, path) {
  if (!isAllowed) throw new Error("a sketch may not reach that");
  return path;
}

export class Files {
  leave = new Leave();
  /** @type {Map<number, Reading | Draft | Ffmpeg>} */
  #open = new Map();
  #lastHandle = 0;

  /** @param {Request} request @param {Buffer} bytes */
  async obey(request, bytes) {
    const { leave } = this;
    const path = "path" in request ? fromRust(request.path) : "";
    switch (request.do) {
      case "allow":
        return leave.allow(request.leave);
      case "stamp": {
        // A link that leads nowhere still has the name.
        const status = ifPossible(() => fs.statSync(path)) ?? fs.lstatSync(path);
        return [status.isDirectory(), status.isFile(), status.size, Math.max(Math.floor(status.mtimeMs), 0)];
      }
      case "list":
        return fs.readdirSync(only(leave.mayList(fromRust(request.folder)), fromRust(request.folder)));
      case "real":
        leave.noteLookingFor(path);
        return forRust(fs.realpathSync.native(path));
      case "target":
        return forRust(target(path));
      case "isSame":
        return real(fromRust(request.one)) === real(fromRust(request.other));
      case "open": {
        const isOurs = path.startsWith(`${SITE}/`) && siteFile(path.slice(SITE.length + 1));
        const reading = new Reading(isOurs ? path : only(leave.mayRead(path) || this.#isScratch(path), path));
        return [this.#keep(reading), reading.length];
      }
      case "read":
        return this.#get(request, Reading).read(request.at, Math.min(request.length, MOST_AT_ONCE));
      case "create":
        return this.#keep(new Draft(only(leave.mayWrite(path, request.replaces), path), request.replaces));
      case "scratch": {
        const beside = fromRust(request.beside);
        const draft = new Draft(only(leave.mayWrite(beside, false), beside), false);
        return [this.#keep(draft), forRust(String(draft.scratch))];
      }
      case "write":
        return this.#get(request, this.#open.get(request.handle) instanceof Ffmpeg ? Ffmpeg : Draft).write(bytes);
      case "finish":
        return this.#get(request, Draft).finish(request.isWorthKeeping);
      case "close":
        this.#open.get(request.handle)?.close();
        return void this.#open.delete(request.handle);
      case "encoders": {
        const ffmpeg = new Ffmpeg(["-encoders"]);
        await ffmpeg.started;
        return [await ffmpeg.wait(), (await ffmpeg.outcome)[0]];
      }
      case "ffmpeg": {
        const scratchOnly = (/** @type {string} */ own) => only(this.#isScratch(fromRust(own)), fromRust(own));
        const ffmpeg = Ffmpeg.of(request.parts.map(([options, own]) => [options, scratchOnly(own)]));
        return ffmpeg.started.then(() => this.#keep(ffmpeg));
      }
      case "end":
        return void this.#get(request, Ffmpeg).child.stdin.end();
      case "wait":
        return this.#get(request, Ffmpeg).wait();
      default:
        throw new Error("there is no such request");
    }
  }

  closeAll() {
    // An ffmpeg comes later than its files, and must let go of them first.
    for (const open of [...this.#open.values()].reverse()) open.close();
    this.#open.clear();
  }

  /** @param {string} path */
  #isScratch(path) {
    return [...this.#open.values()].some(
      (open) => open instanceof Draft && open.scratch && real(open.scratch) === real(path),
    );
  }

  /** @param {Reading | Draft | Ffmpeg} open */
  #keep(open) {
    if (this.#open.size < MOST_OPEN) return (this.#open.set(++this.#lastHandle, open), this.#lastHandle);
    open.close();
    throw new Error(`too many files are open: the limit is ${MOST_OPEN}`);
  }

  /** @template {Function} Kind @param {{ handle: number }} request @param {Kind} kind @returns {Kind["prototype"]} */
  #get({ handle }, kind) {
    const open = this.#open.get(handle);
    if (!(open instanceof kind)) throw new Error("that is not open");
    return open;
  }
}
