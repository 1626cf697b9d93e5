// Each download while it is being made. It goes on whichever screen is shown.

/** @import { Files, FromWorker, Running } from "../messages.js" */
/** @import { Download } from "../protocol.js" */
import { assetsIn } from "./assets.js";
import { onEveryCore } from "./crew.js";
import { button, line, make, wordsOf } from "./dom.js";
import { say, tray } from "./notices.js";
import { isServed, saveInFolder } from "./served.js";
import { askOnce, startWorker } from "./workers.js";

/** @typedef {{ name: string, contents: Uint8Array<ArrayBuffer>, remarks: string }} Made */

const LACKS_COPIES = "To play it again you need your sounds and pictures too, so also save the take.";

addEventListener("beforeunload", (event) => tray.firstChild && event.preventDefault());

/** @param {Made} file */
export async function saveFile({ name, contents, remarks }) {
  const path = isServed && (await saveInFolder(name, contents).catch((error) => say(wordsOf(error), "alarm")));
  if (path) return say(`Saved ${path}. ${remarks}`);
  const href = URL.createObjectURL(new Blob([contents]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Saved ${name}. ${remarks}`);
}

/** One that a script has made. Only the user starts a download. @param {Made} file */
export function offerFile(file) {
  say(
    `The sketch has made ${file.name}.`,
    "plain",
    button("download it", () => saveFile(file)),
  );
}

/** Browsers drop all but one of several downloads, so these come in a zip. @param {Download} download @param {Files} files */
async function downloadSeeds(download, files) {
  const [name, ending] = [download.name.replace(/\{seed\}.*|\.\w+$/, "starred.zip"), new AbortController()];
  const [waiting, { signal }] = [[...download.seeds], ending];
  const bar = make("progress", { ariaLabel: `saving ${name}`, max: waiting.length, value: 0 });
  const cancel = button("cancel", () => ending.abort());
  const progress = tray.appendChild(line(make("p", { className: "wide quiet" }, name), bar, cancel));
  /** @type {Files} */
  const made = new Map();
  /** @type {string[]} */
  const failures = [];
  try {
    await onEveryCore(
      { isScript: download.isOfScript, files, signal },
      () => waiting.shift(),
      (seed) => ({ type: "export", download: { ...download, seeds: [seed] } }),
      (seed, answer) => {
        bar.value += 1;
        if (answer.type === "exported") made.set(answer.name, answer.contents);
        else if (answer.type === "failed") failures.push(`Seed ${seed} was not saved: ${answer.message}.`);
      },
    );
    if (signal.aborted) return;
    if (made.size === 0) return say(failures[0], "alarm");
    // The takes inside them need their sounds and pictures beside them.
    if (download.lacksCopies) files.forEach((contents, copy) => copy === "take.toml" || made.set(copy, contents));
    const zip = await askOnce("player", made, { type: "pack", name, paths: [...made.keys()] });
    if (zip.type === "exported") await saveFile({ ...zip, remarks: failures.slice(0, 3).join(" ") });
  } finally {
    progress.remove();
  }
}

/** @param {Download} download @param {Files} files */
export async function startDownload(download, files) {
  if (download.seeds.length > 0) return downloadSeeds(download, files);
  const site = await assetsIn(download.siteFiles, "player");
  const bar = make("progress", { ariaLabel: `saving ${download.name}` });
  const progress = line(make("p", { className: "wide quiet" }, download.name), bar, button("cancel", end));

  /** @param {FromWorker} message */
  function hear(message) {
    if (message.type === "progress") {
      // With no value, the bar shows only that the file is being finished.
      if (message.share < 1) bar.value = message.share;
      else bar.removeAttribute("value");
    } else if (message.type === "film" || message.type === "frame") {
      encoder?.send(message);
    } else if (message.type === "nextFrame") {
      maker.send(message);
    } else if (message.type === "failed") {
      end();
      say(`${download.name} was not saved: ${message.message}`, "alarm");
    } else if (message.type === "exported") {
      end();
      saveFile(download.lacksCopies ? { ...message, remarks: `${LACKS_COPIES} ${message.remarks}` } : message);
    }
  }

  function end() {
    maker.end();
    encoder?.end();
    progress.remove();
  }

  // An HTML file is only packed, so no script has a hand in it.
  const isPage = site.size > 0;
  /** @type {Running | undefined} */
  const encoder = download.isVideo ? await startWorker("encoder", hear) : undefined;
  const maker = await startWorker(download.isOfScript && !isPage ? "sandbox" : "player", hear);
  const all = new Map([...files, ...site]);
  tray.append(progress);
  maker.send({ type: "files", files: all });
  maker.send(isPage ? { type: "pack", name: download.name, paths: [...all.keys()] } : { type: "export", download });
}
