// What an entry in the history remembers of its sketch, so that a reload, or coming back, goes on from there.

/**
 * @typedef {object} Moment
 * @property {string | null} file The take that the page was writing. One that it only showed is in the address.
 * @property {number} at
 * @property {boolean} paused
 */

/** As a moment's `at`: wherever the take ends. */
export const THE_END = Number.MAX_SAFE_INTEGER;
/** Safari allows a hundred changes to the history in thirty seconds. */
const [MOST_AT_ONCE, MILLISECONDS_EACH] = [20, 400];

/** When all the changes so far would have been made, at an even pace. */
let evenAt = 0;

/** Call it with every status: one that comes too soon is skipped. @param {import("../protocol.js").Status} status */
export function noteMoment({ position, length, isPaused, isViewed, takeFile }) {
  const isLive = position >= length && !isViewed;
  const at = isPaused ? position : isLive ? THE_END : position - (position % 60);
  /** @type {Moment} */
  const moment = { file: isViewed ? null : takeFile, at, paused: isPaused };
  const now = performance.now();
  if (JSON.stringify(moment) === JSON.stringify(history.state) || evenAt > now + MOST_AT_ONCE * MILLISECONDS_EACH)
    return;
  evenAt = Math.max(evenAt, now) + MILLISECONDS_EACH;
  history.replaceState(moment, "");
}
