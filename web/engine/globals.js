// A worker has one global object, and runs take turns with it. Each finds the language as QuickJS has it, and nothing else.

/** @import { Loose } from "../../src/p5/js/types.d.ts" */
import { wasAsync } from "./rewriting.js";

/** Every property of each of the `shared` objects. @typedef {Map<PropertyKey, PropertyDescriptor>[]} Globals */

const LANGUAGE =
  `globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent encodeURI
  encodeURIComponent escape unescape atob btoa Object Function Boolean Symbol Number BigInt String RegExp Array Map Set WeakMap
  WeakSet WeakRef FinalizationRegistry Iterator JSON Math Date Promise Proxy Reflect Error AggregateError EvalError RangeError
  ReferenceError SyntaxError TypeError URIError DOMException ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array`.split(/\s+/);

/** @type {Loose} */
export const global = globalThis;
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const scopes = [global, getPrototypeOf(global), getPrototypeOf(Object(getPrototypeOf(global)))].filter(
  (one) => one && one !== Object.prototype,
);
const builtIn = LANGUAGE.flatMap((name) => [global[name], global[name]?.prototype]);
/** All that a script is likely to change. */
const shared = [...new Set([...scopes, ...builtIn])].filter((one) => Object(one) === one);

/** @type {Globals | undefined} */
let untouched;
/** @type {{ globals?: Globals } | undefined} */
let holder;

/** As the language's own are: one that can be changed, and is not listed. @param {object} object @param {object} values */
export function define(object, values) {
  for (const [name, value] of Object.entries(values))
    defineProperty(object, name, { value, writable: true, configurable: true });
}

/** @returns {Globals} */
const capture = () =>
  shared.map((one) => new Map(ownKeys(one).map((key) => [key, Object(getOwnPropertyDescriptor(one, key))])));

/** It changes only what differs, since any change costs the engine some of its compiled code. @param {Globals} globals */
function restore(globals) {
  shared.forEach((one, place) => {
    for (const key of ownKeys(one)) if (!globals[place].has(key)) deleteProperty(one, key);
    for (const [key, wanted] of globals[place]) {
      const now = getOwnPropertyDescriptor(one, key);
      if (!now || !Object.is(now.value, wanted.value) || now.get !== wanted.get) defineProperty(one, key, wanted);
    }
  });
}

/** Where an engine would ask the user's language, or would keep something for good. */
function pin() {
  const { defineProperty: defineOrThrow } = Object;
  /** @type {(object: unknown, property: PropertyDescriptor) => PropertyDescriptor} */
  const undoable = (object, property) => (shared.includes(object) ? { ...property, configurable: true } : property);
  define(Object, {
    /** @type {typeof Object.defineProperty} */
    defineProperty: (object, key, property) => defineOrThrow(object, key, undoable(object, property)),
  });
  /** @type {(method: (this: Loose) => string) => (this: Loose) => string} */
  const plainly = (method) =>
    function () {
      return method.call(this);
    };
  define(String.prototype, {
    toLocaleLowerCase: plainly(String.prototype.toLowerCase),
    toLocaleUpperCase: plainly(String.prototype.toUpperCase),
    /** @this {string} @param {unknown} other */
    localeCompare(other) {
      const [own, others] = [this, other].map((text) => String(text).normalize());
      return own < others ? -1 : own > others ? 1 : 0;
    },
  });
  defineProperty(Function.prototype, Symbol.toStringTag, {
    /** @this {Function} */
    get() {
      return typeof this === "function" && wasAsync(Function.prototype.toString.call(this))
        ? "AsyncFunction"
        : undefined;
    },
  });
  if ("toBase64" in Uint8Array.prototype) return;
  define(Uint8Array.prototype, {
    /** @this {Uint8Array} */
    toBase64() {
      return btoa(Array.from(this, (byte) => String.fromCharCode(byte)).join(""));
    },
  });
}

/** The worker's own code has kept what it needs: see `tools/build.mjs`. */
function prepare() {
  for (const scope of scopes)
    for (const key of ownKeys(scope)) if (!LANGUAGE.includes(String(key))) deleteProperty(scope, key);
  pin();
  return capture();
}

/** Gives a run the globals as it left them, or else untouched ones. @param {{ globals?: Globals }} run */
export function takeTurn(run) {
  if (holder === run) return;
  untouched ??= prepare();
  if (holder) holder.globals = capture();
  restore(run.globals ?? untouched);
  holder = run;
}
