// The process in which a command's Rust and its script run. It may open nothing, and asks `command.js` for all that it needs.
//
// They share one context, and a script can tamper with all of that. So nothing from there is trusted, or even looked into.

import { readFileSync, readSync, writeSync } from "node:fs";
import { isUint8Array } from "node:util/types";
import { setFlagsFromString } from "node:v8";
import { constants, createContext, runInContext } from "node:vm";
import { HEAD, packed } from "./wire.js";

/** In megabytes, as on the desktop. */
const MOST_MEMORY = Number(process.argv[2]);
const [INPUT, OUTPUT] = [0, 1];

// An ordinary context has one of our objects as its global, which is a way out, and is slow.
const context = createContext(constants.DONT_CONTEXTIFY);
// Only contexts that are made after this have `gc`.
setFlagsFromString("--expose-gc");
// Older versions lack the first unless asked. The second starts the program sooner.
setFlagsFromString("--turbo-inline-js-wasm-calls");
setFlagsFromString("--wasm-lazy-validation");
// What has been put in a `WeakRef` is kept until some queue of promises has had its turn. This one's is always empty.
const elsewhere = createContext(undefined, { microtaskMode: "afterEvaluate" });
/** @type {() => void} */
const gc = runInContext("gc", elsewhere);
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** @type {Uint8Array} */
let waiting = new Uint8Array();

/** It calls none of their getters. @param {unknown} bytes */
const copyOf = (bytes) => (isUint8Array(bytes) ? new Uint8Array(bytes) : new Uint8Array());
const textOf = (/** @type {unknown} */ text) => (typeof text === "string" ? text : "");

/** @param {number} count */
function read(count) {
  const bytes = Buffer.allocUnsafe(count);
  for (let at = 0, more; at < count; at += more)
    if (!(more = readSync(INPUT, bytes, at, count - at, null))) process.exit(1);
  return bytes;
}

/** @type {import("../guest/prelude.js").Lent} */
const lent = {
  ask(request, bytes, wantsAnswer) {
    const message = packed((wantsAnswer ? "?" : "!") + textOf(request), copyOf(bytes));
    try {
      for (let at = 0; at < message.length;) at += writeSync(OUTPUT, message, at);
      waiting = wantsAnswer ? read(read(HEAD).readUInt32LE(4)) : new Uint8Array();
    } catch {
      process.exit(1);
    }
    return waiting.length;
  },
  encode: (text) => (waiting = Buffer.from(textOf(text))).length,
  take: (into) => Uint8Array.prototype.set.call(into, waiting),
  decode: (bytes) => decoder.decode(copyOf(bytes)),
  base64(text, isToBase64) {
    try {
      return (isToBase64 ? btoa : atob)(textOf(text));
    } catch {
      return undefined;
    }
  },
  now: () => performance.now(),
  checkMemory() {
    if (!isFull()) return;
    gc();
    if (!isFull()) return;
    writeSync(2, "out of memory");
    process.exit(1);
  },
  collect() {
    runInContext("", elsewhere);
    gc();
  },
};

function isFull() {
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers > MOST_MEMORY * 2 ** 20;
}

const run = (/** @type {string} */ name) =>
  runInContext(readFileSync(new URL(name, import.meta.url), "utf8"), context, {
    filename: `wanderbook:${name}`,
    displayErrors: false,
  });
try {
  run("prelude.js")(lent);
  run("guest.js");
} finally {
  // Node would go on to the context's own promises, and would look into their errors.
  process.exit(1);
}
