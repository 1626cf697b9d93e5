// What a sketch prints.

/** @import { Loose } from "./types.d.ts" */
import { global, host, ignore } from "./host.js";

const MOST_ITEMS = 100;
const DEEPEST = 3;

/**
 * Lists and plain objects come out as JSON would have them, as far as that goes.
 * @param {Loose} value
 * @param {number} depth
 * @returns {string}
 */
function show(value, depth) {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null) return String(value);
  const isList = Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map;
  if (!isList && typeof value.toString === "function" && value.toString !== Object.prototype.toString)
    return String(value);
  if (depth === DEEPEST) return isList ? "[…]" : "{…}";
  const parts = [];
  for (const item of /** @type {Iterable<Loose>} */ (
    isList ? value : Object.keys(value).filter((key) => key[0] !== "_")
  )) {
    if (parts.length === MOST_ITEMS) {
      parts.push("…");
      break;
    }
    parts.push(isList ? show(item, depth + 1) : `${JSON.stringify(item)}:${show(value[item], depth + 1)}`);
  }
  return isList ? `[${parts}]` : `{${parts}}`;
}

/** @param {unknown[]} values */
export function print(...values) {
  host.print(values.map((value) => show(value, 0)).join(" "));
}

global.console = {
  ...Object.fromEntries(
    ["log", "info", "warn", "error", "debug", "dir", "table", "trace"].map((name) => [name, print]),
  ),
  assert: (/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) =>
    holds || print("Assertion failed:", ...values),
};
ignore(global.console, "clear count countReset group groupCollapsed groupEnd time timeEnd timeLog");
