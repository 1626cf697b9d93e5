// A page's elements, as far as a sketch with no page needs them. Their text becomes readouts, and their looks are ignored.

/** @import { Element } from "./elements.js" */
/** @import { Loose } from "./types.d.ts" */
import { facts, host, ignore } from "./host.js";

const MOST_READOUTS = 40;
const LONGEST_READOUT = 1000;
const ENTITIES = /** @type {Record<string, string>} */ ({ amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " });
const UNSEEN = new Set(["button", "canvas", "head", "option", "script", "select", "style", "title", "textarea"]);

let readoutsAreStale = false;

/** @param {string} html */
export const plainText = (html) =>
  html
    .replace(/<br\s*\/?>/gi, "\n")
    .replace(/<\/?[a-z][^>]*>/gi, "")
    .replace(/&(\w+);/g, (whole, name) => ENTITIES[name] ?? whole)
    .trim();

export class Listeners {
  /** @type {[string, Function][]} */
  _listeners = [];

  /** @type {(type: string, listener: Function) => void} */
  addEventListener(type, listener) {
    this._listeners.push([type, listener]);
  }

  /** @type {(type: string, listener: Function) => void} */
  removeEventListener(type, listener) {
    this._listeners = this._listeners.filter((known) => known[0] !== type || known[1] !== listener);
  }

  /** @type {(type: string, details?: object, target?: Loose) => void} */
  _fire(type, details = {}, target = this) {
    const event = { type, target, preventDefault() {}, stopPropagation() {}, ...details };
    for (const [, listener] of this._listeners.filter((known) => known[0] === type)) listener.call(target, event);
    target[`on${type}`]?.(event);
  }
}

/** What p5.js calls `elt`. */
export class Node extends Listeners {
  /** @type {Node[]} */
  children = [];
  /** @type {Node | undefined} */
  parentNode = undefined;
  /** @type {Record<string, Loose>} */
  style = { setProperty() {} };
  /** @type {Record<string, string>} */
  _attributes = {};
  /** @type {Element | undefined} */
  _element = undefined;
  /** @type {Loose} */
  value = "";
  /** @type {Function | undefined} */
  getContext = undefined;
  id = "";
  className = "";
  dataset = {};
  _html = "";
  /** Whether the sketch has given it its text. What the page came with is not shown. */
  _isWritten = false;

  /** @param {string} tag */
  constructor(tag) {
    super();
    this.tagName = tag.toUpperCase();
  }

  get innerHTML() {
    return this._html;
  }

  set innerHTML(html) {
    readoutsAreStale ||= !this._isWritten || this._html !== String(html);
    [this._html, this._isWritten] = [String(html), true];
  }

  get textContent() {
    return plainText(this._html);
  }

  set textContent(text) {
    this.innerHTML = String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  }

  get innerText() {
    return this.textContent;
  }

  set innerText(text) {
    this.textContent = text;
  }

  get classList() {
    const contains = (/** @type {string} */ name) => this.className.split(" ").includes(name);
    const remove = (/** @type {string} */ name) =>
      (this.className = this.className
        .split(" ")
        .filter((own) => own !== name)
        .join(" "));
    const add = (/** @type {string} */ name) => (this.className = `${remove(name)} ${name}`.trim());
    return { contains, add, remove, toggle: (/** @type {string} */ name) => (contains(name) ? remove : add)(name) };
  }

  get offsetWidth() {
    return this._element?.width ?? facts.windowWidth;
  }

  get offsetHeight() {
    return this._element?.height ?? facts.windowHeight;
  }

  get clientWidth() {
    return this.offsetWidth;
  }

  get clientHeight() {
    return this.offsetHeight;
  }

  getBoundingClientRect() {
    const [width, height] = [this.offsetWidth, this.offsetHeight];
    return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
  }

  /** @param {string} name */
  getAttribute(name) {
    return name === "id" ? this.id : name === "class" ? this.className : (this._attributes[name] ?? null);
  }

  /** @type {(name: string, value: unknown) => void} */
  setAttribute(name, value) {
    if (name === "id") this.id = String(value);
    else if (name === "class") this.className = String(value);
    else this._attributes[name] = String(value);
  }

  /** @param {string} name */
  removeAttribute(name) {
    delete this._attributes[name];
  }

  /** @param {Node} child */
  appendChild(child) {
    for (let above = /** @type {Node | undefined} */ (this); above; above = above.parentNode)
      if (above === child) return child;
    child.remove();
    child.parentNode = this;
    this.children.push(child);
    readoutsAreStale = true;
    return child;
  }

  /** @param {Node} child */
  removeChild(child) {
    child.remove();
  }

  /** @type {(name: string, value: unknown) => void} */
  _setStyle(name, value) {
    readoutsAreStale ||= name === "display" && this.style[name] !== value;
    this.style[name] = value;
  }

  remove() {
    this.parentNode?.children.splice(this.parentNode.children.lastIndexOf(this), 1);
    [this.parentNode, readoutsAreStale] = [undefined, true];
  }

  /** @returns {Generator<Node>} */
  *_descendants() {
    for (const child of this.children) {
      yield child;
      yield* child._descendants();
    }
  }

  /** @param {string} selector tags, ids and classes, one within another or with commas between */
  querySelectorAll(selector) {
    /** @type {(node: Node, part: string) => boolean} */
    const is = (node, part) =>
      part[0] === "#"
        ? node.id === part.slice(1)
        : part[0] === "."
          ? node.classList.contains(part.slice(1))
          : node.tagName === part.toUpperCase();
    /** @type {(nodes: Node[], step: string) => Node[]} */
    const within = (nodes, step) =>
      nodes
        .flatMap((node) => [...node._descendants()])
        .filter((node) => step.split(/(?=[#.])/).every((part) => is(node, part)));
    return [
      ...new Set(
        selector.split(",").flatMap((path) =>
          path
            .trim()
            .split(/[\s>]+/)
            .reduce(within, [this]),
        ),
      ),
    ];
  }

  /** @param {string} selector */
  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null;
  }
}
ignore(Node.prototype, "focus blur scrollIntoView");

export const root = new Node("#document");
export const body = new Node("body");

/** @type {(of: Loose) => Node | null} */
export const nodeOf = (of) =>
  typeof of === "string" ? root.querySelector(/^[#.]/.test(of) ? of : `#${of}`) : (of?.elt ?? of);

export function sendReadouts() {
  if (!readoutsAreStale) return;
  readoutsAreStale = false;
  /** @type {[string, string][]} */
  const readouts = [];
  const visit = (/** @type {Node} */ node) => {
    if (UNSEEN.has(node.tagName.toLowerCase()) || node.style.display === "none") return;
    const text = node._isWritten ? plainText(node._html.slice(0, LONGEST_READOUT)).toWellFormed() : "";
    if (text) readouts.push([node.id.slice(0, 40).toWellFormed(), text]);
    // Of a long list of paragraphs, the newest matter.
    node.children.slice(-MOST_READOUTS * 4).forEach(visit);
  };
  visit(root);
  host.readouts(JSON.stringify(readouts.slice(-MOST_READOUTS)));
}
