// Conversions, and p5's functions for texts and lists.

/** @import { Loose } from "./types.d.ts" */
import { host } from "./host.js";

/**
 * The same function, which also works through a list.
 * @param {(value: Loose, ...more: Loose[]) => unknown} convert
 * @returns {(value: Loose, ...more: Loose[]) => Loose}
 */
function overLists(convert) {
  /** @type {(value: Loose, ...more: Loose[]) => unknown} */
  const each = (value, ...more) =>
    Array.isArray(value) ? value.map((item) => each(item, ...more)) : convert(value, ...more);
  return each;
}

const intOfOther = overLists((value, radix = 10) => {
  if (typeof value === "string") return /^-?Infinity$/.test(value) ? Number(value) : parseInt(value, radix);
  return value === Infinity || value === -Infinity
    ? value
    : typeof value === "number" || typeof value === "boolean"
      ? +value | 0
      : undefined;
});

/** @type {(value: Loose, radix?: number) => Loose} */
const int = (value, radix) => (typeof value === "number" && value - value === 0 ? value | 0 : intOfOther(value, radix));

/** @type {(number: Loose, left?: number, right?: number) => string} */
function padded(number, left = 0, right = undefined) {
  const [whole, decimals] = (right === undefined ? String(Math.abs(number)) : Math.abs(number).toFixed(right)).split(
    ".",
  );
  return `${number < 0 ? "-" : ""}${whole.padStart(left, "0")}${decimals ? `.${decimals}` : ""}`;
}

const signed = (/** @type {string} */ sign) =>
  overLists((number, left, right) => (number < 0 ? "" : sign) + padded(number, left, right));

const grouped = (/** @type {string} */ whole) => whole.replace(/(\d)(?=(\d{3})+$)/g, "$1,");

// The same everywhere: as in English, with up to three decimals.
Number.prototype.toLocaleString = function () {
  return String(Math.round(Number(this) * 1000) / 1000).replace(/^-?\d+/, grouped);
};

export const convertFunctions = {
  int,
  float: overLists((value) => parseFloat(value)),
  str: overLists((value) => String(value)),
  boolean: overLists((value) =>
    typeof value === "string" ? value.toLowerCase() === "true" : value !== 0 && Boolean(value),
  ),
  byte: overLists((value) => (Number.isNaN(int(value)) ? NaN : (int(value) << 24) >> 24)),
  char: overLists((value) => (Number.isNaN(int(value)) ? undefined : String.fromCharCode(int(value)))),
  unchar: overLists((value) => (typeof value === "string" && value.length === 1 ? value.charCodeAt(0) : undefined)),
  hex: overLists((value, digits = 8) => (value >>> 0).toString(16).toUpperCase().padStart(digits, "0").slice(-digits)),
  unhex: overLists((value) => parseInt(value, 16)),

  nf: overLists(padded),
  nfp: signed("+"),
  nfs: signed(" "),
  nfc: overLists((number, right) => {
    const [whole, decimals = ""] = String(number).split(".");
    const kept = right === undefined ? decimals : decimals.padEnd(right, "0").slice(0, right);
    return grouped(whole) + (kept && `.${kept}`);
  }),
  trim: overLists((text) => text.trim()),
  /** @type {(list: unknown[], between: string) => string} */
  join: (list, between) => list.join(between),
  /** @type {(text: string, between: string) => string[]} */
  split: (text, between) => text.split(between),
  /** @type {(text: string, letters?: string | string[]) => string[]} */
  splitTokens(text, letters) {
    const between =
      letters === undefined ? /\s/ : new RegExp(`[${[letters].flat().join("").replace(/[[\]]/g, "\\$&")}]`);
    return text.split(between).filter(Boolean);
  },
  /** @type {(text: string, pattern: string) => unknown} */
  match: (text, pattern) => text.match(pattern),
  /** @type {(text: string, pattern: string) => unknown[]} */
  matchAll: (text, pattern) => [...text.matchAll(new RegExp(pattern, "g"))],

  /** @type {(list: unknown[], item: unknown) => unknown[]} */
  append: (list, item) => (list.push(item), list),
  /** @type {(source: unknown[], ...rest: Loose[]) => void} */
  arrayCopy(source, ...rest) {
    const [from, target, to, count = source.length] = rest.length > 2 ? rest : [0, rest[0], 0, rest[1]];
    const items = Array.prototype.slice.call(source, from, from + count);
    items.forEach((item, index) => (target[to + index] = item));
  },
  /** @type {(one: unknown[], other: unknown[]) => unknown[]} */
  concat: (one, other) => one.concat(other),
  reverse: (/** @type {unknown[]} */ list) => list.reverse(),
  shorten: (/** @type {unknown[]} */ list) => (list.pop(), list),
  /** @type {(list: unknown[], isInPlace?: boolean) => unknown[]} */
  shuffle(list, isInPlace) {
    const items = isInPlace || ArrayBuffer.isView(list) ? list : list.slice();
    for (let left = items.length; left > 1; left--) {
      const chosen = Math.floor(host.maths.random() * left);
      [items[left - 1], items[chosen]] = [items[chosen], items[left - 1]];
    }
    return items;
  },
  /** @type {(list: Loose[], count?: number) => unknown[]} */
  sort(list, count) {
    const part = count ? list.slice(0, count) : list;
    part.sort(typeof part[0] === "string" ? undefined : (one, other) => one - other);
    return part.concat(count ? list.slice(count) : []);
  },
  /** @type {(list: unknown[], items: unknown, at: number) => unknown[]} */
  splice: (list, items, at) => (list.splice(at, 0, ...[items].flat()), list),
  /** @type {(list: unknown[], start: number, count?: number) => unknown[]} */
  subset: (list, start, count) => list.slice(start, count === undefined ? undefined : start + count),
};
