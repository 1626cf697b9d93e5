// The room beside a script for its editor, which is fetched when it is first opened, and the editor's way to the player.

/** @import { Bench, Editor, OpenEditor } from "../editor/bench.js" */
/** @import { Changes, Code, FromWorker } from "../messages.js" */
/** @import { CodeStatus, Status } from "../protocol.js" */
import { asset } from "./assets.js";
import { make, prefersStillness, wordsOf } from "./dom.js";
import { saveFile } from "./downloads.js";
import { THE_END } from "./moment.js";
import { say } from "./notices.js";
import * as store from "./store.js";

/** Of a version's picture, in pixels. */
const SIDE = 240;
const NOT_THE_LATEST = "That is of the last version that worked. To send the code as it is now, press zip.";

/** @type {Promise<{ openEditor: OpenEditor }> | undefined} */
let loading;

function loadEditor() {
  loading ??= asset("editor.js").then(
    (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))),
  );
  loading.catch(() => (loading = undefined));
  return loading;
}

export class Workbench {
  /** That of the page while it shows this sketch. It changes when the user's own copy is made. */
  address = location.href;
  #pane = make("section", { className: "editor", ariaLabel: "code", hidden: true });
  /** @type {Editor | undefined} */
  #editor;
  /** The files that the worker has, by path. @type {Code["files"]} */
  #sent = new Map();
  /** Whoever is waiting for the worker's code, or for its pictures. @type {Record<string, ((answer: FromWorker) => void)[]>} */
  #waiting = { code: [], portrait: [] };

  /** @param {HTMLElement} sketch @param {import("./player.js").Player} player @param {() => Status | undefined} status */
  constructor(sketch, player, status) {
    this.element = make("div", { className: "workbench" }, this.#pane, make("div", { className: "place" }, sketch));
    this.player = player;
    this.status = status;
  }

  get isOpen() {
    return !this.#pane.hidden;
  }

  get isInUse() {
    return this.#editor !== undefined;
  }

  /** For a screen that starts with its editor. @param {import("./sketch.js").Opening} opening */
  async begin({ toOpen, files, code, project }) {
    this.#pane.hidden = false;
    const editor = await this.#open(code ?? String(project));
    this.#editor = editor;
    await (editor.suspect === "running" ? this.player.start() : this.player.start(toOpen, files));
    if (!editor.suspect) editor.run();
  }

  async toggle() {
    this.#pane.hidden = this.isOpen;
    if (this.#editor || !this.isOpen) return this.isOpen ? this.#editor?.focus() : this.player.stage.canvas.focus();
    try {
      const answer = await this.#ask({ type: "code" }, "code");
      if (answer.type === "code" && answer.code) this.#editor ??= await this.#open(answer.code);
    } catch (error) {
      this.#pane.hidden = true;
      say(wordsOf(error), "alarm");
    }
  }

  /** @param {FromWorker} message */
  hear(message) {
    this.#waiting[message.type]?.shift()?.(message);
    if (message.type === "refused") this.#editor?.refuse(message.edit, message.message);
    if (message.type === "failed") this.#recover(message.message);
  }

  /** @param {number} edit @param {CodeStatus | null} code */
  report(edit, code) {
    if (code) this.#editor?.report(edit, code);
  }

  /** For when the take is handed on. */
  warnOfLaterCode() {
    if (this.#editor?.isAhead()) say(NOT_THE_LATEST, "alarm");
  }

  async close() {
    await this.#editor?.close();
  }

  /** If new code has brought the worker down, another goes on with the take, which has the last that worked. @param {string} why */
  async #recover(why) {
    const file = this.status()?.takeFile;
    if (this.player.isRunning) return;
    [this.#sent, this.#waiting] = [new Map(), { code: [], portrait: [] }];
    this.#pane.hidden = false;
    const wasNewCode = this.#editor?.stop(why);
    await this.player.writer.done;
    const found = wasNewCode && file ? await store.findTake(file) : undefined;
    const toOpen = found && { source: found.path, claim: /** @type {const} */ ("resume"), at: THE_END, paused: false };
    if (this.element.isConnected) await this.player.start(toOpen, found?.files);
  }

  /** @param {import("../messages.js").ToWorker} question @param {string} answer @returns {Promise<FromWorker>} */
  #ask(question, answer) {
    this.player.send(question);
    return new Promise((resolve) => this.#waiting[answer].push(resolve));
  }

  /** @param {Code | string} source */
  async #open(source) {
    /** @type {Bench} */
    const bench = {
      ...{ store, say, saveFile },
      run: (code, edit, seed, isHurried) => this.run(code, edit, seed, isHurried),
      seed: () => this.status()?.seed,
      copyLink: () =>
        this.status()
          ? this.player.send({ type: "link", site: location.href })
          : say("There is no link until the sketch runs."),
      hide: () => this.toggle(),
      portray: async () => {
        const answer = await this.#ask({ type: "portray", side: SIDE }, "portrait");
        return answer.type === "portrait" ? answer.jpeg : undefined;
      },
      showAs: (id) => {
        // The back button leads to a link's original.
        history[location.hash.startsWith("#take=") ? "pushState" : "replaceState"](null, "", `#code=${id}`);
        this.address = location.href;
      },
    };
    return (await loadEditor()).openEditor(this.#pane, bench, source);
  }

  /** @type {Bench["run"]} */
  run({ name, entry, files }, edit, seed, isHurried) {
    const root = `code/${name.replace(/[/\\.]/g, "-") || "sketch"}`;
    const all = new Map([...files].map(([file, contents]) => [`${root}/${file}`, contents]));
    /** @type {Changes} */
    const changes = new Map([...this.#sent.keys()].filter((path) => !all.has(path)).map((path) => [path, undefined]));
    for (const [path, contents] of all) {
      if (contents === this.#sent.get(path)) continue;
      changes.set(path, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
    }
    this.#sent = all;
    const toOpen = { source: `${root}/${entry}`, root, seed: seed?.toString(), at: 0, paused: prefersStillness() };
    this.player.send({ type: "files", files: changes });
    this.player.send({ type: "edit", edit, toOpen, room: this.player.stage.room(), isHurried });
  }
}
