// p5.StringDict and p5.NumberDict.

/** @import { Loose } from "./types.d.ts" */
import { print } from "./console.js";
import { host } from "./host.js";

export class TypedDict {
  /**
   * @param {Loose} [key] or an object with all the entries
   * @param {Loose} [value]
   */
  constructor(key, value) {
    /** @type {Record<string, Loose>} */
    this.data = {};
    if (key !== undefined) this.create(key, value);
  }

  size() {
    return Object.keys(this.data).length;
  }

  /** @param {string} key */
  hasKey(key) {
    return Object.hasOwn(this.data, key);
  }

  /** @param {string} key */
  get(key) {
    return this.hasKey(key) ? this.data[key] : undefined;
  }

  /** @type {(key: string, value: unknown) => void} */
  set(key, value) {
    this.data[key] = value;
  }

  /** @type {(key: Loose, value?: unknown) => void} */
  create(key, value) {
    Object.assign(this.data, typeof key === "object" ? key : { [key]: value });
  }

  clear() {
    this.data = {};
  }

  /** @param {string} key */
  remove(key) {
    delete this.data[key];
  }

  print() {
    for (const [key, value] of Object.entries(this.data)) print(`key:${key} value:${value}`);
  }

  saveTable(name = "mycsv") {
    host.saveText(
      `${name}.csv`,
      Object.entries(this.data)
        .map((entry) => `${entry}\n`)
        .join(""),
    );
  }

  saveJSON(name = "untitled") {
    host.saveText(`${name}.json`, JSON.stringify(this.data, undefined, 2));
  }
}

export class StringDict extends TypedDict {}

/** @typedef {(key: string, amount: number) => void} Change */

export class NumberDict extends TypedDict {
  /** @type {Change} */
  add(key, amount) {
    if (this.hasKey(key)) this.data[key] += amount;
  }

  /** @type {Change} */
  sub(key, amount) {
    this.add(key, -amount);
  }

  /** @type {Change} */
  mult(key, amount) {
    if (this.hasKey(key)) this.data[key] *= amount;
  }

  /** @type {Change} */
  div(key, amount) {
    if (this.hasKey(key)) this.data[key] /= amount;
  }

  minValue() {
    return Math.min(...Object.values(this.data));
  }

  maxValue() {
    return Math.max(...Object.values(this.data));
  }

  minKey() {
    return Object.keys(this.data).reduce((one, other) => (+other < +one ? other : one));
  }

  maxKey() {
    return Object.keys(this.data).reduce((one, other) => (+other > +one ? other : one));
  }
}
