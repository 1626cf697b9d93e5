// What the mouse, a finger or the keys do to the sketch. Moves are noted coarsely, which is what keeps a link short.

/** @import { Gesture, MouseButton } from "../protocol.js" */
import { throttled } from "./dom.js";

/** As fractions of the canvas. @typedef {[number, number]} Place */
/** @typedef {ReturnType<typeof makeGestures>} Gestures */

/** In milliseconds. */
const MOVE_EVERY = 85;

/** @param {import("./sketch.js").Session} session */
export function makeGestures({ send }) {
  const make = (/** @type {Gesture} */ gesture) => send({ do: "gesture", gesture });
  const move = throttled(MOVE_EVERY, (/** @type {Place} */ pointer) => make({ pointer }));

  /** @param {Place} at @param {MouseButton} button */
  function press(at, button) {
    move.flush();
    make({ press: [at, button] });
  }

  /** @param {Place} at @param {MouseButton} button */
  function release(at, button) {
    move.flush();
    make({ release: [at, button] });
  }

  return {
    make,
    move,
    press,
    release,
    /** @param {Place} at @param {MouseButton} [button] */
    click(at, button = "left") {
      press(at, button);
      release(at, button);
    },
    /** @param {string} key */
    strike(key) {
      make({ key });
      make({ keyUp: key });
    },
  };
}
