// The table of bindings as functions. `src/p5/hosted/calls.rs` has the other side, and `bindings/value.rs` the kinds of argument.

/** @import { Layer, Loose } from "../../src/p5/js/types.d.ts" */
import * as rust from "wanderbook-player";
import { plain } from "../../src/p5/js/values.js";

/**
 * @typedef {"number" | "numberOrList" | "text" | "flag" | "bytes" | "any" | "place" | "rest"} Kind
 * @typedef {{ group: "standard" | "maths" | "host" | "layer", name: string, kinds: Kind[] }} Binding
 */

/** As many as `callWithNumbers` takes. */
const MOST_NUMBERS = 6;
const TAKES_A_NUMBER = ["number", "numberOrList", "any", "place", "rest"];

/** @type {Binding[] | undefined} */
let table;
/** @type {FinalizationRegistry<[run: number, handle: number]>} */
const layers = new FinalizationRegistry((layer) => rust.letGo(...layer));
/** The run whose frame is under way, and its way to have marks drawn. */
export const current = { run: 0, draw() {} };

/** A `valueOf` that throws, or a symbol, counts as no value at all. @template T @param {() => T} convert @param {T} otherwise */
function coerced(convert, otherwise) {
  try {
    return convert();
  } catch {
    return otherwise;
  }
}

/** An object, as `js/values.js` describes it. One that `isNoNumber` was to be a number. */
class Described {
  /** @param {unknown} value */
  constructor(value, isNoNumber = false) {
    this.value = value;
    this.parts = Object(value) === value ? coerced(() => plain(value), []) : undefined;
    this.isNoNumber = isNoNumber;
  }
}

/** It may run the script's own code, and so comes before anything is pushed. @param {Loose} given @param {Kind} kind */
function read(given, kind) {
  if (given === undefined) return given;
  if (kind === "text") return typeof given === "string" ? given : coerced(() => `${given}`, "");
  if (kind === "flag") return Boolean(given);
  if (kind === "bytes") return given instanceof Uint8Array ? given : new Uint8Array();
  if (typeof given === "number") return given;
  if (kind === "numberOrList" && Array.isArray(given)) return new Described([given.length]);
  if (kind !== "number" && kind !== "numberOrList") return new Described(given);
  const number = coerced(() => +given, NaN);
  return Number.isNaN(number) ? new Described(given, true) : number;
}

/** @param {unknown} value */
function pushPrimitive(value) {
  if (typeof value === "number") rust.pushNumber(value);
  else if (typeof value === "string") rust.pushText(value);
  else if (typeof value === "boolean") rust.pushFlag(value);
  else if (value === undefined || value === null) rust.pushNothing(value === null);
  else pushParts([`a ${Array.isArray(value) ? "array" : typeof value}`]);
}

/** @param {unknown[]} parts */
function pushParts(parts) {
  for (const part of parts) pushPrimitive(part);
  rust.gatherParts(parts.length);
}

/** @param {unknown} value As it was `read`. */
function push(value) {
  if (value instanceof Uint8Array) return rust.pushBytes(value);
  if (!(value instanceof Described)) return pushPrimitive(value);
  if (value.parts) pushParts(value.parts);
  else pushPrimitive(value.value);
  if (value.isNoNumber) rust.markAsNoNumber();
}

/** The layer lives as long as this does. @param {number} handle @returns {Layer} */
function keeperOf(handle, bytes = 0) {
  // The engine collects garbage when it sees memory being used, and it does not see ours. This is never touched.
  const keeper = Object.defineProperty({ handle }, "_weight", { value: new ArrayBuffer(bytes) });
  layers.register(keeper, [current.run, handle]);
  return keeper;
}

/** What a call has given, if not a number. @param {unknown} self @param {Loose} first Its first argument. @returns {unknown} */
function reply(self, first) {
  const { Replied } = rust;
  const replied = rust.replied();
  if (replied === Replied.This) return self;
  if (replied === Replied.Warnings || replied === Replied.Marks) {
    if (replied === Replied.Marks) current.draw();
    else rust.placeWarnings(new Error().stack ?? "");
    return reply(self, first);
  }
  const given = rust.takeReply();
  switch (replied) {
    case Replied.Plain:
      return given;
    case Replied.Item:
      return first[given];
    case Replied.Numbers:
      return Array.from(given);
    case Replied.Bytes:
      return given.buffer;
    case Replied.Json:
      return JSON.parse(given);
    case Replied.Layer:
      return keeperOf(given[0], given[1]);
    case Replied.Methods:
      return functionsOf("layer", keeperOf(given));
    default:
      throw Object.assign(new Error(given), { isRefusal: replied === Replied.Refusal });
  }
}

/** @param {Binding} binding @param {number} index @param {Layer} layer */
function functionOf({ kinds }, index, layer) {
  const most = kinds.at(-1) === "rest" ? Infinity : kinds.length;
  const other = kinds.findIndex((kind) => !TAKES_A_NUMBER.includes(kind));
  const mostNumbers = other < 0 ? Math.min(most, MOST_NUMBERS) : Math.min(other, MOST_NUMBERS);

  /** @param {unknown[]} given */
  function callSlowly(...given) {
    const values = [];
    for (let at = 0; at < given.length && at < most; at++) values.push(read(given[at], kinds[at] ?? "rest"));
    for (const value of values) push(value);
    return rust.callWithPushed(layer.handle, index);
  }

  // Once the engine has put this into a sketch's own code, little is left of it but the call.
  /** @type {(this: unknown, ...given: Loose[]) => unknown} */
  return function (a, b, c, d, e, f) {
    const count = arguments.length;
    const areNumbers =
      count <= mostNumbers &&
      (count < 1 || typeof a === "number") &&
      (count < 2 || typeof b === "number") &&
      (count < 3 || typeof c === "number") &&
      (count < 4 || typeof d === "number") &&
      (count < 5 || typeof e === "number") &&
      (count < 6 || typeof f === "number");
    const number = areNumbers
      ? rust.callWithNumbers(layer.handle, index, count, a ?? 0, b ?? 0, c ?? 0, d ?? 0, e ?? 0, f ?? 0)
      : callSlowly.apply(undefined, /** @type {Loose} */ (arguments));
    return number === number ? number : reply(this, a);
  };
}

/** @param {Binding["group"]} group @param {Layer} layer @returns {Record<string, Function>} */
function functionsOf(group, layer = { handle: 0 }) {
  table ??= /** @type {Binding[]} */ (JSON.parse(rust.bindingTable()));
  const own = [...table.entries()].filter(([, binding]) => binding.group === group);
  return Object.fromEntries(own.map(([index, binding]) => [binding.name, functionOf(binding, index, layer)]));
}

/** What `js/host.js` is given, and what goes in place of `Math`'s own. @param {import("../../src/p5/js/types.d.ts").Facts} facts */
export function makeHost(facts) {
  const [host, maths, standard] = [functionsOf("host"), functionsOf("maths"), functionsOf("standard")];
  const { useDegrees } = host;
  const angles = { unit: 1 };
  // These go round the table, since they are called so often.
  const quick = {
    sin: (/** @type {number} */ angle) => rust.sine(angle * angles.unit),
    cos: (/** @type {number} */ angle) => rust.cosine(angle * angles.unit),
    useDegrees: (/** @type {boolean} */ isOn) => ((angles.unit = isOn ? Math.PI / 180 : 1), useDegrees(isOn)),
  };
  return {
    host: { ...host, useDegrees: quick.useDegrees, maths: { ...maths, sin: quick.sin, cos: quick.cos }, facts },
    standard: { ...standard, sin: rust.sine, cos: rust.cosine },
  };
}
