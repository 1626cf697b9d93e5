// The first screen: every sketch playing, and the user's takes.

import { button, line, make, pickFiles, prefersStillness } from "./dom.js";
import { say } from "./notices.js";
import { makeShelf } from "./shelf.js";
import { startWorker } from "./workers.js";

const LARGEST_PREVIEW = 360;
const ADVICE =
  "Choose a sketch and play. Whatever you do in it can be sent as a link, replayed exactly, and printed at any size.";

/** Where the user left it: how far down, and by which link. */
let place = { top: 0, href: "" };

/** @param {HTMLElement} root @param {string} book @param {(files: File[]) => void} open @returns {Promise<import("./main.js").Screen>} */
export async function showGallery(root, book, open) {
  const ending = new AbortController();
  let isStill = prefersStillness();
  /** @type {Set<string>} */
  const inView = new Set();
  const animate = () => worker.send({ type: "animate", names: document.hidden ? [] : [...inView], isStill });
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target.id);
    animate();
  });
  const stop = button(isStill ? "play" : "pause", () => {
    isStill = !isStill;
    stop.textContent = isStill ? "play" : "pause";
    animate();
  });
  const [cards, shelf] = [make("ul", { className: "cards" }), makeShelf(ending.signal)];
  const heading = make("h1", { className: "wide", tabIndex: -1 }, book);
  const top = line(
    heading,
    stop,
    button("open", () => pickFiles([], open), "open a take, or a picture with a take inside"),
  );
  const gallery = make(
    "div",
    { className: "gallery" },
    top,
    make("p", { className: "quiet" }, ADVICE),
    make("h2", { className: "unseen" }, "sketches"),
    cards,
    make("h2", { className: "unseen" }, "takes"),
    shelf.element,
  );
  root.replaceChildren(gallery);
  heading.focus({ preventScroll: true });

  /** @param {import("../protocol.js").Title} title */
  function addCard({ name, about }) {
    const canvas = make("canvas", { id: name, ariaHidden: "true" });
    const href = `#${new URLSearchParams({ sketch: name })}`;
    const link = make("a", { href }, canvas, make("h3", {}, name), make("p", { className: "quiet" }, about));
    cards.append(make("li", {}, link));
    const side = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.width = canvas.height = Math.max(Math.min(side, LARGEST_PREVIEW), 64);
    worker.send({ type: "preview", name, canvas: canvas.transferControlToOffscreen() });
    watcher.observe(canvas);
  }

  async function goBackToPlace() {
    const { top, href } = place;
    await shelf.refresh();
    if (ending.signal.aborted || !href || scrollY > 0) return;
    scrollTo({ top });
    [...gallery.querySelectorAll("a")].find((link) => link.href === href)?.focus({ preventScroll: true });
  }

  const worker = await startWorker((message) => {
    if (message.type === "failed") say(message.message, "alarm");
    if (message.type === "moving") cards.dataset.moving = "";
    if (message.type !== "titles") return;
    message.titles.forEach(addCard);
    goBackToPlace();
  });
  worker.send({ type: "titles" });
  document.addEventListener("visibilitychange", animate, ending);
  // Another tab may have made a take meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || shelf.refresh(), ending);

  const close = () => {
    place = { top: scrollY, href: location.href };
    ending.abort();
    watcher.disconnect();
    worker.end();
  };
  return { open, close };
}
