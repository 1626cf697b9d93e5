// The way to Rust, and what every other module shares.

/** @import { Host, Loose, Methods, Picture } from "./types.d.ts" */

/** @type {Loose} */
export const global = globalThis;

/** @type {Host} */
export const host = global.wanderbookHost;
delete global.wanderbookHost;

export const facts = host.facts;
/** Whether the take is of format 1 or 2. */
export const isOld = facts.old !== null;
/** Whether it is played as p5.js 2. An old take has only those of its ways that ask `facts.isSecondVersion`. */
export const isSecond = facts.isSecondVersion && !isOld;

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
  /** @type {object | undefined} */
  instance: undefined,
  /** @type {(Picture & { _methods: Methods }) | undefined} */
  canvas: undefined,
  inDegrees: false,
  isPreloading: false,
  /** Whether `setup` or `draw` has begun in this frame. */
  hasDrawn: false,
};

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setVariable(name, value) {
  api[name] = value;
  if (!Reflect.set(running.owner, name, value)) Reflect.defineProperty(running.owner, name, { value });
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

export const densityOf = (/** @type {Picture} */ own) => host.measureLayer(own)[2];

/**
 * The same function, which does not mind `new` before it. p5's do not, and students write it.
 * @param {Function} make
 */
export const takingNew = (make) =>
  /** @this {unknown} */ function (/** @type {unknown[]} */ ...given) {
    return make.apply(this, given);
  };
