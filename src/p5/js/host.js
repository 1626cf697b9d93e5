// The way to Rust, and what every other module shares.

/** @import { Host, Loose, Methods, Picture } from "./types.d.ts" */

/** @type {Loose} */
export const global = globalThis;

/** @type {Host} */
export const host = global.wanderbookHost;
delete global.wanderbookHost;

export const facts = host.facts;

/**
 * p5's functions and variables. It is `p5.prototype`.
 * @type {Record<string, Loose>}
 */
export const api = {};

export const running = {
  /**
   * Where the sketch's own functions are, and its variables: the global object, or its instance.
   * @type {Record<string, Loose>}
   */
  owner: {},
  /** @type {(Picture & { _methods: Methods }) | undefined} */
  canvas: undefined,
  inDegrees: false,
  /** Whether `setup` or `draw` has begun in this frame. */
  hasDrawn: false,
};

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setVariable(name, value) {
  api[name] = running.owner[name] = value;
}

/**
 * Calls one of the sketch's own functions, and says whether it has it.
 * @param {string} name
 * @param {unknown} [event]
 */
export function callSketch(name, event) {
  const own = running.owner[name];
  if (typeof own !== "function") return false;
  own.call(running.owner, event);
  return true;
}

/**
 * @param {string} what
 * @returns {never}
 */
export function lack(what) {
  throw new Error(`wanderbook does not have ${what}`);
}

/**
 * Gives an object methods that are accepted and do nothing.
 * @param {Loose} object
 * @param {string} names
 */
export function ignore(object, names) {
  for (const name of names.split(" ")) {
    object[name] = /** @this {unknown} */ function () {
      return this;
    };
  }
}

/**
 * @param {number} number
 * @param {number} low
 * @param {number} high
 */
export function constrain(number, low, high) {
  return number > high ? (high < low ? low : high) : number < low ? low : +number;
}
