// An open sketch: its worker, with the stage, the timeline and the panel around it.

/** @import { Changes, Files, FromWorker, ToWorker } from "../messages.js" */
/** @import { Alarm, Command, Report, Status, ToOpen } from "../protocol.js" */
import { make, wordsOf } from "./dom.js";
import { saveFile, startDownload } from "./downloads.js";
import { readFiles } from "./files.js";
import { showHelp } from "./help.js";
import { makeLinkField } from "./link.js";
import { noteMoment } from "./moment.js";
import { forgetTrouble, say } from "./notices.js";
import { makePanel } from "./panel.js";
import { Speakers } from "./speakers.js";
import { makeStage } from "./stage.js";
import { Writer, holdOpen } from "./store.js";
import { makeTransport } from "./transport.js";
import { startWorker } from "./workers.js";

/**
 * What the parts of the screen can do.
 * @typedef {object} Session
 * @property {(command: Command) => void} send
 * @property {(files: File[], command: (path: string) => Command) => void} sendWith
 * @property {(message: ToWorker) => void} ask Asks the sketch's worker for a link or a download.
 * @property {() => void} showHelp
 * @property {Speakers} speakers
 */

/** In milliseconds. */
const [SETTLING, PATIENCE, LONGEST_CLOSING] = [150, 6000, 1500];
/** @type {Alarm} */
const NOT_STORED = {
  trouble: "This browser's storage is full or forbidden, so the take will not outlast the page.",
  advice: "Copy its link, or save it.",
};
/** @type {Alarm} */
const STUCK = { trouble: "This is taking very long.", advice: "The take is kept, and the gallery is a way out." };

/** Whether the user meant it, as they do not a resize or a pointer that passes. @param {Command} command */
const isDeed = (command) => command.do !== "resize" && !(command.do === "gesture" && "pointer" in command.gesture);

/**
 * @param {HTMLElement} root
 * @param {string} book
 * @param {ToOpen} toOpen
 * @param {Files} files
 * @param {(message: string) => void} fail
 * @returns {Promise<import("./main.js").Screen>}
 */
export async function showSketch(root, book, toOpen, files, fail) {
  const [ending, address, writer] = [new AbortController(), location.href, new Writer(files)];
  const worker = await startWorker(hear);
  /** @type {Status | undefined} */
  let status;
  let [sent, heardAt, isStored] = [0, performance.now(), true];
  /** The take that this tab has open, for as long as it has. */
  let held = { path: "", ending: new AbortController() };
  let whenClosed = () => {};

  /** @type {Session} */
  const session = {
    send(command) {
      if (isDeed(command)) {
        forgetTrouble();
        link.hide();
      }
      sent += 1;
      worker.send({ type: "command", command });
    },
    async sendWith(chosen, command) {
      try {
        const { path, files } = await readFiles(chosen);
        worker.send({ type: "files", files });
        session.send(command(path));
      } catch (error) {
        say(wordsOf(error), "alarm");
      }
    },
    ask(message) {
      forgetTrouble();
      worker.send(message);
    },
    showHelp: () => status && showHelp(status.sketch),
    speakers: new Speakers(ending.signal),
  };
  const [stage, link] = [makeStage(session, ending.signal), makeLinkField(session)];
  const panel = makePanel(session, link.element, stage.tools.advice);
  const transport = makeTransport(session, panel.opener);
  const parts = [stage.element, stage.tools.element, transport.element, panel.element];
  root.replaceChildren(make("div", { className: "sketch" }, ...parts));

  /** @param {FromWorker} message */
  function hear(message) {
    heardAt = performance.now();
    if (message.type === "store") store(message.changes);
    else if (message.type === "closed") whenClosed();
    else if (message.type === "exported") saveFile(message);
    else if (message.type === "download")
      startDownload(message.download, message.files).catch((error) => say(wordsOf(error), "alarm"));
    else if (ending.signal.aborted) return;
    else if (message.type === "failed" && (message.isFatal || !status)) fail(message.message);
    else if (message.type === "failed") say(message.message, "alarm");
    else if (message.type === "sound") session.speakers.play(message.samples);
    else if (message.type === "report") show(message);
    else if (message.type === "link") link.copy(message.link);
    else if (message.type === "noLink") link.refuse(message.message);
  }

  /** @param {Changes} changes */
  async function store(changes) {
    const theirs = await writer.write(changes).catch(() => undefined);
    isStored = theirs !== undefined;
    // Seeing another tab's version of its take, the session goes on under another name.
    if (theirs?.size) worker.send({ type: "files", files: theirs });
  }

  /** @param {string} path */
  function hold(path) {
    if (path === held.path) return;
    held.ending.abort();
    held = { path, ending: new AbortController() };
    holdOpen(path, held.ending.signal);
  }

  /** @param {Extract<FromWorker, { type: "report" }>} message */
  function show({ json, heard, busyMs, memory }) {
    /** @type {Report} */
    const report = JSON.parse(json);
    const isAnotherSketch = report.status.sketch.name !== status?.sketch.name;
    status = report.status;
    if (isAnotherSketch) {
      document.title = `${status.sketch.name} · ${book}`;
      stage.introduce(status.sketch);
    }
    for (const { text, emphasis } of report.news) say(text, emphasis);
    stage.show(status);
    stage.showAlarms(isStored ? status.panel.alarms : [...status.panel.alarms, NOT_STORED]);
    // A slider must not jump back while what it asked for is on its way.
    if (heard === sent || isAnotherSketch) {
      transport.show(status);
      panel.show(status);
    }
    if (!status.isViewed || files.has(toOpen.source)) hold(status.isViewed ? toOpen.source : status.takeFile);
    // The history must not name a take, or a frame, that is not stored yet.
    writer.done.then(() => {
      if (ending.signal.aborted || location.href !== address) return;
      noteMoment(report.status);
      stage.element.dispatchEvent(new CustomEvent("status", { detail: { ...report, busyMs, memory }, bubbles: true }));
    });
  }

  let settling = 0;
  const watcher = new ResizeObserver(() => {
    clearTimeout(settling);
    settling = setTimeout(() => session.send({ do: "resize", ...stage.room() }), SETTLING);
  });
  worker.send({ type: "files", files });
  worker.send({ type: "play", toOpen, room: stage.room(), canvas: stage.canvas.transferControlToOffscreen() });
  watcher.observe(stage.element);
  const tellVisibility = () => {
    heardAt = performance.now();
    worker.send({ type: "hidden", isHidden: document.hidden });
  };
  document.addEventListener("visibilitychange", tellVisibility, ending);
  const watchdog = setInterval(() => {
    if (!document.hidden && performance.now() - heardAt > PATIENCE) stage.showAlarms([STUCK]);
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
      await writer.done;
      held.ending.abort();
    },
  };
}
