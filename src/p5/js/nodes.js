// A page's elements, as far as a sketch with no page needs them. Their text becomes readouts, and their looks are ignored.

/** @import { Element } from "./elements.js" */
/** @import { Loose, PageElement } from "./types.d.ts" */
import { Listeners } from "./events.js";
import { facts, host, ignore, isOld } from "./host.js";
import { matches, select } from "./selectors.js";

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

/** What p5.js calls `elt`. */
export class Node extends Listeners {
  /** @type {Node[]} */
  children = [];
  /** @type {Node | undefined} */
  parentNode = undefined;
  /** @type {Record<string, Loose>} */
  style = { setProperty() {}, removeProperty() {}, getPropertyValue: () => "" };
  /** @type {Record<string, string>} */
  _attributes = {};
  /** @type {Element | undefined} */
  _element = undefined;
  /** @type {Loose} */
  value = "";
  id = "";
  className = "";
  /** @type {Record<string, string>} */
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
    const isSame = this._html === String(html);
    [this._html, this._isWritten] = [String(html), true];
    if (isOld || (isSame && this._html)) return;
    [...this.children].forEach((child) => child.remove());
    if (this._html.includes("<")) addElements(host.parseHtml(this._html), this);
  }

  /** @type {(where: string, html: string) => void} */
  insertAdjacentHTML(where, html) {
    const holder = Object.assign(new Node("div"), { innerHTML: html });
    (/^(beforeend|afterbegin)$/i.test(where) ? this : this.parentNode)?.appendChild(holder);
  }

  /** @returns {Node | null} */
  get parentElement() {
    return this.parentNode ?? null;
  }

  get childNodes() {
    return this.children;
  }

  get firstChild() {
    return this.children[0] ?? null;
  }

  /** @returns {Node | null} */
  get lastChild() {
    return this.children.at(-1) ?? null;
  }

  /** @returns {Node | null} */
  get previousElementSibling() {
    return this.parentNode?.children[this.parentNode.children.indexOf(this) - 1] ?? null;
  }

  /** @returns {Node | null} */
  get nextElementSibling() {
    return this.parentNode?.children[this.parentNode.children.indexOf(this) + 1] ?? null;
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
    return {
      contains,
      add,
      remove,
      toggle: (/** @type {string} */ name, /** @type {boolean=} */ isOn) =>
        (((isOld ? undefined : isOn) ?? !contains(name)) ? add : remove)(name),
    };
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
    const key = String(name).match(/^data-(.+)/)?.[1];
    if (key && !isOld) this.dataset[key.replace(/-(.)/g, (_, letter) => letter.toUpperCase())] = String(value);
  }

  /** @param {string} name */
  hasAttribute(name) {
    return name in this._attributes;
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

  /** @param {(Node | string)[]} children */
  append(...children) {
    for (const child of children)
      this.appendChild(child instanceof Node ? child : Object.assign(new Node("span"), { textContent: child }));
  }

  /** @param {Node} child */
  insertBefore(child) {
    return this.appendChild(child);
  }

  /** @param {Node[]} children */
  prepend(...children) {
    this.append(...children);
  }

  /** @param {Node[]} children */
  replaceChildren(...children) {
    this.innerHTML = "";
    this.append(...children);
  }

  /** @param {Node} other */
  contains(other) {
    return other === this || [...this._descendants()].includes(other);
  }

  click() {
    this._fire("click");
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

  /** @param {string} selector */
  matches(selector) {
    return selector.split(",").some((one) => matches(this, one.trim()));
  }

  /** @type {(selector: string) => Node | null} */
  closest(selector) {
    return this.matches(selector) ? this : (this.parentNode?.closest(selector) ?? null);
  }

  /** @param {string} tag */
  getElementsByTagName(tag) {
    return this.querySelectorAll(tag);
  }

  /** @param {string} selector */
  querySelectorAll(selector) {
    const all = select(this, selector);
    if (!isOld) all.forEach(page.adopt);
    return all;
  }

  /** @param {string} selector */
  querySelector(selector) {
    const [first = null] = select(this, selector);
    if (first && !isOld) page.adopt(first);
    return first;
  }
}
ignore(Node.prototype, "focus blur scrollIntoView scrollTo setPointerCapture releasePointerCapture requestFullscreen");

export const root = new Node("#document");
export const body = new Node("body");

/** What `browser.js` does with each node: as it is made from HTML, and once the sketch has found it. */
export const page = {
  /** @type {(node: Node) => void} */
  prepare() {},
  /** @type {(node: Node) => void} */
  adopt() {},
};

/** @type {(elements: PageElement[], within: Node) => void} */
export function addElements(elements, within) {
  /** @type {Node[]} */
  const nodes = [];
  for (const { tag, attributes, text, parent } of elements) {
    const node = tag === "body" && !body.parentNode ? body : new Node(tag);
    Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
    node._html = text;
    nodes.push((parent === null ? within : nodes[parent]).appendChild(node));
  }
  nodes.forEach((node) => page.prepare(node));
}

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
