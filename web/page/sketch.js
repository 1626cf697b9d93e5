// An open sketch: its worker, with the canvas, the timeline and the panel around it.

/** @import { Files, FromWorker, ToWorker } from "../messages.js" */
/** @import { Alarm, Command, Emphasis, Report, Status, ToOpen } from "../protocol.js" */
import { make, wordsOf } from "./dom.js";
import { makeDownloads } from "./downloads.js";
import { readFiles } from "./files.js";
import { listenTo } from "./input.js";
import { makeAlarms, makePanel } from "./panel.js";
import { Speakers } from "./speakers.js";
import { keep } from "./store.js";
import { makeTransport } from "./transport.js";
import { startWorker } from "./workers.js";

/**
 * What the parts of the screen can do.
 * @typedef {object} Session
 * @property {(command: Command) => void} send
 * @property {(files: File[], command: (path: string) => Command) => void} sendWith
 * @property {(message: ToWorker) => void} ask Asks the sketch's worker for a link or a download.
 * @property {(text: string, emphasis?: Emphasis) => void} say
 * @property {() => string} touchAdvice
 * @property {Speakers} speakers
 */

/** In pixels. A phone has more than it can draw at 60 frames a second. */
const MOST_AREA = 1200 * 1200;
/** In milliseconds. */
const SETTLING = 150;
const PATIENCE = 6000;
const LONGEST_CLOSING = 600;
/** @type {Alarm} */
const NOT_STORED = {
  trouble: "This browser's storage is full or forbidden, so the take will not outlast the page.",
  advice: "Copy its link, or save it.",
};

/**
 * @param {HTMLElement} root
 * @param {string} book
 * @param {ToOpen} toOpen
 * @param {Files} files
 * @param {(message: string) => void} fail
 * @returns {Promise<import("./main.js").Screen>}
 */
export async function showSketch(root, book, toOpen, files, fail) {
  const [ending, address] = [new AbortController(), location.href];
  /** @type {Status | undefined} */
  let status;
  let sent = 0;
  let heardAt = performance.now();
  let isStored = true;
  let noted = "";
  let whenClosed = () => {};

  /** @type {Session} */
  const session = {
    send(command) {
      sent += 1;
      worker.send({ type: "command", command });
    },
    async sendWith(chosen, command) {
      try {
        const { path, files } = await readFiles(chosen);
        worker.send({ type: "files", files });
        session.send(command(path));
      } catch (error) {
        session.say(wordsOf(error), "alarm");
      }
    },
    ask: (message) => worker.send(message),
    say: (text, emphasis = "quiet") => transport.say(text, emphasis),
    touchAdvice: () => input.touchAdvice(),
    speakers: new Speakers(ending.signal),
  };
  const canvas = make("canvas", { tabIndex: 0, role: "application" });
  const alarms = makeAlarms();
  const stage = make("div", { className: "stage" }, canvas, alarms.element);
  const transport = makeTransport(session);
  const downloads = makeDownloads(session, ending.signal);
  const panel = makePanel(session, downloads.element);
  const input = listenTo(canvas, session, ending.signal);
  root.replaceChildren(make("div", { className: "sketch" }, stage, transport.element, panel.element));

  /** So that a reload, or coming back, goes on from here. @param {Status} status */
  function noteMoment({ position, length, isPaused, takeFile }) {
    const at = position < length || isPaused ? position : Number.MAX_SAFE_INTEGER;
    const key = `${takeFile} ${Math.floor(at / 60)} ${isPaused}`;
    if (key === noted || location.href !== address) return;
    history.replaceState({ file: takeFile, at, paused: isPaused }, "");
    noted = key;
  }

  /** @param {Extract<FromWorker, { type: "report" }>} message */
  function show({ json, heard, busyMs, memory }) {
    /** @type {Report} */
    const report = JSON.parse(json);
    const isAnotherSketch = report.status.sketch.name !== status?.sketch.name;
    status = report.status;
    if (isAnotherSketch) {
      document.title = `${status.sketch.name} · ${book}`;
      canvas.focus({ preventScroll: true });
    }
    for (const { text, emphasis } of report.news) session.say(text, emphasis);
    stage.style.background = `rgb(${status.background})`;
    alarms.show(isStored ? status.panel.alarms : [...status.panel.alarms, NOT_STORED]);
    input.show(status);
    noteMoment(status);
    // A slider must not jump back while what it asked for is on its way.
    if (heard === sent || isAnotherSketch) {
      transport.show(status);
      panel.show(status);
    }
    stage.dispatchEvent(new CustomEvent("status", { detail: { status, busyMs, memory }, bubbles: true }));
  }

  const worker = await startWorker((message) => {
    heardAt = performance.now();
    if (message.type === "keep") {
      keep(message.path, message.contents).then(
        () => (isStored = true),
        () => (isStored = false),
      );
    } else if (message.type === "closed") whenClosed();
    else if (ending.signal.aborted) return;
    else if (message.type === "failed" && (message.isFatal || !status)) fail(message.message);
    else if (message.type === "failed") session.say(message.message, "alarm");
    else if (message.type === "sound") session.speakers.play(message.samples);
    else if (message.type === "report") show(message);
    else downloads.hear(message);
  });

  function room() {
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_AREA) / Math.min(stage.clientWidth, stage.clientHeight));
    const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) =>
      Math.max(Math.round(side * scale) || 0, 16),
    );
    return { width, height };
  }
  let settling = 0;
  const watcher = new ResizeObserver(() => {
    clearTimeout(settling);
    settling = setTimeout(() => session.send({ do: "resize", ...room() }), SETTLING);
  });
  worker.send({ type: "files", files });
  worker.send({ type: "play", toOpen, room: room(), canvas: canvas.transferControlToOffscreen() });
  watcher.observe(stage);
  const tellVisibility = () => {
    heardAt = performance.now();
    worker.send({ type: "hidden", isHidden: document.hidden });
  };
  document.addEventListener("visibilitychange", tellVisibility, ending);
  const watchdog = setInterval(() => {
    if (!document.hidden && performance.now() - heardAt > PATIENCE)
      session.say("This is taking very long. The take is kept, and the gallery is a way out.", "alarm");
  }, 1000);

  return {
    open: (chosen) => session.sendWith(chosen, (path) => ({ do: "open", path })),
    async close() {
      ending.abort();
      watcher.disconnect();
      clearInterval(watchdog);
      worker.send({ type: "close" });
      await new Promise((resolve) => {
        whenClosed = () => resolve(undefined);
        setTimeout(whenClosed, LONGEST_CLOSING);
      });
      worker.end();
    },
  };
}
