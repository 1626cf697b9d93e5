// The keyboard. Keys are the sketch's, unless the user is typing, or has gone to a control with Tab.

/** @import { Command } from "../protocol.js" */
/** @import { Gestures, Place } from "./gestures.js" */
import { make } from "./dom.js";

/** As a share of the canvas. */
const STEP = 1 / 32;
/** @type {Record<string, Place>} */
const ARROWS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** Each with what it does, and its command. The page sees to those that have none. @type {Map<string, [string, Command?]>} */
export const SHORTCUTS = new Map([
  ["space", ["pause, or play", { do: "togglePause" }]],
  [".", ["one frame on", { do: "oneFrame" }]],
  ["r", ["restart", { do: "restart" }]],
  ["n", ["restart with a new seed", { do: "newSeed" }]],
  ["k", ["keep the maze, level or champion", { do: "saveKeepsake" }]],
  ["m", ["mute"]],
  ["?", ["this help"]],
]);

export const isTyping = () => Boolean(document.activeElement?.matches("input[type=text]"));

export const isInEditor = () => Boolean(document.activeElement?.closest(".editor"));

const nameOf = (/** @type {KeyboardEvent} */ event) =>
  event.key === " " ? "space" : event.key.toLowerCase().replace("arrow", "");

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./sketch.js").Session} session
 * @param {Gestures} gestures
 * @param {{ isSteered: () => boolean, wantsEnter: () => boolean }} tools
 * @param {AbortSignal} signal
 */
export function followKeys(canvas, session, gestures, tools, signal) {
  /** @type {string[]} */
  let claimed = [];
  /** The keyboard's own pointer. @type {Place} */
  let cursor = [0.5, 0.5];
  /** @type {Set<string>} */
  const down = new Set();
  const ring = make("div", { className: "cursor", hidden: true });
  canvas.after(ring);

  /** @param {Place} step */
  function nudge(step) {
    const moved = (/** @type {number} */ axis) => Math.min(Math.max(cursor[axis] + step[axis] * STEP, 0), 1);
    cursor = [moved(0), moved(1)];
    ring.hidden = false;
    Object.assign(ring.style, { left: `${100 * cursor[0]}%`, top: `${100 * cursor[1]}%` });
    gestures.move(cursor);
  }

  /** @param {string} name */
  function takeShortcut(name) {
    const command = SHORTCUTS.get(name)?.[1];
    if (command) session.send(command);
    else if (name === "m") session.speakers.toggleMute();
    else session.showHelp();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const name = nameOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.defaultPrevented || (isInEditor() && name !== "escape")) return;
    const isTabbing = document.body.classList.contains("tabbing");
    if (name === "escape" || (name === "enter" && isTyping() && !isTabbing)) {
      // Leaving a field is what enters its text.
      if (!event.isComposing) canvas.focus();
      return;
    }
    const isAtAControl = isTabbing && ![canvas, document.body].some((one) => one === document.activeElement);
    const isKnown = name.length === 1 || name in ARROWS || ["enter", "backspace", "space", ...claimed].includes(name);
    if (isTyping() || isAtAControl || !isKnown) return;
    event.preventDefault();
    canvas.focus();
    if (name in ARROWS && (event.shiftKey || !tools.isSteered())) nudge(ARROWS[name]);
    else if (event.repeat) return;
    else if (name === "enter" && (event.shiftKey || !tools.wantsEnter())) gestures.click(cursor);
    else if (SHORTCUTS.has(name) && !claimed.includes(name)) takeShortcut(name);
    else {
      down.add(name);
      gestures.make({ key: name });
    }
  }

  const letGo = (/** @type {string} */ name) => {
    if (down.delete(name)) gestures.make({ keyUp: name });
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", (event) => letGo(nameOf(event)), { signal });
  addEventListener("pointerdown", () => (ring.hidden = true), { signal });
  canvas.onblur = () => {
    ring.hidden = true;
    down.forEach(letGo);
  };

  return { claim: (/** @type {string[]} */ keys) => (claimed = keys) };
}
