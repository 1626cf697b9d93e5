// `window` and `document`, made from the sketch's page, and p5's functions for elements.

/** @import { Element } from "./elements.js" */
/** @import { Loose } from "./types.d.ts" */
import { print } from "./console.js";
import { elementOf } from "./controls.js";
import { api, facts, global, host, ignore, lack, running } from "./host.js";
import { Listeners, Node, body, nodeOf, root } from "./nodes.js";

/** @type {Node[]} */
const nodes = [];
for (const { tag, attributes, text, parent } of facts.elements) {
  const node = tag === "body" && !body.parentNode ? body : new Node(tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node._html = text;
  nodes.push((parent === null ? root : nodes[parent]).appendChild(node));
}
if (!body.parentNode) root.appendChild(body);

export const windowListeners = new Listeners();

// An element with a handler in the page is a control, though no script may ever ask for it.
for (const node of nodes) {
  for (const [name, code] of Object.entries(node._attributes).filter(([name]) => name.startsWith("on"))) {
    const owner = node === body ? windowListeners : elementOf(node).elt;
    owner.addEventListener(name.slice(2), (/** @type {unknown} */ event) => Function("event", code).call(node, event));
  }
}

/** @type {(node: Node | null) => Node | null} */
const found = (node) => node && elementOf(node).elt;
/** @param {string} selector */
const findAll = (selector) => Node.prototype.querySelectorAll.call(root, selector).map((node) => elementOf(node).elt);

/** It lasts as long as the take, which could not replay with anything from before. */
function newStorage() {
  const items = new Map();
  return {
    getItem: (/** @type {string} */ key) => items.get(key) ?? null,
    setItem: (/** @type {string} */ key, /** @type {unknown} */ value) => void items.set(key, String(value)),
    removeItem: (/** @type {string} */ key) => void items.delete(key),
    clear: () => items.clear(),
  };
}

const document = {
  ...{ body, head: new Node("head"), documentElement: body, title: "", readyState: "complete", hidden: false },
  getElementById: (/** @type {string} */ id) => found([...root._descendants()].find((node) => node.id === id) ?? null),
  querySelector: (/** @type {string} */ selector) => found(root.querySelector(selector)),
  querySelectorAll: findAll,
  getElementsByTagName: findAll,
  getElementsByClassName: (/** @type {string} */ name) => findAll(`.${name}`),
  createElement: (/** @type {string} */ tag) =>
    tag === "canvas" ? lack("a second canvas; there is `createGraphics`") : new Node(tag),
  addEventListener: windowListeners.addEventListener.bind(windowListeners),
  removeEventListener: windowListeners.removeEventListener.bind(windowListeners),
  hasFocus: () => true,
};

const [width, height] = [facts.windowWidth, facts.windowHeight];
Object.assign(global, {
  ...{
    window: global,
    self: global,
    document,
    innerWidth: width,
    innerHeight: height,
    devicePixelRatio: 1,
    screen: { width, height },
  },
  ...{ addEventListener: document.addEventListener, removeEventListener: document.removeEventListener },
  ...{
    localStorage: newStorage(),
    sessionStorage: newStorage(),
    alert: print,
    confirm: () => false,
    prompt: () => null,
  },
  location: { href: facts.entry, search: "", hash: "", pathname: `/${facts.entry}`, hostname: "" },
  URLSearchParams: class extends Map {
    constructor(query = "") {
      super();
      for (const [, name, value] of String(query).matchAll(/([^?&=]+)=?([^&]*)/g))
        this.set(name, decodeURIComponent(value));
    }

    /** @param {string} name */
    get(name) {
      return super.get(name) ?? null;
    }
  },
  structuredClone: (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value)),
});
Object.defineProperty(global, "navigator", {
  value: { userAgent: "wanderbook", language: "en" },
  writable: true,
  configurable: true,
});
ignore(global, "scrollTo");

/** @type {(tag: string, html?: unknown) => Element} */
const createElement = (tag, html = "") =>
  elementOf(Object.assign(body.appendChild(new Node(tag)), { innerHTML: html }));
/** @type {(selector: string, within?: Loose) => Node[]} */
const search = (selector, within) => (nodeOf(within) ?? root).querySelectorAll(selector);
const stored = new Map();

export const pageFunctions = {
  createElement,
  createDiv: (/** @type {unknown} */ html) => createElement("div", html),
  createP: (/** @type {unknown} */ html) => createElement("p", html),
  createSpan: (/** @type {unknown} */ html) => createElement("span", html),
  /** @type {(address: string, html?: string) => Element} */
  createA: (address, html) => createElement("a", html).attribute("href", address),
  /** It shows only where the sketch draws it. */
  createImg(/** @type {string} */ address, /** @type {Loose[]} */ ...rest) {
    const element = createElement("img");
    const image = api.loadImage(address, () => rest.find((given) => typeof given === "function")?.(element));
    return Object.assign(element, { _layer: image._layer, width: image.width, height: image.height });
  },
  createFileInput() {
    host.warn(
      "wanderbook does not have `createFileInput`, so no file comes from it; load one from the sketch's folder",
    );
    return createElement("span");
  },
  /** @type {(selector: string, within?: Loose) => Element | null} */
  select: (selector, within) => search(selector, within).slice(0, 1).map(elementOf)[0] ?? null,
  /** @type {(selector: string, within?: Loose) => Element[]} */
  selectAll: (selector, within) => search(selector, within).map(elementOf),
  removeElements: () =>
    [...root._descendants()]
      .filter((node) => node._isWritten && node._element !== running.canvas)
      .forEach((node) => node.remove()),
  storeItem: (/** @type {string} */ key, /** @type {unknown} */ value) => void stored.set(key, value),
  getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
  removeItem: (/** @type {string} */ key) => void stored.delete(key),
  clearStorage: () => stored.clear(),
  getURL: () => facts.entry,
  getURLPath: () => facts.entry.split("/"),
  getURLParams: () => ({}),
};
