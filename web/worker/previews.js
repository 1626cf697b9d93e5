// The gallery's cards, each with its sketch playing.

import { Preview } from "wanderbook-player";
import { fail, painter, tell } from "./host.js";

const FRAMES_TO_A_PICTURE = 3;
/** A card starts over after this many frames. A still one shows half of them. */
const FRAMES = 900;

/** @type {Map<string, { start: () => Preview, preview?: Preview, played: number }>} */
const cards = new Map();
/** @type {number | undefined} */
let timer;

/** @param {string} name @param {OffscreenCanvas} canvas */
export function addPreview(name, canvas) {
  const [side, paint] = [canvas.width, painter(canvas)];
  cards.set(name, { start: () => new Preview(name, side, { paint }), played: 0 });
}

/** Plays those that are in view, or only gives each a picture. @param {string[]} names @param {boolean} isStill */
export function animate(names, isStill) {
  clearTimeout(timer);
  const start = performance.now();
  const inView = names.flatMap((name) => cards.get(name) ?? []);
  // One card starts at a time, so that the first picture does not wait for the rest.
  const next = inView.filter((card) => !card.preview).slice(0, 1);
  const due = isStill ? next : [...inView.filter((card) => card.preview), ...next];
  for (const card of due) {
    if (!card.preview || card.played >= FRAMES) {
      card.preview?.free();
      Object.assign(card, { preview: card.start(), played: 0 });
    }
    const frames = isStill ? FRAMES / 2 : FRAMES_TO_A_PICTURE;
    card.preview?.advance(frames);
    card.played += frames;
  }
  // The page waits for this even if none of our cards is in view.
  if (names.length > 0) tell({ type: "moving" });
  if (due.length === 0) return;
  const goOn = async () => animate(names, isStill);
  timer = setTimeout(() => goOn().catch(fail), (FRAMES_TO_A_PICTURE * 1000) / 60 - (performance.now() - start));
}
