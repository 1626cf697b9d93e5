// The first screen: every sketch playing, and the recent takes.

import { button, line, make, pickFiles, prefersStillness } from "./dom.js";
import { forget, read, takes, tidy } from "./store.js";
import { startWorker } from "./workers.js";

const MOST_RECENT = 24;
const LARGEST_PREVIEW = 360;

/** @param {HTMLElement} root @param {string} book @param {(files: File[]) => void} open @returns {Promise<import("./main.js").Screen>} */
export async function showGallery(root, book, open) {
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
  const [cards, recent] = [make("ul", { className: "cards" }), make("ul", { className: "cards small" })];
  const advice = make(
    "p",
    { className: "quiet", role: "status" },
    "Choose a sketch and play. Whatever you do in it can be sent as a link, replayed exactly, and printed at any size.",
  );
  const [heading, recentHeading] = [
    make("h1", { className: "wide", tabIndex: -1 }, book),
    make("h2", { hidden: true }, "your recent takes"),
  ];
  const top = line(
    heading,
    stop,
    button("open", () => pickFiles([], open), "open a take, or a picture with a take inside"),
  );
  root.replaceChildren(
    make(
      "div",
      { className: "gallery" },
      top,
      advice,
      make("h2", { className: "unseen" }, "sketches"),
      cards,
      recentHeading,
      recent,
    ),
  );
  heading.focus();

  const worker = await startWorker((message) => {
    if (message.type === "failed") Object.assign(advice, { className: "trouble", textContent: message.message });
    if (message.type === "moving") cards.dataset.moving = "";
    if (message.type !== "titles") return;
    for (const { name, about } of message.titles) {
      const canvas = make("canvas", { id: name, ariaHidden: "true" });
      cards.append(
        make(
          "li",
          {},
          make(
            "a",
            { href: `#${new URLSearchParams({ sketch: name })}` },
            canvas,
            make("h3", {}, name),
            make("p", { className: "quiet" }, about),
          ),
        ),
      );
      canvas.width = canvas.height = Math.max(
        Math.min(Math.round(canvas.clientWidth * devicePixelRatio), LARGEST_PREVIEW),
        64,
      );
      worker.send({ type: "preview", name, canvas: canvas.transferControlToOffscreen() });
      watcher.observe(canvas);
    }
  });
  worker.send({ type: "titles" });
  document.addEventListener("visibilitychange", animate);
  listRecent(recent).then(() => (recentHeading.hidden = !recent.firstChild));

  const close = () => {
    document.removeEventListener("visibilitychange", animate);
    watcher.disconnect();
    worker.end();
  };
  return { open, close };
}

/** @param {HTMLElement} list */
async function listRecent(list) {
  await tidy().catch(() => {});
  for (const path of (await takes()).slice(0, MOST_RECENT)) {
    const [, day, hour, minute, name] = path.match(/(\d+-\d\d-\d\d)-(\d\d)(\d\d)\d\d-([^.]*)/) ?? [];
    const when = new Date(`${day}T${hour}:${minute}`).toLocaleString([], {
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
    const bytes = await read(`pictures/${path}`);
    const src = bytes && URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
    const picture = src
      ? make("img", { src, alt: "", onload: () => URL.revokeObjectURL(src) })
      : make("div", { className: "blank" });
    const link = make(
      "a",
      { href: `#${new URLSearchParams({ kept: path })}` },
      picture,
      name,
      make("span", { className: "quiet" }, when),
    );
    const remove = () => confirm(`Forget ${name} for good?`) && forget(path).then(() => card.remove());
    const card = make("li", {}, link, button("forget", remove, `forget ${name}`));
    list.append(card);
  }
}
