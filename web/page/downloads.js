// Each download while it is being made. It goes on whichever screen is shown.

/** @import { Files } from "../messages.js" */
/** @import { Download } from "../protocol.js" */
import { assetsIn } from "./assets.js";
import { button, line, make } from "./dom.js";
import { say, tray } from "./notices.js";
import { startWorker } from "./workers.js";

const PLAYER = ["index.html", "worker.js", "player.wasm", "font.ttf"];
const LACKS_COPIES = "To play it again you need your sounds and pictures too, so also save the take.";

addEventListener("beforeunload", (event) => tray.firstChild && event.preventDefault());

/** @param {{ name: string, contents: Uint8Array<ArrayBuffer>, remarks: string }} file */
export function saveFile({ name, contents, remarks }) {
  const href = URL.createObjectURL(new Blob([contents]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Saved ${name}. ${remarks}`);
}

/** @param {Download} download @param {Files} files */
export async function startDownload(download, files) {
  const player = await assetsIn(download.needsPlayer ? PLAYER : [], "player");
  const bar = make("progress", { ariaLabel: `saving ${download.name}` });
  const worker = await startWorker((message) => {
    if (message.type === "progress") {
      // With no value, the bar shows only that the file is being finished.
      if (message.share < 1) bar.value = message.share;
      else bar.removeAttribute("value");
      return;
    }
    end();
    if (message.type === "failed") say(`${download.name} was not saved: ${message.message}`, "alarm");
    if (message.type === "exported")
      saveFile(download.lacksCopies ? { ...message, remarks: `${LACKS_COPIES} ${message.remarks}` } : message);
  });
  const progress = line(make("p", { className: "wide quiet" }, download.name), bar, button("cancel", end));
  function end() {
    worker.end();
    progress.remove();
  }
  tray.append(progress);
  worker.send({ type: "files", files: new Map([...files, ...player]) });
  worker.send({ type: "export", download });
}
