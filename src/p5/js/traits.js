// A piece's traits: its own, or the features that it gives fxhash or Art Blocks.

import { global, host } from "./host.js";

/** @type {Record<string, unknown>} */
const declared = {};
let sent = "[]";

/** Adds to the piece's traits, as in `wanderbook.traits({ palette: "dusk", arms: 5 })`. @param {Record<string, unknown>} more */
export function traits(more) {
  if (typeof more !== "object" || !more || Array.isArray(more))
    throw new Error('traits are an object, as in `wanderbook.traits({ palette: "dusk" })`');
  Object.assign(declared, more);
}

/** Looking must not change the run, so no getter of the script's is called. @type {(of: unknown, name: string) => unknown} */
const peek = (of, name) => Object.getOwnPropertyDescriptor(Object(of), name)?.value;

/** @type {(value: unknown) => boolean} */
const isPlain = (value) => ["string", "number", "boolean", "bigint"].includes(typeof value);

export function sendTraits() {
  const all = [
    peek(peek(global, "$fx"), "_features"),
    peek(global, "$fxhashFeatures"),
    peek(global, "$features"),
    declared,
  ];
  /** @type {string[][]} */
  const pairs = [];
  for (const some of all) {
    for (const name of typeof some === "object" && some ? Object.keys(some) : []) {
      const value = peek(some, name);
      const parts = Array.isArray(value) ? value : [value];
      if (parts.every(isPlain)) pairs.push([name.toWellFormed(), parts.join(", ").toWellFormed()]);
    }
  }
  const text = pairs.length > 0 ? JSON.stringify(pairs) : "[]";
  if (text !== sent) host.traits((sent = text));
}
