// An open sketch: its player, with the stage, the timeline and the panel around it, and a script's editor beside it.

/** @import { Code, Files, FromWorker, ToWorker } from "../messages.js" */
/** @import { Alarm, Command, Report, Status, ToOpen } from "../protocol.js" */
import { button, make, wordsOf } from "./dom.js";
import { isDeed } from "./doorkeeper.js";
import { offerFile, saveFile, startDownload } from "./downloads.js";
import { mayBeCode, readFiles } from "./files.js";
import { showHelp } from "./help.js";
import { makeLinkField } from "./link.js";
import { Midi } from "./midi.js";
import { noteMoment } from "./moment.js";
import { forgetTrouble, say } from "./notices.js";
import { makePanel } from "./panel.js";
import { Player } from "./player.js";
import { followSaves } from "./served.js";
import { Speakers } from "./speakers.js";
import { makeStage } from "./stage.js";
import { keepStar, starsOf } from "./stars.js";
import { makeTransport } from "./transport.js";
import { makeWall } from "./wall.js";
import { Workbench } from "./workbench.js";

/**
 * What the parts of the screen can do.
 * @typedef {object} Session
 * @property {(command: Command) => void} send
 * @property {(files: File[], command: (path: string) => Command) => void} sendWith
 * @property {(files: File[]) => void} open
 * @property {(message: ToWorker) => void} ask Asks the sketch's worker for a link or a download.
 * @property {() => void} showHelp
 * @property {Speakers} speakers
 */

/**
 * What a screen starts with. With `code` or a `project`, it is a script, and the editor runs that.
 * @typedef {object} Opening
 * @property {ToOpen} [toOpen]
 * @property {Files} [files]
 * @property {boolean} [isScript]
 * @property {boolean} [isFollowed] Whether its code is in a folder, under `npx wanderbook run`.
 * @property {Code} [code]
 * @property {string} [project] The id of one that is stored.
 */

/**
 * The ways to another screen.
 * @typedef {object} Ways
 * @property {(message: string) => void} fail
 * @property {() => void} openAsScript The same again, in the sandbox.
 * @property {(files: File[]) => void} openFiles
 */

/** In milliseconds. */
const SETTLING = 150;
const STILL_THE_LAST = "What runs is the last version that worked. The terminal may say more.";
const STAR_NOT_STORED = "This browser's storage is full or forbidden, so stars will not outlast the page.";
/** @type {Alarm} */
const NOT_STORED = {
  trouble: "This browser's storage is full or forbidden, so the take will not outlast the page.",
  advice: "Copy its link, or save it.",
};
/** @type {Alarm} */
const STUCK = { trouble: "This is taking very long.", advice: "The take is kept, and the gallery is a way out." };

/**
 * @param {HTMLElement} root
 * @param {string} book
 * @param {Opening} opening
 * @param {Ways} ways
 * @returns {Promise<import("./main.js").Screen>}
 */
