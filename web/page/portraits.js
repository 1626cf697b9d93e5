// The picture on a take's card. It is drawn from the take itself, once the card is in view, and is then kept.

import { make } from "./dom.js";
import { Writer, findTake, paths, read } from "./store.js";
import { askOnce } from "./workers.js";

const SIDE = 320;
/** In milliseconds. A frame may never end. */
const PATIENCE = 20_000;

/** A take only grows, so its length tells which state of it a picture shows. @param {string} path @param {Uint8Array} take */
const keyOf = (path, take) => `pictures/${path} ${take.length}`;

/** @param {import("../messages.js").Files} takes All that there are. */
export async function forgetOtherPortraits(takes) {
  const wanted = new Set([...takes].map(([path, take]) => keyOf(path, take)));
  const others = (await paths()).filter((path) => path.startsWith("pictures/") && !wanted.has(path));
  await new Writer(new Map()).write(new Map(others.map((path) => [path, undefined]))).catch(() => {});
}

/** @param {AbortSignal} signal */
export function makePortraits(signal) {
  /** @type {Promise<unknown>} */
  let drawing = Promise.resolve();

  /** @param {string} path @param {string} key */
  async function draw(path, key) {
    const [found, patience] = [await findTake(path), new AbortController()];
    if (!found || signal.aborted) return;
    signal.addEventListener("abort", () => patience.abort());
    setTimeout(() => patience.abort(), PATIENCE);
    const ask = (/** @type {"player" | "sandbox"} */ kind) =>
      askOnce(kind, found.files, { type: "portray", path: found.path, side: SIDE }, patience.signal);
    let answer = await ask("player");
    if (answer.type === "isScript") answer = await ask("sandbox");
    if (answer.type !== "portrait") return;
    new Writer(new Map()).write(new Map([[key, answer.jpeg]])).catch(() => {});
    return answer.jpeg;
  }

  /** @param {string} path */
  async function picture(path) {
    const key = keyOf(path, (await read(path)) ?? new Uint8Array());
    const kept = await read(key);
    if (kept) return kept;
    const drawn = drawing.then(() => draw(path, key)).catch(() => undefined);
    drawing = drawn;
    return drawn;
  }

  /** @param {HTMLElement} blank */
  async function fill(blank) {
    watcher.unobserve(blank);
    const jpeg = await picture(blank.dataset.path ?? "");
    if (!jpeg) return blank.append("It cannot be played.");
    const src = URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
    blank.replaceWith(make("img", { src, alt: "", onload: () => URL.revokeObjectURL(src) }));
  }

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting && target instanceof HTMLElement) fill(target);
  });
  signal.addEventListener("abort", () => watcher.disconnect());

  /** @param {string} path */
  return (path) => {
    const blank = make("div", { className: "blank quiet" });
    blank.dataset.path = path;
    watcher.observe(blank);
    return blank;
  };
}
