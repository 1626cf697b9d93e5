// The worker of an open sketch: starting it, storing what it writes, and noticing when it has fallen silent.

/** @import { Changes, Files, FromWorker, Running, ToWorker } from "../messages.js" */
/** @import { ToOpen } from "../protocol.js" */
import { startSandbox } from "./sandbox.js";
import { isServed, keepInFolder } from "./served.js";
import { Writer, holdOpen } from "./store.js";
import { startWorker } from "./workers.js";

/** In seconds. A script's worker is heard from even while a frame goes on. */
const [PATIENCE, LONGEST_SILENCE, LONGEST_CLOSING] = [6, 10, 1.5];
const SILENT = "the sketch was stopped: it has run out of memory, or is stuck in an endless loop";

export class Player {
  /** How many commands it has been sent. A knob's never stop coming, and do not count. */
  sent = 0;
  #isWritten = true;
  #isOverfull = false;
  writer = new Writer(new Map());
  /** @type {Running | undefined} */
  #worker;
  /** Seconds are counted, since a clock would run on while the page itself waits or sleeps. @type {number | undefined} */
  #silence;
  /** The take that this tab has open, for as long as it has. */
  #held = { path: "", ending: new AbortController() };
  #whenClosed = () => {};
  #watchdog = setInterval(() => this.#listenForSilence(), 1000);

  /**
   * @param {ReturnType<typeof import("./stage.js").makeStage>} stage
   * @param {boolean} isScript
   * @param {(message: FromWorker | { type: "slow" }) => void} hear
   */
  constructor(stage, isScript, hear) {
    this.stage = stage;
    this.isScript = isScript;
    this.hear = hear;
  }

  get isStored() {
    return this.#isWritten && !this.#isOverfull;
  }

  get isRunning() {
    return this.#worker !== undefined;
  }

  /** A script's can be started again. With nothing to open, it waits for an edit. @param {ToOpen} [toOpen] @param {Files} files */
  async start(toOpen, files = new Map()) {
    const hear = (/** @type {FromWorker} */ message) => this.#hear(message);
    this.#worker = await (this.isScript ? startSandbox(hear, this.stage.piece) : startWorker("player", hear));
    [this.sent, this.writer] = [0, new Writer(files)];
    this.send({ type: "files", files });
    const canvas = this.isScript ? undefined : this.stage.canvas.transferControlToOffscreen();
    if (toOpen) this.send({ type: "play", toOpen, room: this.stage.room(), canvas });
  }

  /** @param {ToWorker} message */
  send(message) {
    if (message.type === "command" && message.command.do !== "midi") this.sent += 1;
    this.#worker?.send(message);
  }

  /** Tells the other tabs that this take is open. @param {string} path */
  hold(path) {
    if (path === this.#held.path) return;
    this.#held.ending.abort();
    this.#held = { path, ending: new AbortController() };
    holdOpen(path, this.#held.ending.signal);
  }

  async close() {
    clearInterval(this.#watchdog);
    this.send({ type: "close" });
    await new Promise((resolve) => {
      this.#whenClosed = () => resolve(undefined);
      setTimeout(this.#whenClosed, this.isRunning ? 1000 * LONGEST_CLOSING : 0);
    });
    this.#end();
    await this.writer.done;
    this.#held.ending.abort();
  }

  #end() {
    this.#worker?.end();
    this.#worker = this.#silence = undefined;
  }

  /** @param {FromWorker} message */
  #hear(message) {
    this.#silence = 0;
    if (message.type === "failed" && message.isFatal) this.#end();
    if (message.type === "store") this.#store(message.changes);
    else if (message.type === "overfull") this.#isOverfull = true;
    else if (message.type === "closed") this.#whenClosed();
    else this.hear(message);
  }

  /** @param {Changes} changes */
  async #store(changes) {
    this.#isOverfull = false;
    if (isServed) keepInFolder(changes);
    const theirs = await this.writer.write(changes).catch(() => undefined);
    this.#isWritten = theirs !== undefined;
    // Seeing another tab's version of its take, the session goes on under another name.
    if (theirs?.size) this.send({ type: "files", files: theirs });
  }

  #listenForSilence() {
    if (this.#silence === undefined) return;
    const silence = (this.#silence = document.hidden ? 0 : this.#silence + 1);
    if (this.isScript && silence > LONGEST_SILENCE) this.#hear({ type: "failed", message: SILENT, isFatal: true });
    else if (silence > PATIENCE) this.hear({ type: "slow" });
  }
}
