// The first screen: every sketch playing, and the user's takes.

import { button, line, make, pickFiles, prefersStillness, wordsOf } from "./dom.js";
import { say } from "./notices.js";
import { makeProjects } from "./projects.js";
import { makeShelf } from "./shelf.js";
import { startWorker } from "./workers.js";

/** The built-in script that `#new` starts from. */
export const TEMPLATE = "p5-start";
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
  const animate = () => {
    /** @type {import("../messages.js").ToWorker} */
    const message = { type: "animate", names: document.hidden ? [] : [...inView], isStill };
    worker.send(message);
    // Their player is large, so it waits until the rest are moving and one of them is in view.
    if ("moving" in cards.dataset && scripts.some(({ name }) => inView.has(name))) scriptWorker ??= previewScripts();
    scriptWorker?.then((own) => own?.send(message));
  };
  /** @type {Extract<import("../messages.js").ToWorker, { type: "preview" }>[]} */
  const scripts = [];
  /** @type {Promise<import("../messages.js").Running | void> | undefined} */
  let scriptWorker;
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
  const [lessons, projects] = [make("ul", { className: "cards small lessons" }), makeProjects()];
  const write = Object.assign(make("a", { className: "button", href: "#new", hidden: true }), {
    textContent: "write a sketch",
  });
  const learning = make("section", { hidden: true }, make("h2", {}, "in p5.js, to learn from and to change"), lessons);
  const toLessons = Object.assign(
    button("lessons", () => lessons.querySelector("a")?.focus()),
    { hidden: true },
  );
  const heading = make("h1", { className: "wide", tabIndex: -1 }, book);
  const top = line(
    heading,
    write,
    toLessons,
    stop,
    button("open", () => pickFiles([], open), "open a take, a picture with a take inside, or a p5.js sketch"),
  );
  const gallery = make(
    "div",
    { className: "gallery" },
    top,
    make("p", { className: "quiet" }, ADVICE),
    projects.element,
    make("h2", { className: "unseen" }, "sketches"),
    cards,
    learning,
    make("h2", { className: "unseen" }, "takes"),
    shelf.element,
  );
  root.replaceChildren(gallery);
  heading.focus({ preventScroll: true });

  /** @param {import("../protocol.js").Title} title */
  function addCard({ name, about, code }) {
    const isToEdit = name === TEMPLATE || name.startsWith("lesson-");
    const canvas = make("canvas", { id: name, ariaHidden: "true" });
    const href = `#${new URLSearchParams({ [isToEdit ? "new" : "sketch"]: name })}`;
    const link = make("a", { href }, canvas, make("h3", {}, name), make("p", { className: "quiet" }, about));
    if (code) write.hidden = toLessons.hidden = learning.hidden = false;
    (code ? lessons : cards).append(make("li", {}, link));
    const side = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.width = canvas.height = Math.max(Math.min(side, LARGEST_PREVIEW), 64);
    const preview = /** @type {const} */ ({ type: "preview", name, canvas: canvas.transferControlToOffscreen() });
    if (code) scripts.push(preview);
    else worker.send(preview);
    watcher.observe(canvas);
  }

  /** They are our own, and so need no sandbox. */
  async function previewScripts() {
    const tellOf = (/** @type {string} */ trouble) => void (ending.signal.aborted || say(trouble, "alarm"));
    const started = startWorker("scripts", (message) => message.type === "failed" && tellOf(message.message));
    const own = await started.catch((error) => tellOf(wordsOf(error)));
    if (own) scripts.forEach(own.send);
    return own;
  }

  async function goBackToPlace() {
    const { top, href } = place;
    await Promise.all([shelf.refresh(), projects.refresh()]);
    if (ending.signal.aborted || !href || scrollY > 0) return;
    scrollTo({ top });
    [...gallery.querySelectorAll("a")].find((link) => link.href === href)?.focus({ preventScroll: true });
  }

  const worker = await startWorker("player", (message) => {
    if (message.type === "failed") say(message.message, "alarm");
    if (message.type === "moving" && !("moving" in cards.dataset)) {
      cards.dataset.moving = "";
      animate();
    }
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
    scriptWorker?.then((own) => own?.end());
  };
  return { open, close };
}
