// The mouse, fingers and keys on the canvas. Moves are noted coarsely, which is what keeps a link short.

import { make, throttled } from "./dom.js";

/** @typedef {import("../messages.js").Place} Place */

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
  /** @type {{ right: boolean } | undefined} */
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
  const move = throttled(MOVE_EVERY, (/** @type {Place} */ at) => send({ do: "pointer", at }));
  /** @param {Place} at @param {boolean} right @param {boolean[]} downs */
  const press = (at, right, ...downs) => (
    move.flush(),
    downs.forEach((down) => send({ do: "button", at, right, down }))
  );
  const strike = (/** @type {string} */ name) => [true, false].forEach((down) => send({ do: "key", name, down }));

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button === 1 || placeOf(event, FINE).some((part) => part < 0 || part > 1)) return;
    canvas.setPointerCapture(event.pointerId);
    ring.hidden = true;
    const hold = () => {
      [held, finger] = [{ right: event.button === 2 }, undefined];
      press(placeOf(event, FINE), held.right, true);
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
    if (held) press(placeOf(event, FINE), held.right, false);
    else if (finger && !finger.hasMoved && event.type === "pointerup") {
      if (isSteered) strike("enter");
      else press(placeOf(event, FINE), false, true, false);
    }
    held = finger = undefined;
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => send({ do: "wheel", by: [Math.sign(event.deltaX), Math.sign(event.deltaY)] }),
    { passive: true, signal },
  );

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
  /** @type {Record<string, import("../messages.js").Command>} */
  const shortcuts = { space: { do: "togglePause" }, ".": { do: "oneFrame" }, n: { do: "restart", seed: null } };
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
    else if (name === "enter" && (event.shiftKey || !hearsEnter)) press(cursor, false, true, false);
    else if (Object.hasOwn(shortcuts, name) && !claimed.includes(name)) send(shortcuts[name]);
    else send({ do: "key", name, down: Boolean(keysDown.add(name)) });
  };
  const letGo = (/** @type {string} */ name) => keysDown.delete(name) && send({ do: "key", name, down: false });
  canvas.onkeyup = (event) => void letGo(nameOf(event));
  canvas.onblur = () => ((ring.hidden = true), keysDown.forEach(letGo));

  return {
    /** A sketch says which keys it wants only in its own words. @param {import("../messages.js").Declarations} sketch */
    describe({ about, controls, keys }) {
      [claimed, isSteered, hearsEnter] = [keys, /\barrow/i.test(controls), /\bEnter\b/.test(controls)];
      canvas.ariaLabel = `${about} ${controls} Shift with the arrow keys moves the pointer, Shift with Enter clicks, and Space pauses.`;
    },
    /** @param {import("../messages.js").Status} status */
    show({ shape }) {
      const [width, height] = shape.split("x").map(Number);
      aspect = width / height;
    },
  };
}
