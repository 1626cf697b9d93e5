// An open sketch, ticked in real time.

import { Playing } from "wanderbook-player";
import { fail, painter, tell, wordsOf } from "./host.js";

/** In milliseconds. */
const STATUS_EVERY = 60;
const PICTURE_EVERY = 4000;
const PICTURE_SIDE = 192;

export class Player {
  /** @type {number | undefined} */
  #timer;
  #isHidden = false;
  #heard = 0;
  #busyMs = 0;
  #last = { sketch: "", file: "", toldAt: -Infinity, picturedAt: 0 };
  #hasChanged = false;
  /** A timer waits at least 4 ms, and a message none. */
  #atOnce = new MessageChannel();

  /** @param {string} wish @param {OffscreenCanvas} canvas @param {WebAssembly.Memory} memory */
  constructor(wish, canvas, memory) {
    const paint = painter(canvas);
    this.canvas = canvas;
    this.memory = memory;
    this.playing = new Playing(wish, {
      paint: (...picture) => ((this.#hasChanged = true), paint(...picture)),
      sound: (samples) => tell({ type: "sound", samples: samples.slice() }),
      keep: (path, contents) => tell({ type: "keep", path, contents }),
    });
    this.#atOnce.port1.onmessage = () => this.#timer === undefined && this.#tick();
    this.#tick();
  }

  /** @param {import("../messages.js").ToWorker} message */
  obey(message) {
    switch (message.type) {
      case "command":
        this.#heard += 1;
        this.playing.obey(JSON.stringify(message.command));
        return this.#wake(0);
      case "hidden":
        this.#isHidden = message.isHidden;
        this.playing.keepUp();
        return this.#wake(0);
      case "link":
        try {
          return tell({ type: "link", ...JSON.parse(this.playing.link(message.site)) });
        } catch (error) {
          return tell({ type: "noLink", message: wordsOf(error) });
        }
      case "handOver": {
        const files = new Map();
        return tell({
          type: "handedOver",
          source: this.playing.handOver({ keep: (path, contents) => files.set(path, contents) }),
          files,
        });
      }
      case "close":
        this.#isHidden = true;
        this.playing.keepUp();
        return void this.#keepPicture().finally(() => tell({ type: "closed" }));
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
      const wait = this.playing.tick();
      if (start - this.#last.toldAt >= STATUS_EVERY) this.#tellStatus(start);
      this.#busyMs += performance.now() - start;
      this.#wake(Math.min(wait, STATUS_EVERY));
    } catch (error) {
      fail(error);
    }
  }

  /** @param {number} now */
  #tellStatus(now) {
    /** @type {import("../messages.js").Status} */
    const status = JSON.parse(this.playing.status());
    if (status.sketch !== this.#last.sketch)
      tell({ type: "declarations", declarations: JSON.parse(this.playing.declarations()) });
    // The page must not hear of a file before it has it.
    if (status.file !== this.#last.file) this.playing.keepUp();
    Object.assign(this.#last, { sketch: status.sketch, file: status.file, toldAt: now });
    tell({ type: "status", status, heard: this.#heard, busyMs: this.#busyMs, memory: this.memory.buffer.byteLength });
    if (this.#hasChanged && now - this.#last.picturedAt > PICTURE_EVERY) this.#keepPicture().catch(fail);
  }

  /** For the list of recent takes. */
  async #keepPicture() {
    const [path, scale] = [
      `pictures/${this.#last.file}`,
      PICTURE_SIDE / Math.max(this.canvas.width, this.canvas.height),
    ];
    [this.#hasChanged, this.#last.picturedAt] = [false, performance.now()];
    const small = new OffscreenCanvas(Math.ceil(this.canvas.width * scale), Math.ceil(this.canvas.height * scale));
    const context = small.getContext("2d");
    if (context)
      Object.assign(context, { imageSmoothingQuality: "medium" }).drawImage(
        this.canvas,
        0,
        0,
        small.width,
        small.height,
      );
    const picture = await small.convertToBlob({ type: "image/jpeg" });
    tell({ type: "keep", path, contents: new Uint8Array(await picture.arrayBuffer()) });
  }
}
