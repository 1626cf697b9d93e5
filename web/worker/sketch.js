// An open sketch, ticked in real time.

/** @import { Changes, ToWorker } from "../messages.js" */
import { OpenSketch } from "wanderbook-player";
import { fail, handsOver, painter, tell, tellCode, wordsOf } from "./host.js";
import { hurry } from "./surroundings.js";

/** In milliseconds. */
const REPORT_EVERY = 60;

export class Ticker {
  /** @type {number | undefined} */
  #timer;
  #isHidden = false;
  #hasSounded = false;
  #heard = 0;
  #edit = 0;
  /** Whether that edit is still catching up. */
  #isTrying = false;
  #busyMs = 0;
  #reportedAt = -Infinity;
  /** They are stored together, so that a take is never half renamed. @type {Changes} */
  #changes = new Map();
  /** A timer waits at least 4 ms, and a message none. */
  #atOnce = new MessageChannel();

  /** @param {Extract<ToWorker, { type: "play" | "edit" }>} message @param {OffscreenCanvas} canvas @param {WebAssembly.Memory} memory */
  constructor(message, canvas, memory) {
    const { toOpen, room } = message;
    this.#edit = message.type === "edit" ? message.edit : 0;
    this.memory = memory;
    this.sketch = new OpenSketch(JSON.stringify(toOpen), room.width, room.height, {
      paint: painter(canvas),
      sound: (samples) => this.#tellSound(samples),
      keep: (path, contents) => this.#changes.set(path, contents),
      save: (name, contents) => tell({ type: "exported", name, contents, remarks: "" }),
    });
    this.#atOnce.port1.onmessage = () => {
      if (this.#timer === undefined) this.#tick();
    };
    this.#tick();
  }

  /** @param {Extract<ToWorker, { type: "edit" }>} message @param {OffscreenCanvas} canvas @param {WebAssembly.Memory} memory */
  static ofFirstEdit(message, canvas, memory) {
    hurry(message.isHurried);
    try {
      return new Ticker(message, canvas, memory);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return void tell({ type: "refused", edit: message.edit, message: wordsOf(error) });
    }
  }

  /** @param {Extract<ToWorker, { type: "edit" }>} message */
  edit({ edit, toOpen, isHurried }) {
    this.sketch.edit(toOpen.source, toOpen.root ?? "");
    [this.#edit, this.#isTrying] = [edit, true];
    hurry(isHurried);
    this.#wake(0);
  }

  /** @param {ToWorker} message */
  async obey(message) {
    switch (message.type) {
      case "command":
        if (message.command.do !== "midi") this.#heard += 1;
        this.sketch.obey(JSON.stringify(message.command));
        if (handsOver()) this.sketch.report();
        return this.#wake(0);
      case "code":
        return tellCode((host) => this.sketch.code(host));
      case "hidden":
        this.#isHidden = message.isHidden;
        this.sketch.store();
        this.#report(performance.now());
        return this.#wake(0);
      case "link":
        try {
          return tell({ type: "link", link: JSON.parse(this.sketch.link(message.site)) });
        } catch (error) {
          return tell({ type: "noLink", message: wordsOf(error) });
        }
      case "download": {
        const files = new Map();
        const host = { keep: files.set.bind(files) };
        const json = message.isOfStarred ? this.sketch.downloadStarred(host) : this.sketch.download(host);
        return tell({ type: "download", download: JSON.parse(json), files });
      }
      case "wall": {
        const files = new Map();
        const [number, lengths] = this.sketch.wall({ keep: files.set.bind(files) });
        return tell({ type: "wall", planNumber: Number(number), lengths, files });
      }
      case "close":
        this.#isHidden = true;
        this.sketch.store();
        this.#tellChanges();
        return tell({ type: "closed" });
    }
  }

  /** @param {number} wait */
  #wake(wait) {
    clearTimeout(this.#timer);
    this.#timer = wait > 0 ? setTimeout(() => this.#tick(), Math.ceil(wait)) : undefined;
    if (wait <= 0) this.#atOnce.port2.postMessage(null);
  }

  #tick() {
    if (this.#isHidden) return;
    try {
      const start = performance.now();
      const wait = this.sketch.tick();
      const hasJustTried = this.#isTrying && !this.sketch.isTrying();
      if (hasJustTried || start - this.#reportedAt >= REPORT_EVERY) this.#report(start);
      if (hasJustTried || !this.#isTrying) hurry((this.#isTrying = false));
      this.#tellChanges();
      this.#busyMs += performance.now() - start;
      this.#wake(Math.min(wait, REPORT_EVERY));
    } catch (error) {
      fail(error);
    }
  }

  /** @param {number} now */
  #report(now) {
    this.#reportedAt = now;
    const [json, memory] = [this.sketch.report(), this.memory.buffer.byteLength];
    this.#tellChanges();
    tell({ type: "report", json, heard: this.#heard, edit: this.#edit, busyMs: this.#busyMs, memory });
  }

  /** Many sketches never make a sound. The speakers fade in, so the first has a silent frame before it. @param {Float32Array} samples */
  #tellSound(samples) {
    if (!this.#hasSounded && !samples.some(Boolean)) return;
    if (!this.#hasSounded) tell({ type: "sound", samples: new Float32Array(samples.length) });
    this.#hasSounded = true;
    tell({ type: "sound", samples: samples.slice() });
  }

  #tellChanges() {
    if (this.#changes.size > 0) tell({ type: "store", changes: this.#changes });
    this.#changes.clear();
  }
}
