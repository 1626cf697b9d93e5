// What fxhash and Art Blocks give a piece: a hash, and numbers that follow from it.

/** @import { Loose } from "./types.d.ts" */
import { URLSearchParams } from "./address.js";
import { facts, global, ignore } from "./host.js";
import { GUI } from "./panels.js";

const BASE_58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

/**
 * Chris Doty-Humphrey's "small fast counter", which fxhash uses.
 * @param {number[]} state
 * @returns {() => number}
 */
export function generator([a, b, c, count], skipped = 0) {
  const next = () => {
    const sum = (a + b + count) | 0;
    [a, b, c, count] = [b ^ (b >>> 9), (c * 9) | 0, (((c << 21) | (c >>> 11)) + sum) | 0, (count + 1) | 0];
    return (sum >>> 0) / 2 ** 32;
  };
  for (let left = skipped; left > 0; left--) next();
  return next;
}

/** @type {(letters: string, length: number) => string} */
function fromTheSeed(letters, length) {
  const next = generator([facts.seed, length, 0x68617368, 1], 16);
  return Array.from({ length }, () => letters[Math.floor(next() * letters.length)]).join("");
}

/**
 * Each quarter of it is one word of the state.
 * @param {string} hash
 * @returns {() => number}
 */
function generatorOf(hash, prefix = 2) {
  const length = (hash.length - prefix) >> 2;
  /** @param {string} quarter */
  const word = (quarter) =>
    /^0x[\da-f]{8,}$/i.test(hash)
      ? Number(BigInt(`0x${quarter}`) % 0xffffffffn)
      : [...quarter].reduce((sum, letter) => (sum * 58 + BASE_58.indexOf(letter)) | 0, 0);
  return generator([0, 1, 2, 3].map((at) => word(hash.substr(prefix + at * length, length)) | 0));
}

/** @type {(hash: string, prefix?: number) => (() => number) & { reset: () => void }} */
function resettable(hash, prefix) {
  let next = generatorOf(hash, prefix);
  return Object.assign(() => next(), { reset: () => void (next = generatorOf(hash, prefix)) });
}

/** @param {string} hex with or without its alpha */
function colorParam(hex) {
  const digits = hex.replace("#", "").padEnd(8, "f");
  const [r, g, b, a] = [0, 2, 4, 6].map((at) => parseInt(digits.slice(at, at + 2), 16));
  return {
    hex: { rgb: `#${digits.slice(0, 6)}`, rgba: `#${digits}` },
    obj: { rgb: { r, g, b }, rgba: { r, g, b, a } },
    arr: { rgb: [r, g, b], rgba: [r, g, b, a] },
  };
}

/** A piece's parameters are controls. */
function parameters() {
  /** @type {Record<string, Loose>} */
  const values = {};
  /** @type {Loose[]} */
  let definitions = [];
  /** @param {Loose} definition */
  function add({ id, name = id, type, default: usual, options = {} }) {
    const { min = 0, max = 1, step, options: choices } = options;
    const [panel, share] = [new GUI(), usual === undefined ? Math.random() : 0];
    const number = Number(min) + share * (Number(max) - Number(min));
    const any = { boolean: share < 0.5, color: Math.floor(share * 2 ** 24).toString(16), string: "" };
    values[id] =
      usual ??
      choices?.[Math.floor(share * choices.length)] ??
      Reflect.get(any, type) ??
      (step ? number - (number % step) : number);
    if (type === "color") values[id] = colorParam(values[id]).hex.rgb;
    if (type === "bigint") values[id] = Math.round(Number(values[id]));
    const row =
      type === "color" ? panel.addColor(values, id) : panel.add(values, id, choices ?? Number(min), Number(max), step);
    row.name(name);
  }
  /** @param {string} id */
  function getParam(id) {
    const type = definitions.find((definition) => definition.id === id)?.type;
    return type === "color" ? colorParam(values[id]) : type === "bigint" ? BigInt(Math.round(values[id])) : values[id];
  }
  return {
    params: (/** @type {Loose[]} */ given) => (definitions = given).forEach(add),
    getDefinitions: () => definitions,
    getParam,
    getParams: () => Object.fromEntries(definitions.map(({ id }) => [id, getParam(id)])),
    getRawParam: (/** @type {string} */ id) => values[id],
    getRawParams: () => values,
  };
}

/** A piece that brings its own snippet replaces these, but for a hash that the user has given. */
export function addTokens() {
  const query = new URLSearchParams(facts.query);
  const given = query.get("fxhash");
  const [hash, minter] = [
    given ?? `oo${fromTheSeed(BASE_58, 49)}`,
    query.get("fxminter") ?? `tz1${fromTheSeed(BASE_58, 33)}`,
  ];
  const $fx = {
    ...{ hash, minter, rand: resettable(hash), randminter: resettable(minter, 3), ...parameters() },
    ...{ iteration: Number(query.get("fxiteration") ?? 1), context: "standalone", isPreview: false },
    // fxhash's own snippet keeps them under this name too.
    _features: /** @type {Record<string, unknown>} */ ({}),
    features: (/** @type {Record<string, unknown>} */ own) => void ($fx._features = own),
    getFeatures: () => $fx._features,
    getFeature: (/** @type {string} */ name) => $fx._features[name],
    stringifyParams: JSON.stringify,
  };
  ignore($fx, "preview captureFrame on emit");
  const tokenData = { hash: given ?? `0x${fromTheSeed("0123456789abcdef", 64)}`, tokenId: query.get("tokenId") ?? "0" };
  const all = { $fx, fxhash: hash, fxrand: $fx.rand, fxpreview() {}, isFxpreview: false, tokenData };
  for (const [name, value] of Object.entries(all)) {
    const isFixed = given !== null && ["fxhash", "tokenData"].includes(name);
    const rules = isFixed ? { get: () => value, set() {} } : { value, writable: true };
    Object.defineProperty(global, name, { ...rules, configurable: true });
  }
}
