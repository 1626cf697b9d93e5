// p5.Element.

/** @import { Loose } from "./types.d.ts" */
import { ignore, isOld } from "./host.js";
import { Node, body, nodeOf } from "./nodes.js";

/** By p5's name for each. */
const EVENTS = {
  ...{ mousePressed: "mousedown", mouseReleased: "mouseup", mouseClicked: "click", doubleClicked: "dblclick" },
  ...{ mouseMoved: "mousemove", mouseWheel: "wheel", mouseOver: "mouseover", mouseOut: "mouseout" },
  ...{ touchStarted: "mousedown", touchEnded: "mouseup", touchMoved: "touchmove", input: "input", changed: "change" },
};

export class Element {
  /** @param {string | Node} tagOrNode */
  constructor(tagOrNode) {
    this.elt = typeof tagOrNode === "string" ? body.appendChild(new Node(tagOrNode)) : tagOrNode;
    this.elt._element = this;
    /** @type {number | undefined} */
    this.width = undefined;
    /** @type {number | undefined} */
    this.height = undefined;
    this.x = 0;
    this.y = 0;
    /** @type {Record<string, Function>} */
    this._handlers = {};
  }

  /** @type {(html?: unknown, appends?: boolean) => Loose} */
  html(html, appends) {
    if (html === undefined) return this.elt.innerHTML;
    const kept = appends ? this.elt.children.filter((child) => child._isWritten) : [];
    this.elt.innerHTML = (appends ? this.elt.innerHTML : "") + html;
    if (!isOld) this.elt.append(...kept);
    return this;
  }

  /** @type {(name: string, value?: unknown) => Loose} */
  attribute(name, value) {
    if (value === undefined) return this.elt.getAttribute(name);
    this.elt.setAttribute(name, value);
    return this;
  }

  /** @param {string} name */
  removeAttribute(name) {
    this.elt.removeAttribute(name);
    return this;
  }

  /** @param {string} [id] */
  id(id) {
    return this.attribute("id", id);
  }

  /** @param {string} [names] */
  class(names) {
    return this.attribute("class", names);
  }

  /** @param {string} name */
  addClass(name) {
    this.elt.classList.add(name);
    return this;
  }

  /** @param {string} name */
  removeClass(name) {
    this.elt.classList.remove(name);
    return this;
  }

  /** @param {string} name */
  toggleClass(name) {
    this.elt.classList.toggle(name, undefined);
    return this;
  }

  /** @param {string} name */
  hasClass(name) {
    return this.elt.classList.contains(name);
  }

  /** @type {(value?: unknown) => Loose} */
  value(value) {
    if (value === undefined) return this.elt.value;
    this.elt.value = value;
    return this;
  }

  /** @type {(parent?: Loose) => Loose} */
  parent(parent) {
    if (parent === undefined) return this.elt.parentNode;
    nodeOf(parent)?.appendChild(this.elt);
    return this;
  }

  /** @type {(child?: Loose) => Loose} */
  child(child) {
    const node = nodeOf(child);
    if (node) this.elt.appendChild(node);
    return child === undefined ? this.elt.children : this;
  }

  /** @type {(name: string, value?: unknown) => Loose} */
  style(name, value) {
    if (value === undefined && !name.includes(":")) return this.elt.style[name] ?? "";
    this.elt._setStyle(name, value);
    return this;
  }

  /** @type {(x?: number, y?: number) => Loose} */
  position(x, y = 0) {
    if (x === undefined) return { x: this.x, y: this.y };
    return Object.assign(this, { x, y });
  }

  /** @type {(width?: number, height?: number) => Loose} */
  size(width, height) {
    if (width === undefined) return { width: this.width ?? 0, height: this.height ?? 0 };
    return this.elt.tagName === "CANVAS" ? this : Object.assign(this, { width, height: height ?? this.height });
  }

  show() {
    return this.style("display", "block");
  }

  hide() {
    return this.style("display", "none");
  }

  remove() {
    this.elt.remove();
  }
}
ignore(Element.prototype, "center draggable drop dragOver dragLeave");

for (const [name, type] of Object.entries(EVENTS)) {
  /** @type {Loose} */ (Element.prototype)[name] = function (/** @type {Function | false} */ handler) {
    this.elt.removeEventListener(type, this._handlers[name]);
    if (handler) this.elt.addEventListener(type, (this._handlers[name] = handler.bind(this)));
    return this;
  };
}