export async function showSketch(root, book, opening, ways) {
  const [ending, { toOpen, files }] = [new AbortController(), opening];
  const isEdited = Boolean(opening.code ?? opening.project);
  /** @type {Status | undefined} */
  let status;
  /** The last that were opened. @type {File[]} */
  let chosen = [];
  /** A script must not be able to start workers by itself. */
  let wantsWall = false;

  /** @type {Session} */
  const session = {
    send(command) {
      if (isDeed(command)) {
        forgetTrouble();
        link.hide();
      }
      if (!status) return;
      const step = command.do === "choose" ? command.step : undefined;
      if (step?.kind === "star" && !keepStar(status.sketch.name, step.seed, step.isOn)) say(STAR_NOT_STORED, "alarm");
      midi.note(command);
      wantsWall ||= step?.kind === "toggleWall";
      player.send({ type: "command", command });
    },
    async sendWith(files, command) {
      try {
        const read = await readFiles((chosen = files));
        player.send({ type: "files", files: read.files });
        session.send(command(read.path));
      } catch (error) {
        say(wordsOf(error), "alarm");
      }
    },
    open: (files) =>
      mayBeCode(files) || !status ? ways.openFiles(files) : session.sendWith(files, (path) => ({ do: "open", path })),
    ask(message) {
      forgetTrouble();
      player.send(message);
    },
    showHelp: () => status && showHelp(status.sketch),
    speakers: new Speakers(ending.signal),
  };
  const midi = new Midi(session.send, ending.signal);
  const isScript = isEdited || Boolean(opening.isScript);
  const [stage, link] = [makeStage(session, isScript, ending.signal), makeLinkField(session, () => panel.reveal())];
  const panel = makePanel(session, link.element, stage.tools.advice);
  const codeOpener = Object.assign(
    button("code", () => workbench.toggle()),
    { className: "code-opener" },
  );
  const transport = makeTransport(session, isScript && !opening.isFollowed && codeOpener, panel.opener);
  const player = new Player(stage, isScript, hear);
  const wall = makeWall(session, isScript, ending.signal);
  const parts = [stage.element, wall.element, stage.tools.element, transport.element, panel.element];
  const workbench = new Workbench(make("div", { className: "sketch" }, ...parts), player, () => status);
  root.replaceChildren(workbench.element);

  /** @param {FromWorker | { type: "slow" }} message */
  function hear(message) {
    if (message.type === "link" || message.type === "download") workbench.warnOfLaterCode();
    if (message.type === "exported") saveFile(message);
    else if (message.type === "download")
      startDownload(message.download, message.files).catch((error) => say(wordsOf(error), "alarm"));
    else if (ending.signal.aborted) return;
    else if (message.type === "failed") fail(message);
    else if (message.type === "isScript" && status) ways.openFiles(chosen);
    else if (message.type === "isScript") ways.openAsScript();
    else if (message.type === "slow") stage.showAlarms([STUCK]);
    else if (message.type === "wall") wall.draw(message);
    else if (message.type === "offered") offerFile(message);
    else if (message.type === "sound") session.speakers.play(message.samples);
    else if (message.type === "report") show(message);
    else if (message.type === "link") link.copy(message.link);
    else if (message.type === "noLink") link.refuse(message.message);
    else workbench.hear(message);
  }

  /** @param {Extract<FromWorker, { type: "failed" }>} failure */
  function fail(failure) {
    if (status && !failure.isFatal) return say(failure.message, "alarm");
    if (!workbench.isInUse) return ways.fail(failure.message);
    stage.showAlarms([]);
    wall.forget();
    wall.element.hidden = true;
    workbench.hear(failure);
    status = undefined;
  }

  /** @param {Extract<FromWorker, { type: "report" }>} message */
  function show({ json, heard, edit, busyMs, memory }) {
    /** @type {Report} */
    const report = JSON.parse(json);
    const before = status;
    status = report.status;
    midi.follow(status, before);
    const isAnotherSketch = status.sketch.name !== before?.sketch.name;
    if (isAnotherSketch) {
      document.title = `${status.sketch.name} · ${book}`;
      stage.introduce();
      resize();
      const seeds = starsOf(status.sketch.name);
      if (seeds.length > 0) session.send({ do: "choose", step: { kind: "remember", seeds } });
    }
    for (const { text, emphasis } of report.news)
      if (!(workbench.isOpen && report.code && isSaidOfCode(text, report.code))) say(text, emphasis);
    stage.show(status);
    if (wantsWall) wall.show(status);
    // Otherwise the editor shows it.
    const trouble = opening.isFollowed && !report.code?.isBeingTried && report.code?.refusal;
    const own = [...(trouble ? [{ trouble, advice: STILL_THE_LAST }] : []), ...(player.isStored ? [] : [NOT_STORED])];
    stage.showAlarms([...status.panel.alarms, ...own]);
    // A slider must not jump back while what it asked for is on its way.
    if (heard === player.sent || isAnotherSketch) {
      transport.show(status);
      panel.show(status);
    }
    workbench.report(edit, report.code);
    if (!status.isViewed) player.hold(status.takeFile);
    else if (toOpen && files?.has(toOpen.source)) player.hold(toOpen.source);
    // The history must not name a take, or a frame, that is not stored yet.
    player.writer.done.then(() => {
      if (ending.signal.aborted || location.href !== workbench.address) return;
      noteMoment(report.status);
      stage.element.dispatchEvent(new CustomEvent("status", { detail: { ...report, busyMs, memory }, bubbles: true }));
    });
  }

  let settling = 0;
  function resize() {
    clearTimeout(settling);
    settling = setTimeout(() => session.send({ do: "resize", ...stage.room() }), SETTLING);
  }

  const watcher = new ResizeObserver(resize);
  watcher.observe(stage.element);
  document.addEventListener(
    "visibilitychange",
    () => player.send({ type: "hidden", isHidden: document.hidden }),
    ending,
  );
  const screen = {
    open: session.open,
    async close() {
      ending.abort();
      watcher.disconnect();
      await Promise.all([workbench.close(), player.close()]);
    },
  };
  await (isEdited ? workbench.begin(opening) : player.start(toOpen, files)).catch(async (error) => {
    await screen.close();
    throw error;
  });
  if (opening.isFollowed) followSaves((code, edit) => workbench.run(code, edit, undefined, false), ending.signal);
  return screen;
}

/** Whether some news is in the editor already, at its line. @param {string} text @param {NonNullable<Report["code"]>} code */
const isSaidOfCode = (text, { warnings, failure }) =>
  [...warnings, failure].some((own) => own && text.includes(own.slice(0, 40)));
