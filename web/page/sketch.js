// An open sketch: its worker, with the canvas, the timeline and the panel around it.

import { make, wordsOf } from "./dom.js";
import { readFiles } from "./files.js";
import { listenTo } from "./input.js";
import { makePanel } from "./panel.js";
import { makeSaving } from "./saving.js";
import { Speakers } from "./speakers.js";
import { keep } from "./store.js";
import { makeTransport } from "./transport.js";
import { startWorker } from "./workers.js";

/** @typedef {import("../messages.js").Command} Command */
/** @typedef {import("../messages.js").Status} Status */
/**
 * What the parts of the screen can do.
 * @typedef {object} Session
 * @property {(command: Command) => void} send
 * @property {(files: File[], command: (path: string) => Command) => void} sendWith
 * @property {(text: string, isTrouble?: boolean) => void} say
 * @property {Speakers} speakers
 */

/** In pixels. A phone has more than it can draw at 60 frames a second. */
const MOST_AREA = 1200 * 1200;
/** In milliseconds. */
const SETTLING = 150;
const PATIENCE = 6000;
const LONGEST_CLOSING = 600;
const NOT_KEPT =
  "This browser's storage is full or forbidden, so the take will not outlast the page. Copy its link, or save it.";

/**
 * @param {HTMLElement} root
 * @param {string} book
 * @param {import("../messages.js").Wish} wish
 * @param {import("../messages.js").Files} files
 * @param {(message: string) => void} fail
 * @returns {Promise<import("./main.js").Screen>}
 */
export async function showSketch(root, book, wish, files, fail) {
  const [ending, address] = [new AbortController(), location.href];
  const canvas = make("canvas", { tabIndex: 0, role: "application" });
  const [stage, side] = [
    make("div", { className: "stage" }, canvas),
    make("section", { className: "panel", ariaLabel: "settings" }),
  ];
  /** @type {Status | undefined} */
  let status;
  /** @type {((status: Status) => void) | undefined} */
  let showPanel;
  let [sent, heardAt, noted, closed] = [0, performance.now(), "", () => {}];

  /** @type {Session} */
  const session = {
    send: (command) => ((sent += 1), worker.send({ type: "command", command })),
    sendWith(chosen, command) {
      const sendAll = async () => {
        const { path, files } = await readFiles(chosen);
        worker.send({ type: "files", files });
        session.send(command(path));
      };
      sendAll().catch((error) => session.say(wordsOf(error), true));
    },
    say: (text, isTrouble = false) => transport.say(text, isTrouble),
    speakers: new Speakers(ending.signal),
  };
  const transport = makeTransport(session);
  const saving = makeSaving(session, (message) => worker.send(message), ending.signal);
  const input = listenTo(canvas, session, ending.signal);
  root.replaceChildren(make("div", { className: "sketch" }, stage, transport.element, side));

  /** So that a reload, or coming back, goes on from here. */
  const noteMoment = () => {
    if (!status || location.href !== address) return;
    const at = status.position < status.length || status.isPaused ? status.position : Number.MAX_SAFE_INTEGER;
    const key = `${status.file} ${Math.floor(at / 60)} ${status.isPaused}`;
    if (key !== noted) history.replaceState({ file: status.file, at, paused: status.isPaused }, "");
    noted = key;
  };

  const worker = await startWorker((message) => {
    heardAt = performance.now();
    if (message.type === "keep")
      return void keep(message.path, message.contents).catch(() => session.say(NOT_KEPT, true));
    if (message.type === "closed") return closed();
    if (ending.signal.aborted) return;
    switch (message.type) {
      case "failed":
        return message.isFatal || !status ? fail(message.message) : session.say(message.message, true);
      case "sound":
        return session.speakers.play(message.samples);
      case "declarations": {
        const panel = makePanel(message.declarations, session, saving.options(message.declarations));
        side.replaceChildren(panel.element, saving.footer);
        input.describe(message.declarations);
        showPanel = panel.show;
        document.title = `${message.declarations.name} · ${book}`;
        return canvas.focus({ preventScroll: true });
      }
      case "status":
        status = message.status;
        status.news.forEach(({ text, isTrouble }) => session.say(text, isTrouble));
        stage.style.background = status.background;
        stage.dispatchEvent(new CustomEvent("status", { detail: message, bubbles: true }));
        input.show(status);
        saving.show(status);
        noteMoment();
        // A slider must not jump back while what it asked for is on its way.
        if (message.heard < sent) return;
        transport.show(status);
        return showPanel?.(status);
      default:
        return saving.hear(message);
    }
  });

  /** @returns {[number, number]} */
  const room = () => {
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_AREA) / Math.min(stage.clientWidth, stage.clientHeight));
    return [Math.max(Math.round(stage.clientWidth * scale), 16), Math.max(Math.round(stage.clientHeight * scale), 16)];
  };
  let settling = 0;
  const watcher = new ResizeObserver(() => {
    clearTimeout(settling);
    settling = setTimeout(() => session.send({ do: "resize", width: room()[0], height: room()[1] }), SETTLING);
  });
  worker.send({ type: "files", files });
  worker.send({ type: "play", wish: { ...wish, room: room() }, canvas: canvas.transferControlToOffscreen() });
  watcher.observe(stage);
  document.addEventListener(
    "visibilitychange",
    () => ((heardAt = performance.now()), worker.send({ type: "hidden", isHidden: document.hidden })),
    ending,
  );
  const watchdog = setInterval(() => {
    if (!document.hidden && performance.now() - heardAt > PATIENCE)
      session.say("This is taking very long. The take is kept, and the gallery is a way out.", true);
  }, 1000);

  return {
    open: (chosen) => session.sendWith(chosen, (path) => ({ do: "open", path })),
    async close() {
      ending.abort();
      watcher.disconnect();
      clearInterval(watchdog);
      worker.send({ type: "close" });
      await new Promise((resolve) => setTimeout((closed = () => resolve(undefined)), LONGEST_CLOSING));
      worker.end();
    },
  };
}
