// The table of bindings as functions. `src/p5/hosted/calls.rs` has the other side, and `bindings/value.rs` the kinds of argument.

/** @import { Layer, Loose } from "../../src/p5/js/types.d.ts" */
import * as rust from "wanderbook-player";
import { watch } from "wanderbook-surroundings";
import { plain } from "../../src/p5/js/values.js";

/**
 * @typedef {"number" | "numberOrList" | "text" | "flag" | "bytes" | "any" | "place" | "rest"} Kind
 * @typedef {{ group: "standard" | "maths" | "host" | "layer", name: string, kinds: Kind[] }} Binding
 */

/** As many as `callWithNumbers` takes. */
const MOST_NUMBERS = 6;
const MOST_ARGUMENTS = 1 << 20;
const TAKES_A_NUMBER = ["number", "numberOrList", "any", "place", "rest"];

/** @type {Binding[] | undefined} */
let table;
/** The run whose frame is under way, and its way to have marks drawn. */
export const current = { run: 0, draw() {} };

/** @param {unknown} value */
function pushPrimitive(value) {
  if (typeof value === "number") rust.pushNumber(value);
  else if (typeof value === "string") rust.pushText(value);
  else if (typeof value === "boolean") rust.pushFlag(value);
  else if (value === undefined || value === null) rust.pushNothing(value === null);
  else pushParts([`a ${Array.isArray(value) ? "array" : typeof value}`]);
}

/** Of an object, as `js/values.js` describes it. @param {Loose[]} parts */
function pushParts(parts) {
  // These two are so common that their names are not copied.
  if (parts[0] === "color") return rust.pushColor(parts[1], parts[2], parts[3], parts[4]);
  if (parts[0] === "vector") return rust.pushVector(parts[1], parts[2]);
  for (const part of parts) pushPrimitive(part);
  rust.gatherParts(parts.length);
}

/** A `valueOf` that throws, or a symbol, counts as no value at all. @template T @param {(given: Loose) => T} convert @param {unknown} given @param {T} otherwise */
function coerced(convert, given, otherwise) {
  try {
    return convert(given);
  } catch {
    return otherwise;
  }
}

/** @param {unknown} given */
function pushAsItIs(given) {
  if ((typeof given === "object" && given !== null) || typeof given === "function")
    pushParts(coerced(plain, given, []));
  else pushPrimitive(given);
}

/** @param {unknown} given @param {Kind} kind */
function push(given, kind) {
  if (given === undefined) return rust.pushNothing(false);
  if (kind === "text") return rust.pushText(coerced((own) => `${own}`, given, ""));
  if (kind === "flag") return rust.pushFlag(Boolean(given));
  if (kind === "bytes") return rust.pushBytes(given instanceof Uint8Array ? given : new Uint8Array());
  if (kind === "numberOrList" && Array.isArray(given)) return rust.pushLength(given.length);
  if (typeof given === "number" || (kind !== "number" && kind !== "numberOrList")) return pushAsItIs(given);
  const number = coerced((own) => +own, given, NaN);
  if (!Number.isNaN(number)) return rust.pushNumber(number);
  pushAsItIs(given);
  rust.markAsNoNumber();
}

/** The layer lives as long as this does. @param {number} handle @returns {Layer} */
function keeperOf(handle, bytes = 0) {
  const keeper = { handle };
  watch(keeper, bytes, rust.letGo.bind(undefined, current.run, handle));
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
  if (replied === Replied.Numbers) {
    const numbers = [];
    for (let at = 0, count = rust.replyLength(); at < count; at++) numbers.push(rust.replyNumber(at));
    return numbers;
  }
  const given = rust.takeReply();
  switch (replied) {
    case Replied.Plain:
      return given;
    case Replied.Item:
      return first[given];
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
  const most = kinds.at(-1) === "rest" ? MOST_ARGUMENTS : kinds.length;
  const other = kinds.findIndex((kind) => !TAKES_A_NUMBER.includes(kind));
  const mostNumbers = other < 0 ? Math.min(most, MOST_NUMBERS) : Math.min(other, MOST_NUMBERS);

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
    let number;
    if (areNumbers) {
      number = rust.callWithNumbers(layer.handle, index, count, a ?? 0, b ?? 0, c ?? 0, d ?? 0, e ?? 0, f ?? 0);
    } else {
      const pushed = count < most ? count : most;
      for (let at = 0; at < pushed; at++) push(arguments[at], at < kinds.length ? kinds[at] : "rest");
      number = rust.callWithPushed(layer.handle, index, pushed);
    }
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
