// The mouse and fingers on the stage.

/** @import { MouseButton, ToolUse } from "../protocol.js" */
/** @import { Gestures, Place } from "./gestures.js" */
import { isTyping } from "./keys.js";

/** In milliseconds. */
const LONG_PRESS = 350;
/** Into how many parts the canvas is cut, for moves and for clicks. */
const [COARSE, FINE] = [200, 1000];
/** In pixels. */
const [TAP_SLIP, SWIPE] = [10, 24];

/**
 * @param {HTMLElement} stage
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} gestures
 * @param {{ chosen: () => ToolUse, isSteered: () => boolean }} tools
 */
export function followPointer(stage, canvas, gestures, tools) {
  const forMoves = gestures.isFine ? FINE : COARSE;
  /** @type {MouseButton | undefined} */
  let held;
  /** A finger that is down, and holds no button. @type {{ x: number, y: number, hasMoved: boolean, timer?: number } | undefined} */
  let finger;

  /** @param {MouseEvent} event @param {number} parts @returns {Place} */
  function placeOf(event, parts) {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const rounded = (/** @type {number} */ share) => Math.round(share * parts) / parts;
    return [rounded((event.clientX - x) / width), rounded((event.clientY - y) / height)];
  }

  /** @param {PointerEvent} event @param {MouseButton} button */
  function hold(event, button) {
    [finger, held] = [undefined, button];
    gestures.press(placeOf(event, FINE), button);
  }

  stage.onpointerdown = (event) => {
    const tool = event.pointerType === "mouse" ? (event.button === 2 ? "right" : "left") : tools.chosen();
    const isOnTheWay = tool === "arrows" ? !(event.target instanceof HTMLButtonElement) : event.target === canvas;
    // Whoever clicks to get the keys back from a field does not mean to draw.
    if (!event.isPrimary || event.button === 1 || !isOnTheWay || (isTyping() && tools.isSteered())) return;
    stage.setPointerCapture(event.pointerId);
    if (tool === "left" || tool === "right") return hold(event, tool);
    finger = { x: event.clientX, y: event.clientY, hasMoved: false };
    // A finger cannot hover, so its drag only moves the pointer, unless it rests first.
    if (tool === "pointer") finger.timer = setTimeout(() => hold(event, "left"), LONG_PRESS);
  };

  stage.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (!finger) return gestures.move(placeOf(event, forMoves));
    const [across, down] = [event.clientX - finger.x, event.clientY - finger.y];
    finger.hasMoved ||= Math.hypot(across, down) > TAP_SLIP;
    if (!finger.hasMoved) return;
    clearTimeout(finger.timer);
    if (tools.chosen() !== "arrows") return gestures.move(placeOf(event, forMoves));
    if (Math.hypot(across, down) < SWIPE) return;
    Object.assign(finger, { x: event.clientX, y: event.clientY });
    gestures.strike(Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up");
  };

  stage.onpointerup = stage.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    clearTimeout(finger?.timer);
    const isTap = finger && !finger.hasMoved && event.type === "pointerup";
    if (held) gestures.release(placeOf(event, FINE), held);
    else if (isTap && tools.chosen() === "arrows") gestures.strike("enter");
    else if (isTap) gestures.click(placeOf(event, FINE));
    held = finger = undefined;
  };

  // Chromium takes a quick swipe for a fling even where nothing scrolls, and the next tap would only stop that.
  stage.addEventListener("touchmove", (event) => (finger || held) && event.preventDefault(), { passive: false });
  stage.oncontextmenu = (event) => event.preventDefault();
  const turn = (/** @type {WheelEvent} */ event) =>
    gestures.make({ wheel: [Math.sign(event.deltaX), Math.sign(event.deltaY)] });
  canvas.addEventListener("wheel", turn, { passive: true });
}
