// What the player and its engine need of a browser. `npm/guest/surroundings.js` has the same for Node.

import { tell } from "./host.js";

export { noteCrash, noteScript } from "./host.js";

/** In seconds: what a frame is given, and the least that it is given while its code is being typed. */
const [USUAL, LEAST] = [10, 0.7];
/** A large picture takes long to draw, and a download can be cancelled. */
const FOR_A_DOWNLOAD = 300;
/** In milliseconds. */
const HEARTBEAT = 500;

let toldAt = 0;
let [most, isHurried, slowest] = [USUAL, false, 0];

export const allowForADownload = () => void (most = FOR_A_DOWNLOAD);

/** Half-typed code often never ends, and the next key should not have to wait for it. @param {boolean} isOn */
export const hurry = (isOn) => void (isHurried = isOn);

export const patience = () => (isHurried ? Math.min(Math.max(3 * slowest, LEAST), most) : most);

/** Of a frame that did end. @param {number} milliseconds */
export const noteFrame = (milliseconds) => void (slowest = Math.max(slowest, milliseconds / 1000));

/** The page ends a worker that has fallen silent. */
export function beat() {
  if (performance.now() - toldAt < HEARTBEAT) return;
  toldAt = performance.now();
  tell({ type: "busy" });
}

/** @type {FinalizationRegistry<() => void>} */
const watched = new FinalizationRegistry((letGo) => letGo());

/** Calls `letGo` some time after `keeper` is out of reach. @param {object} keeper @param {number} bytes @param {() => void} letGo */
export function watch(keeper, bytes, letGo) {
  // The engine collects garbage when it sees memory being used, and it does not see ours. This is never touched.
  watched.register(Object.defineProperty(keeper, "_weight", { value: new ArrayBuffer(bytes) }), letGo);
}

// A browser can be asked for neither of these.
export const collectGarbage = () => {};
export const askSystem = () => new Uint8Array();
