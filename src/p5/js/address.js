// The page's address, and `URL`.

/** @import { Loose } from "./types.d.ts" */
import { facts } from "./host.js";

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    return text;
  }
}

export class URLSearchParams {
  /** @param {Loose} [given] a query, pairs, or an object */
  constructor(given = "") {
    const parsed = () =>
      Array.from(String(given).matchAll(/(?:^\?|&|^)([^&=]+)=?([^&]*)/g), ([, ...pair]) => pair.map(decoded));
    const pairs = typeof given !== "object" ? parsed() : given[Symbol.iterator] ? [...given] : Object.entries(given);
    /** @type {string[][]} */
    this._pairs = pairs.filter(([name]) => name !== "?").map((pair) => pair.map(String));
  }

  get size() {
    return this._pairs.length;
  }

  /** @param {string} name */
  getAll(name) {
    return this._pairs.filter(([own]) => own === name).map(([, value]) => value);
  }

  /** @param {string} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.get(name) !== null;
  }

  /** @type {(name: string, value: unknown) => void} */
  append(name, value) {
    this._pairs.push([name, String(value)]);
  }

  /** @param {string} name */
  delete(name) {
    this._pairs = this._pairs.filter(([own]) => own !== name);
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    const place = this._pairs.findIndex(([own]) => own === name);
    this.delete(name);
    this._pairs.splice(place < 0 ? Infinity : place, 0, [name, String(value)]);
  }

  /** @param {(value: string, name: string) => void} visit */
  forEach(visit) {
    this._pairs.forEach(([name, value]) => visit(value, name));
  }

  entries() {
    return this._pairs.values();
  }

  keys() {
    return this._pairs.map(([name]) => name).values();
  }

  values() {
    return this._pairs.map(([, value]) => value).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return this._pairs.map((pair) => pair.map(encodeURIComponent).join("=").replaceAll("%20", "+")).join("&");
  }
}

/** @param {string} path */
function withoutDots(path) {
  /** @type {string[]} */
  const kept = [];
  for (const part of path.replace(/(?<=\/\.\.?)$/, "/").split("/")) {
    if (part === ".." && kept.length > 1) kept.pop();
    else if (part !== ".." && part !== ".") kept.push(part);
  }
  return kept.join("/") || "/";
}

export class URL {
  /**
   * @param {unknown} address
   * @param {unknown} [base]
   */
  constructor(address, base) {
    const parts = String(address).match(/^([a-z][\w+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is) ?? [];
    const [, protocol, host, path = "", search = "", hash = ""] = parts;
    if (!protocol && base === undefined) throw new TypeError("Invalid URL");
    const from = protocol ? undefined : new URL(base);
    const folder = from && host === undefined && path[0] !== "/" ? from.pathname.replace(path ? /[^/]*$/ : "", "") : "";
    /** @type {string} */
    this.protocol = protocol ?? from?.protocol;
    /** @type {string} */
    this.host = host ?? from?.host ?? "";
    /** @type {string} */
    this.pathname = withoutDots(folder + path);
    this.searchParams = new URLSearchParams(search);
    this.hash = hash;
  }

  get search() {
    return this.searchParams.size > 0 ? `?${this.searchParams}` : "";
  }

  set search(search) {
    this.searchParams = new URLSearchParams(search);
  }

  get hostname() {
    return this.host.replace(/:\d+$/, "");
  }

  get origin() {
    return `${this.protocol}//${this.host}`;
  }

  get href() {
    return this.origin + this.pathname + this.search + this.hash;
  }

  toString() {
    return this.href;
  }
}

const [query, ...fragment] = facts.query.split("#");
const page = new URL(`http://localhost/${facts.entry}`);
const [search, hash] = [query && `?${query}`, fragment.length > 0 ? `#${fragment.join("#")}` : ""];

/** It goes nowhere. */
export const location = {
  ...{ protocol: page.protocol, host: page.host, hostname: page.hostname, port: "", origin: page.origin },
  ...{ pathname: page.pathname, search, hash, href: page.href + search + hash },
  ...{ reload() {}, assign() {}, replace() {}, toString: () => page.href + search + hash },
};

/**
 * A file's address from the page's folder, if it was given whole.
 * @param {unknown} address
 */
export function fromThePage(address) {
  const text = String(address);
  return text.startsWith(`${page.origin}/`) ? text.slice(page.origin.length) : text;
}
