// A slider that a finger can scroll past. A browser moves its own at the first touch, whichever way the finger then goes.

import { make, throttled } from "./dom.js";

/** In pixels: how far a finger goes before its way is clear, and the width of the knob. */
const [SLIP, KNOB] = [8, 16];

/** @param {number} wait How often it is heard, in milliseconds. @param {(stop: number) => void} enter */
export function makeSlider(wait, enter) {
  const slide = throttled(wait, enter);
  const element = make("input", { type: "range", min: "0" });
  /** Where it truly stands. */
  let stop = 0;
  let isHeld = false;
  /** @type {{ x: number, y: number, way?: "across" | "down" } | undefined} */
  let finger;

  /** @param {number} to */
  function moveTo(to) {
    element.valueAsNumber = to;
    if (element.valueAsNumber !== stop) slide((stop = element.valueAsNumber));
  }

  /** @param {number} x */
  function moveUnder(x) {
    const { left, width } = element.getBoundingClientRect();
    moveTo(Math.round((Number(element.max) * (x - left - KNOB / 2)) / (width - KNOB)));
  }

  element.oninput = () => moveTo(finger ? stop : element.valueAsNumber);
  element.onpointerdown = (event) => (isHeld = event.pointerType !== "touch");
  element.onpointerup = element.onpointercancel = () => (isHeld = false);
  // Unlike a pointer's events, a touch's go on while the panel scrolls.
  element.addEventListener(
    "touchstart",
    ({ changedTouches: [touch], cancelable }) => {
      // One that stops a fling cannot be cancelled.
      finger = { x: touch.clientX, y: touch.clientY, way: cancelable ? undefined : "down" };
    },
    { passive: false },
  );
  element.addEventListener(
    "touchmove",
    ({ changedTouches: [touch] }) => {
      if (!finger) return;
      const [across, down] = [Math.abs(touch.clientX - finger.x), Math.abs(touch.clientY - finger.y)];
      if (Math.hypot(across, down) > SLIP) finger.way ??= across > 1.5 * down ? "across" : "down";
      if (finger.way === "across") moveUnder(touch.clientX);
    },
    { passive: true },
  );
  for (const type of /** @type {const} */ (["touchend", "touchcancel"])) {
    element.addEventListener(type, (event) => {
      if (finger && !finger.way && type === "touchend") moveUnder(finger.x);
      // The browser would now act on it too.
      if (event.cancelable) event.preventDefault();
      const lifted = finger;
      setTimeout(() => finger === lifted && (finger = undefined));
    });
  }

  return {
    element,
    moveTo,
    /** @param {number} now @param {number} last @param {string} text */
    show(now, last, text) {
      if (isHeld || finger?.way === "across" || slide.isWaiting()) return;
      if (element.max !== String(last)) element.max = String(last);
      if (element.ariaValueText !== text) element.ariaValueText = text;
      if (element.valueAsNumber !== (stop = now)) element.valueAsNumber = now;
    },
  };
}
