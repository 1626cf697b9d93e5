// The foot of the panel: the link, and every download, with its progress always in view.

import { assetsIn } from "./assets.js";
import { button, line, make, menu, row, wordsOf } from "./dom.js";
import { startWorker } from "./workers.js";

/** @typedef {import("../messages.js").Order} Order */

/** @type {[string, string][]} */
const FORMATS = [
  ["PNG", "png"],
  ["JPEG", "jpg"],
  ["PDF", "pdf"],
  ["SVG", "svg"],
  ["SVG for a plotter", "plot"],
  ["GIF", "gif"],
  ["video", "webm"],
  ["WAV", "wav"],
  ["take", "toml"],
  ["HTML file", "html"],
  ["trace", "jsonl"],
];
const PLAYER = ["index.html", "worker.js", "player.wasm", "font.ttf"];
const STILL = ["png", "jpg", "pdf", "svg", "plot"];

/**
 * @param {import("./sketch.js").Session} session
 * @param {(message: import("../messages.js").ToWorker) => void} ask The sketch's own worker.
 * @param {AbortSignal} signal
 */
export function makeSaving({ say }, ask, signal) {
  const number = (/** @type {number} */ value, /** @type {number} */ min, /** @type {number} */ max) =>
    make("input", {
      type: "number",
      value: String(value),
      min: String(min),
      max: String(max),
      step: Number.isInteger(min) ? "1" : "any",
      required: true,
    });
  const [side, dpi, pens, penWidth, margin] = [
    number(1080, 16, 8192),
    number(300, 10, 1200),
    number(1, 1, 32),
    number(0.3, 0.01, 20),
    number(15, 0, 1000),
  ];
  const [bare, transparent, loops, hatch] = [1, 2, 3, 4].map(() => make("input", { type: "checkbox" }));
  const [format, paper] = [menu(FORMATS, showOptions), menu([], showOptions)];
  format.ariaLabel = "what to save";
  const is = (/** @type {string[]} */ ...formats) => formats.includes(format.value);
  /** @type {[HTMLElement, () => boolean][]} */
  const options = [
    [row("paper", paper), () => is(...STILL)],
    [row("dots an inch", dpi), () => is("png", "jpg") && Boolean(paper.value)],
    [row("short side", side, "pixels"), () => is("gif", "webm") || (is("png", "jpg", "pdf", "svg") && !paper.value)],
    [row("no guides", bare), () => is("png", "jpg", "pdf", "svg", "gif", "webm")],
    [row("transparent", transparent), () => is("png", "svg", "gif")],
    [row("loop", loops), () => is("gif", "wav")],
    [row("pens", pens), () => is("plot")],
    [row("pen width", penWidth, "mm"), () => is("plot")],
    [row("plot margin", margin, "mm"), () => is("plot")],
    [row("hatch fills", hatch), () => is("plot")],
  ];
  const details = make("details", {}, make("summary", {}, "saving"), ...options.map(([element]) => element));
  const applies = (/** @type {HTMLElement} */ control) => !control.closest("[hidden]");

  function showOptions() {
    details.hidden = options.every(([, applies]) => !applies());
    for (const [element, applies] of options) element.hidden = !applies();
  }

  let position = 0;
  /** Those whose take has been asked for. @type {Omit<Order, "source">[]} */
  const waiting = [];
  const save = () => {
    const wrong = [side, dpi, pens, penWidth, margin].find((input) => applies(input) && !input.validity.valid);
    if (wrong) return void ((details.open = true), wrong.reportValidity());
    const plot = {
      pens: pens.valueAsNumber,
      margin: margin.valueAsNumber,
      penWidth: penWidth.valueAsNumber,
      hatch: hatch.checked ? 2 * penWidth.valueAsNumber : null,
    };
    const isOn = (/** @type {HTMLInputElement} */ box) => applies(box) && box.checked;
    waiting.push({
      format: is("plot") ? "svg" : format.value,
      position,
      side: applies(side) ? side.valueAsNumber : 1080,
      paper: (applies(paper) && paper.value) || null,
      dpi: applies(dpi) ? dpi.valueAsNumber : 300,
      bare: isOn(bare),
      transparent: isOn(transparent),
      loops: isOn(loops),
      plot: is("plot") ? plot : null,
    });
    ask({ type: "handOver" });
  };

  const link = make("input", { type: "text", readOnly: true, ariaLabel: "the link", onfocus: () => link.select() });
  const linkLine = Object.assign(
    line(
      link,
      button("close", () => (linkLine.hidden = true), "close the link"),
    ),
    { hidden: true },
  );
  const copy = Object.assign(
    button("copy link", () => ask({ type: "link", site: location.href })),
    { className: "main", hidden: location.protocol === "file:" },
  );
  const footer = make("footer", {}, linkLine, line(format, button("save", save), copy));

  /** @param {string} why */
  function offerFile(why) {
    format.value = "html";
    showOptions();
    say(`${why} Save the HTML file instead: it plays anywhere, with everything inside.`, true);
  }

  /** @param {Order} order @param {import("../messages.js").Files} files */
  async function download(order, files) {
    const bar = make("progress", { ariaLabel: `saving the ${order.format}` });
    const end = () => (worker.end(), progress.remove());
    const worker = await startWorker((message) => {
      if (message.type === "progress")
        return message.share < 1 ? (bar.value = message.share) : bar.removeAttribute("value");
      end();
      if (message.type === "failed") say(message.message, true);
      if (message.type !== "exported") return;
      // A take's sounds and pictures stand beside it, here as on the desktop.
      const copies = [...STILL, "toml"].includes(order.format)
        ? [...files].filter(([path]) => path !== order.source)
        : [];
      for (const [path, contents] of [...copies, /** @type {const} */ ([message.name, message.contents])]) {
        const href = URL.createObjectURL(new Blob([contents]));
        make("a", { href, download: path.split("/").at(-1) }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      }
      say(
        `Saved ${message.name}${copies.length ? ", with the files that it needs beside it" : ""}. ${message.remarks}`,
      );
    });
    const progress = line(bar, button("cancel", end));
    footer.prepend(progress);
    signal.addEventListener("abort", end);
    worker.send({ type: "files", files });
    if (order.format === "html") worker.send({ type: "files", files: await assetsIn(PLAYER, "player") });
    worker.send({ type: "export", order });
  }

  return {
    footer,
    /** @param {import("../messages.js").Declarations} sketch */
    options({ papers }) {
      paper.replaceChildren(new Option("none", ""), ...papers.map((name) => new Option(name)));
      showOptions();
      return details;
    },
    show: (/** @type {import("../messages.js").Status} */ status) => (position = status.position),
    /** @param {import("../messages.js").FromWorker} message */
    hear(message) {
      if (message.type === "noLink") offerFile(`No link can be made: ${message.message}.`);
      if (message.type === "link") {
        [link.value, linkLine.hidden] = [message.link, false];
        const copying = (async () => navigator.clipboard.writeText(message.link))();
        copying
          .then(
            () => "The link is copied.",
            () => (link.focus(), "Copy the link from the field below."),
          )
          .then((said) =>
            message.isLong
              ? offerFile(`${said} It has ${message.link.length} characters, and some programs will cut it.`)
              : say(`${said} It replays all that you have done.`),
          );
      }
      const order = message.type === "handedOver" && waiting.shift();
      if (order)
        download({ ...order, source: message.source }, message.files).catch((error) => say(wordsOf(error), true));
    },
  };
}
