// An open sketch, ticked in real time.

/** @import { Changes, ToWorker } from "../messages.js" */
import { OpenSketch } from "wanderbook-player";
import { fail, painter, tell, wordsOf } from "./host.js";

/** In milliseconds. */
const REPORT_EVERY = 60;

export class Ticker {
  /** @type {number | undefined} */
  #timer;
  #isHidden = false;
  #heard = 0;
  #busyMs = 0;
  #reportedAt = -Infinity;
  /** They are stored together, so that a take is never half renamed. @type {Changes} */
  #changes = new Map();
  /** A timer waits at least 4 ms, and a message none. */
  #atOnce = new MessageChannel();

  /** @param {Extract<ToWorker, { type: "play" }>} message @param {WebAssembly.Memory} memory */
  constructor({ toOpen, room, canvas }, memory) {
    this.memory = memory;
    this.sketch = new OpenSketch(JSON.stringify(toOpen), room.width, room.height, {
      paint: painter(canvas),
      sound: (samples) => tell({ type: "sound", samples: samples.slice() }),
      keep: (path, contents) => this.#changes.set(path, contents),
      save: (name, contents) => tell({ type: "exported", name, contents, remarks: "" }),
    });
    this.#atOnce.port1.onmessage = () => {
      if (this.#timer === undefined) this.#tick();
    };
    this.#tick();
  }

  /** @param {ToWorker} message */
  async obey(message) {
    switch (message.type) {
      case "command":
        this.#heard += 1;
        this.sketch.obey(JSON.stringify(message.command));
        return this.#wake(0);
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
        const json = this.sketch.download({ keep: (path, contents) => files.set(path, contents) });
        return tell({ type: "download", download: JSON.parse(json), files });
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
      if (start - this.#reportedAt >= REPORT_EVERY) this.#report(start);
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
    tell({ type: "report", json, heard: this.#heard, busyMs: this.#busyMs, memory });
  }

  #tellChanges() {
    if (this.#changes.size > 0) tell({ type: "store", changes: this.#changes });
    this.#changes.clear();
  }
}
