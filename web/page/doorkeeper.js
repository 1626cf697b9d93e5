// A script can tamper with everything in its worker. So whatever comes out of the sandbox is a stranger's data.

/** @import { Changes, FromWorker, ToWorker } from "../messages.js" */

/** Whether the user meant it, as they do not a resize or a pointer that passes. @param {import("../protocol.js").Command} command */
export const isDeed = (command) =>
  !["resize", "midiDevices", "restoreKnobs"].includes(command.do) &&
  !(command.do === "gesture" && "pointer" in command.gesture) &&
  !(command.do === "choose" && ["seen", "remember"].includes(command.step.kind));

/** Each answer, with the question that must have come first. @type {Record<string, string>} */
const QUESTIONS = {
  link: "link",
  noLink: "link",
  download: "download",
  wall: "wall",
  code: "code",
  portrait: "portray",
  film: "export",
  frame: "nextFrame",
  closed: "close",
};
const UNASKED = ["busy", "failed", "progress", "refused", "report", "sound"];
const SAVED = /^[^/\\]{1,120}\.(png|jpg|tif|pdf|svg|gif|wav|mid|toml|zip|jsonl?|txt|csv|tsv|xml|gcode|hpgl|html|mp4)$/;
const TAKE = /^takes\/[^/]{1,200}\.toml$/;
const COPY = /^(takes\/)?wanderbook-[0-9a-f]{16}\.\w{1,8}$/;
const MEGABYTE = 1 << 20;
/** It is given this many messages a second. It can save some up, since they wait while the page shows a dialog. */
const [MESSAGES_A_SECOND, MOST_SAVED_UP] = [500, 50_000];
/** It may keep the page busy for half the time, and for this many milliseconds more. */
const LONGEST_BUSY = 3000;
const LONGEST_TEXT = 4 * MEGABYTE;
const MOST_SEEDS = 10_000;

/** @param {import("../messages.js").Files} files */
const isTake = (files) => [...files.keys()].every((name) => name === "take.toml" || COPY.test(name));

/** @type {(holds: unknown) => asserts holds} */
function insist(holds) {
  if (!holds) throw new Error("the sandbox has broken a rule");
}

export class Doorkeeper {
  /** The questions that are open. @type {string[]} */
  #asked = [];
  /** What the user has done, each of which may start a take. */
  #deeds = 0;
  /** In bytes. A link that is only watched can store next to nothing. */
  #room = MEGABYTE;
  /** The size of each file that it has stored. @type {Map<string, number>} */
  #stored = new Map();
  #site = "";
  #credit = { at: performance.now(), messages: MESSAGES_A_SECOND, milliseconds: LONGEST_BUSY };

  /** What the page is sending in. @param {ToWorker} message */
  note(message) {
    const question = message.type === "portraySeed" ? "portray" : message.type;
    if (Object.values(QUESTIONS).includes(question)) this.#asked.push(question);
    if (message.type === "link") this.#site = message.site.split("#")[0];
    if (message.type === "files") message.files.forEach((bytes) => (this.#room += 2 * (bytes?.length ?? 0)));
    const isUsers = message.type === "command" ? isDeed(message.command) : /^(edit|link|download)$/.test(message.type);
    if (isUsers && this.#deeds++ === 0) this.#room += 64 * MEGABYTE;
  }

  /** Throws if the sandbox is to be ended. @param {MessageEvent<FromWorker>} event @param {(message: FromWorker) => void} hear */
  admit(event, hear) {
    const [start, credit, message] = [performance.now(), this.#credit, event.data];
    const passed = start - credit.at;
    credit.at = start;
    credit.messages = Math.min(credit.messages + (passed * MESSAGES_A_SECOND) / 1000, MOST_SAVED_UP) - 1;
    credit.milliseconds = Math.min(credit.milliseconds + passed / 2, LONGEST_BUSY);
    insist(credit.messages > 0 && credit.milliseconds > 0);
    insist(Object.values(message).every((part) => typeof part !== "string" || part.length <= LONGEST_TEXT));
    hear(this.#checked(message));
    credit.milliseconds -= performance.now() - start;
  }

  /** @param {string} question */
  #answers(question) {
    const place = this.#asked.indexOf(question);
    return place >= 0 && this.#asked.splice(place, 1).length > 0;
  }

  /** @param {FromWorker} message @returns {FromWorker} */
  #checked(message) {
    switch (message.type) {
      case "store":
        return this.#toStore(message.changes);
      case "exported":
        // An HTML file would run outside the sandbox, so the page has that made elsewhere.
        insist(SAVED.test(message.name) && !message.name.endsWith(".html"));
        return this.#answers("export") ? message : { ...message, type: "offered" };
      case "sound":
        insist(message.samples.length <= 48_000);
        break;
      case "link":
        insist(message.link.address.startsWith(`${this.#site}#take=`));
        break;
      case "download":
        insist(
          SAVED.test(message.download.name) && message.download.siteFiles.every((name) => /^\w+\.\w+$/.test(name)),
        );
        insist(isTake(message.files) && message.download.siteFiles.length < 10);
        insist(message.download.seeds.length <= MOST_SEEDS && message.download.seeds.every(Number.isInteger));
        message.download.isOfScript = true;
        break;
      case "wall":
        insist(isTake(message.files));
        break;
      case "film":
        insist(SAVED.test(`${message.name}.mp4`));
    }
    insist(UNASKED.includes(message.type) || this.#answers(QUESTIONS[message.type]));
    return message;
  }

  /** Only takes and their copies. The `Writer` keeps it from any take that is not its own. @param {Changes} changes @returns {FromWorker} */
  #toStore(changes) {
    const stored = new Map(this.#stored);
    for (const [path, contents] of changes) {
      insist(TAKE.test(path) || (contents && COPY.test(path) && path.startsWith("takes/")));
      insist(!contents || (contents instanceof Uint8Array && contents.length === contents.buffer.byteLength));
      if (contents) stored.set(path, contents.length + 1000);
      else stored.delete(path);
    }
    const takes = [...stored.keys()].filter((path) => TAKE.test(path)).length;
    const bytes = [...stored.values()].reduce((sum, size) => sum + size, 0);
    if (takes > this.#deeds + 2 || bytes > this.#room) return { type: "overfull" };
    this.#stored = stored;
    return { type: "store", changes };
  }
}
