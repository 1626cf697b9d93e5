// What Rust is told of an object that a sketch passes to it.

/** @import { Loose } from "./types.d.ts" */

const MOST_ITEMS = 6;

/**
 * What it is, and then its parts, as `bindings/value.rs` reads them.
 * @param {Loose} object
 * @returns {unknown[]}
 */
export function plain(object) {
  const parts = object._array;
  if (parts !== undefined) return ["color", parts[0], parts[1], parts[2], parts[3]];
  if (object._layer !== undefined) return ["layer", object._layer.handle];
  if (object._number !== undefined) return ["font", object._number];
  if (Array.isArray(object) || object[0] !== undefined)
    return ["list", ...Array.prototype.slice.call(object, 0, MOST_ITEMS)];
  if (object._declare !== undefined) return ["a control; add `.value()`"];
  if (object.elt !== undefined) return ["an element"];
  if (object.x !== undefined) return ["vector", +object.x, +object.y];
  if (typeof object.then === "function") return ["a promise; put `await` before what loads it"];
  return typeof object === "function" ? ["a function; call it with `()`"] : ["an object", +object];
}
