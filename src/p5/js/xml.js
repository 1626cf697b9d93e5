// p5.XML.

/** @import { XmlData } from "./types.d.ts" */

const escaped = (/** @type {unknown} */ text) =>
  String(text).replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

export class XML {
  /**
   * @param {XmlData} [data]
   * @param {XML} [parent]
   */
  constructor(data = { name: "root", attributes: {}, parts: [] }, parent = undefined) {
    this._name = data.name;
    this._attributes = data.attributes;
    this._parent = parent;
    /** @type {(XML | string)[]} */
    this._parts = data.parts.map((part) => (typeof part === "string" ? part : new XML(part, this)));
  }

  getParent() {
    return this._parent;
  }

  getName() {
    return this._name;
  }

  /** @param {string} name */
  setName(name) {
    this._name = name;
  }

  hasChildren() {
    return this.getChildren().length > 0;
  }

  listChildren() {
    return this._parts.map((part) => (typeof part === "string" ? "#text" : part._name));
  }

  /**
   * With a name, those at any depth that have it.
   * @type {(name?: string) => XML[]}
   */
  getChildren(name) {
    const own = this._parts.filter((part) => part instanceof XML);
    return name ? own.flatMap((child) => [...(child._name === name ? [child] : []), ...child.getChildren(name)]) : own;
  }

  /** @param {string | number} which */
  getChild(which) {
    return this.getChildren().find((child, index) => index === which || child._name === which);
  }

  /** @param {XML} child */
  addChild(child) {
    child._parent = this;
    this._parts.push(child);
  }

  /** @param {string | number} which */
  removeChild(which) {
    const child = this.getChild(which);
    this._parts = this._parts.filter((part) => part !== child);
  }

  getAttributeCount() {
    return this.listAttributes().length;
  }

  listAttributes() {
    return Object.keys(this._attributes);
  }

  /** @param {string} name */
  hasAttribute(name) {
    return Object.hasOwn(this._attributes, name);
  }

  /** @param {string} name */
  getNum(name, usual = 0) {
    return Number(this._attributes[name]) || usual;
  }

  /** @type {(name: string, usual?: string) => string | null} */
  getString(name, usual) {
    return this._attributes[name] || (usual ?? null);
  }

  /** @type {(name: string, value: unknown) => void} */
  setAttribute(name, value) {
    this._attributes[name] = String(value);
  }

  /** @type {(usual?: string | null) => string | null} */
  getContent(usual = null) {
    return (
      this._parts
        .map((part) => (typeof part === "string" ? part : part.getContent()))
        .join("")
        .replace(/\s\s+/g, ",") || usual
    );
  }

  /** @param {unknown} text */
  setContent(text) {
    this._parts = [String(text)];
  }

  /** @type {() => string} */
  serialize() {
    const attributes = Object.entries(this._attributes)
      .map(([name, value]) => ` ${name}="${escaped(value)}"`)
      .join("");
    const inside = this._parts.map((part) => (typeof part === "string" ? escaped(part) : part.serialize())).join("");
    return inside ? `<${this._name}${attributes}>${inside}</${this._name}>` : `<${this._name}${attributes}/>`;
  }
}
