// What the mouse, a finger or the keys do to the sketch. Moves are noted coarsely, which is what keeps a link short.

/** @import { Gesture, MouseButton } from "../protocol.js" */
import { throttled } from "./dom.js";

/** As fractions of the canvas. @typedef {[number, number]} Place */
/** @typedef {ReturnType<typeof makeGestures>} Gestures */

/** In milliseconds. A p5.js sketch often draws where the mouse is, and would show coarser moves. */
const [MOVE_EVERY, SCRIPTS_MOVE_EVERY] = [85, 33];

/** @param {import("./sketch.js").Session} session @param {boolean} isScript */
export function makeGestures({ send }, isScript) {
  const make = (/** @type {Gesture} */ gesture) => send({ do: "gesture", gesture });
  const move = throttled(isScript ? SCRIPTS_MOVE_EVERY : MOVE_EVERY, (/** @type {Place} */ pointer) =>
    make({ pointer }),
  );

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
    isFine: isScript,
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
