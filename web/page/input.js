// The mouse, fingers and keys on the canvas. Moves are noted coarsely, which is what keeps a link short.

import { make, throttled } from "./dom.js";

/** As fractions of the canvas. @typedef {[number, number]} Place */
/** @typedef {import("../protocol.js").MouseButton} MouseButton */

/** In milliseconds. */
const MOVE_EVERY = 85;
const LONG_PRESS = 350;
/** Into how many parts the canvas is cut, for moves and for clicks. */
const [COARSE, FINE] = [200, 1000];
/** In pixels. */
const [TAP_SLIP, SWIPE] = [10, 24];
/** As a share of the canvas. */
const KEY_STEP = 1 / 32;
/** @type {Record<string, Place>} */
const ARROWS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** @param {HTMLCanvasElement} canvas @param {import("./sketch.js").Session} session @param {AbortSignal} signal */
export function listenTo(canvas, { send }, signal) {
  let [aspect, isSteered, hearsEnter] = [1, false, false];
  /** @type {string[]} */
  let claimed = [];
  /** @type {Place} */
  let cursor = [0.5, 0.5];
  /** @type {MouseButton | undefined} */
  let held;
  /** A finger that is down, and not dragging. @type {{ x: number, y: number, hasMoved: boolean, timer: number } | undefined} */
  let finger;
  /** @type {Set<string>} */
  const keysDown = new Set();
  const ring = make("div", { className: "cursor", hidden: true });
  canvas.after(ring);

  /** Where the picture is, within the element. */
  const picture = () => {
    const box = canvas.getBoundingClientRect();
    const width = Math.min(box.width, box.height * aspect);
    return new DOMRect(
      box.x + (box.width - width) / 2,
      box.y + (box.height - width / aspect) / 2,
      width,
      width / aspect,
    );
  };
  /** @param {MouseEvent} event @param {number} parts @returns {Place} */
  const placeOf = (event, parts) => {
    const { x, y, width, height } = picture();
    return [
      Math.round(((event.clientX - x) / width) * parts) / parts,
      Math.round(((event.clientY - y) / height) * parts) / parts,
    ];
  };
  const gesture = (/** @type {import("../protocol.js").Gesture} */ made) => send({ do: "gesture", gesture: made });
  const move = throttled(MOVE_EVERY, (/** @type {Place} */ pointer) => gesture({ pointer }));
  /** @param {Place} at @param {MouseButton} button */
  const press = (at, button) => {
    move.flush();
    gesture({ press: [at, button] });
  };
  /** @param {Place} at @param {MouseButton} button */
  const release = (at, button) => {
    move.flush();
    gesture({ release: [at, button] });
  };
  const click = (/** @type {Place} */ at) => {
    press(at, "left");
    release(at, "left");
  };
  const strike = (/** @type {string} */ key) => {
    gesture({ key });
    gesture({ keyUp: key });
  };

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button === 1 || placeOf(event, FINE).some((part) => part < 0 || part > 1)) return;
    canvas.setPointerCapture(event.pointerId);
    ring.hidden = true;
    const hold = () => {
      finger = undefined;
      held = event.button === 2 ? "right" : "left";
      press(placeOf(event, FINE), held);
    };
    // A finger has no hovering, so its drag is only the pitch, unless it rests first.
    if (event.pointerType === "touch")
      finger = { x: event.clientX, y: event.clientY, hasMoved: false, timer: setTimeout(hold, LONG_PRESS) };
    else hold();
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (finger) {
      const [across, down] = [event.clientX - finger.x, event.clientY - finger.y];
      finger.hasMoved ||= Math.hypot(across, down) > TAP_SLIP;
      if (!finger.hasMoved) return;
      clearTimeout(finger.timer);
      if (isSteered) {
        if (Math.hypot(across, down) < SWIPE) return;
        Object.assign(finger, { x: event.clientX, y: event.clientY });
        return strike(Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up");
      }
    }
    move(placeOf(event, COARSE));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    clearTimeout(finger?.timer);
    if (held) release(placeOf(event, FINE), held);
    else if (finger && !finger.hasMoved && event.type === "pointerup") {
      if (isSteered) strike("enter");
      else click(placeOf(event, FINE));
    }
    held = finger = undefined;
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", (event) => gesture({ wheel: [Math.sign(event.deltaX), Math.sign(event.deltaY)] }), {
    passive: true,
    signal,
  });

  const nameOf = (/** @type {KeyboardEvent} */ event) =>
    event.key === " " ? "space" : event.key.toLowerCase().replace("arrow", "");
  /** The keyboard's own pointer. @param {Place} step */
  const nudge = ([across, down]) => {
    cursor = [
      Math.min(Math.max(cursor[0] + across * KEY_STEP, 0), 1),
      Math.min(Math.max(cursor[1] + down * KEY_STEP, 0), 1),
    ];
    const [box, { x, y, width, height }] = [canvas.getBoundingClientRect(), picture()];
    ring.hidden = false;
    Object.assign(ring.style, {
      left: `${x - box.x + cursor[0] * width}px`,
      top: `${y - box.y + cursor[1] * height}px`,
    });
    move(cursor);
  };
  /** @type {Record<string, import("../protocol.js").Command>} */
  const shortcuts = { space: { do: "togglePause" }, ".": { do: "oneFrame" }, n: { do: "newSeed" } };
  canvas.onkeydown = (event) => {
    const name = nameOf(event);
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (name.length > 1 && !(name in ARROWS) && !["enter", "backspace", "space"].includes(name))
    )
      return;
    event.preventDefault();
    if (name in ARROWS && (event.shiftKey || !isSteered)) nudge(ARROWS[name]);
    else if (event.repeat) return;
    else if (name === "enter" && (event.shiftKey || !hearsEnter)) click(cursor);
    else if (Object.hasOwn(shortcuts, name) && !claimed.includes(name)) send(shortcuts[name]);
    else {
      keysDown.add(name);
      gesture({ key: name });
    }
  };
  const letGo = (/** @type {string} */ name) => {
    if (keysDown.delete(name)) gesture({ keyUp: name });
  };
  canvas.onkeyup = (event) => letGo(nameOf(event));
  canvas.onblur = () => {
    ring.hidden = true;
    keysDown.forEach(letGo);
  };

  return {
    touchAdvice: () =>
      isSteered ? "Swipe to steer, and tap for Enter." : "Tap to click, and rest a finger first to drag.",
    /** @param {import("../protocol.js").Status} status */
    show({ shape, sketch: { about, controls, keys } }) {
      aspect = shape.width / shape.height;
      claimed = keys;
      // A sketch says only in its own words whether it wants the arrows or Enter.
      isSteered = /\barrow/i.test(controls);
      hearsEnter = /\bEnter\b/.test(controls);
      const label = `${about} ${controls} Shift with the arrow keys moves the pointer, Shift with Enter clicks, and Space pauses.`;
      if (canvas.ariaLabel !== label) canvas.ariaLabel = label;
    },
  };
}
