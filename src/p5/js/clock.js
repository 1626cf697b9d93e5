// Time, which is the frame's number: timers, `Date` and `performance`.

/** @import { Loose } from "./types.d.ts" */
import { global } from "./host.js";

/** Every take begins at this moment, in a world with no time zones. */
const EPOCH = Date.UTC(2025, 0, 1, 10, 8, 0);
/** In milliseconds, as in a browser. */
const SHORTEST_WAIT = 4;

export const clock = { now: 0 };

/** @typedef {{ id: number, due: number, every?: number }} Timer */

/** What each will call, unless it has been cleared. @type {Map<number, () => void>} */
const calls = new Map();
/** A heap, with the soonest first, so that those which are far off cost a frame nothing. @type {Timer[]} */
const timers = [];
let lastTimer = 0;

/** @type {(one: Timer, other: Timer) => boolean} */
const isSooner = (one, other) => one.due < other.due || (one.due === other.due && one.id < other.id);

/** @param {Timer} timer @param {number} place An empty one, from which it rises. */
function settle(timer, place = timers.length) {
  for (let above; place > 0 && isSooner(timer, timers[(above = (place - 1) >> 1)]); place = above)
    timers[place] = timers[above];
  timers[place] = timer;
}

function takeSoonest() {
  const [soonest, last] = [timers[0], /** @type {Timer} */ (timers.pop())];
  let place = 0;
  for (let below; (below = 2 * place + 1) < timers.length; place = below) {
    if (below + 1 < timers.length && isSooner(timers[below + 1], timers[below])) below++;
    timers[place] = timers[below];
  }
  if (timers.length > 0) settle(last, place);
  return soonest;
}

/**
 * @param {Loose} callback
 * @param {number} wait
 * @param {unknown[]} given
 * @param {boolean} repeats
 */
function addTimer(callback, wait, given, repeats) {
  const every = Math.max(Number(wait) || 0, SHORTEST_WAIT);
  calls.set(++lastTimer, () => typeof callback === "function" && callback(...given));
  settle({ id: lastTimer, due: clock.now + (repeats || wait > 0 ? every : 0), every: repeats ? every : undefined });
  return lastTimer;
}

/** @type {(call: () => void, milliseconds?: number) => number} */
export const setTimer = (call, milliseconds = 0) => addTimer(call, milliseconds, [], false);

export const hasTimers = () => calls.size > 0;

/**
 * Those that are due, in order. One that they set waits for the next frame.
 * @param {(call: () => void) => void} attempt
 */
export function runTimers(attempt) {
  const [due, now] = [/** @type {Timer[]} */ ([]), clock.now + 1e-6];
  while (timers.length > 0 && timers[0].due <= now) due.push(takeSoonest());
  for (const timer of due) {
    for (let call; (call = calls.get(timer.id)) && timer.due <= now; attempt(call)) {
      if (timer.every) timer.due += timer.every;
      else calls.delete(timer.id);
    }
    if (calls.has(timer.id)) settle(timer);
  }
}

export const clearTimer = (/** @type {number} */ id) => void calls.delete(id);

const SystemDate = Date;
const inUtc = (/** @type {string} */ text) =>
  /^\d{4}-\d\d(-\d\d)?$|(Z|GMT|UTC|[+-]\d\d:?\d\d)\s*(\(.*\))?$/i.test(text)
    ? text
    : text + (/T\d/.test(text) ? "Z" : " GMT");
const systemParse = SystemDate.parse;
const parse = (/** @type {unknown} */ text) => systemParse(inUtc(String(text).trim()));

/** @param {Loose[]} given */
function moment(given) {
  if (given.length === 0) return EPOCH + Math.floor(clock.now);
  if (given.length > 1) return SystemDate.UTC(given[0], ...given.slice(1));
  return typeof given[0] === "string" ? parse(given[0]) : given[0];
}

/** @type {Loose} */
const dates = SystemDate.prototype;
for (const part of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"]) {
  dates[`get${part}`] = dates[`getUTC${part}`];
  if (part !== "Day") dates[`set${part}`] = dates[`setUTC${part}`];
}
const slice = (/** @type {number} */ from, /** @type {number} */ to) =>
  /** @this {Date} */ function () {
    return this.toUTCString().slice(from, to);
  };
Object.assign(dates, { toString: dates.toUTCString, toLocaleString: slice(5, 25), getTimezoneOffset: () => 0 });
Object.assign(dates, {
  toDateString: slice(0, 16),
  toLocaleDateString: slice(5, 16),
  toTimeString: slice(17, 29),
  toLocaleTimeString: slice(17, 25),
});
Object.assign(SystemDate, { now: () => moment([]), parse });

global.Date = dates.constructor = new Proxy(SystemDate, {
  construct: (_, given, target) => Reflect.construct(SystemDate, [moment(given)], target),
  apply: () => new SystemDate(moment([])).toString(),
});
Object.defineProperty(global, "performance", {
  value: { now: () => clock.now, timeOrigin: EPOCH },
  configurable: true,
  writable: true,
});
Object.assign(global, {
  setTimeout: (/** @type {Loose} */ call, wait = 0, /** @type {unknown[]} */ ...given) =>
    addTimer(call, wait, given, false),
  setInterval: (/** @type {Loose} */ call, wait = 0, /** @type {unknown[]} */ ...given) =>
    addTimer(call, wait, given, true),
  requestAnimationFrame: (/** @type {Loose} */ call) => addTimer(() => call(clock.now), SHORTEST_WAIT, [], false),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  cancelAnimationFrame: clearTimer,
});

export const timeFunctions = {
  millis: () => clock.now,
  second: () => new Date().getSeconds(),
  minute: () => new Date().getMinutes(),
  hour: () => new Date().getHours(),
  day: () => new Date().getDate(),
  month: () => new Date().getMonth() + 1,
  year: () => new Date().getFullYear(),
};
