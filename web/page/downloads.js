// The link, and each download while it is being made.

/** @import { Files, FromWorker } from "../messages.js" */
/** @import { Download, Link } from "../protocol.js" */
import { assetsIn } from "./assets.js";
import { button, line, make, wordsOf } from "./dom.js";
import { startWorker } from "./workers.js";

const PLAYER = ["index.html", "worker.js", "player.wasm", "font.ttf"];

/** @param {string} name @param {Uint8Array<ArrayBuffer>} contents */
function saveFile(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("./sketch.js").Session} session @param {AbortSignal} signal */
export function makeDownloads({ say, send }, signal) {
  const address = make("input", { type: "text", className: "wide", readOnly: true, ariaLabel: "the link" });
  address.onfocus = () => address.select();
  const linkLine = line(
    address,
    button("close", () => (linkLine.hidden = true), "close the link"),
  );
  linkLine.hidden = true;
  const element = make("div", { className: "rows" }, linkLine);

  /** @param {string} why */
  function offerFile(why) {
    send({ do: "enter", field: { save: "kind" }, text: "HTML file" });
    say(`${why} Save the HTML file instead: it plays anywhere, with everything inside.`, "alarm");
  }

  /** @param {Link} link */
  async function copy(link) {
    address.value = link.address;
    linkLine.hidden = false;
    let said = "The link is copied.";
    try {
      await navigator.clipboard.writeText(link.address);
    } catch {
      said = "Copy the link from the field below.";
      address.focus();
    }
    if (link.isLong) offerFile(`${said} It has ${link.address.length} characters, and some programs will cut it.`);
    else say(`${said} It replays all that you have done.`);
  }

  /** @param {Download} download @param {Files} files */
  async function start(download, files) {
    const bar = make("progress", { className: "wide", ariaLabel: `saving ${download.name}` });
    const copies = download.needsCopies ? [...files].filter(([path]) => path !== download.source) : [];
    const worker = await startWorker((message) => {
      if (message.type === "progress") {
        // With no value, the bar shows only that the file is being finished.
        if (message.share < 1) bar.value = message.share;
        else bar.removeAttribute("value");
        return;
      }
      end();
      if (message.type === "failed") say(message.message, "alarm");
      if (message.type !== "exported") return;
      for (const [path, contents] of copies) saveFile(path.slice(path.lastIndexOf("/") + 1), contents);
      saveFile(message.name, message.contents);
      const beside = copies.length > 0 ? ", with the files that it needs beside it" : "";
      say(`Saved ${message.name}${beside}. ${message.remarks}`);
    });
    const progress = line(bar, button("cancel", end));
    function end() {
      worker.end();
      progress.remove();
    }
    element.prepend(progress);
    signal.addEventListener("abort", end);
    worker.send({ type: "files", files });
    if (download.needsPlayer) worker.send({ type: "files", files: await assetsIn(PLAYER, "player") });
    worker.send({ type: "export", download });
  }

  return {
    element,
    /** @param {FromWorker} message */
    hear(message) {
      if (message.type === "noLink") offerFile(`No link can be made: ${message.message}.`);
      if (message.type === "link") copy(message.link);
      if (message.type === "download")
        start(message.download, message.files).catch((error) => say(wordsOf(error), "alarm"));
    },
  };
}
