// `window` and `document`, made from the sketch's page, and p5's functions for elements.

/** @import { Element } from "./elements.js" */
/** @import { Loose } from "./types.d.ts" */
import { URLSearchParams, location } from "./address.js";
import { print } from "./console.js";
import { elementOf } from "./controls.js";
import { windowListeners } from "./events.js";
import { plainCanvas } from "./graphics.js";
import { api, facts, global, host, ignore, isOld, lack, running } from "./host.js";
import { Image } from "./image.js";
import { Node, addElements, body, nodeOf, page, root } from "./nodes.js";
import { select } from "./selectors.js";

/** As in a browser, an element is a global by its id, unless the sketch has one of that name. */
const named = {};
// A worker's global object keeps the prototype that it has.
const isFixed = !isOld && !Reflect.setPrototypeOf(global, named);

page.prepare = (node) => {
  // An element with a handler in the page is a control, though no script may ever ask for it.
  for (const [name, code] of Object.entries(node._attributes).filter(([name]) => name.startsWith("on"))) {
    const owner = node === body ? windowListeners : elementOf(node).elt;
    owner.addEventListener(name.slice(2), (/** @type {unknown} */ event) => Function("event", code).call(node, event));
  }
  if (!node.id) return;
  const set = (/** @type {unknown} */ value) =>
    Object.defineProperty(global, node.id, { value, writable: true, enumerable: true, configurable: true });
  Object.defineProperty(isFixed ? Object.getPrototypeOf(global) : named, node.id, {
    get: () => found(node),
    set,
    configurable: true,
  });
};
page.adopt = (node) => {
  const side = (/** @type {string} */ name) => Number(node.getAttribute(name));
  if (node.tagName === "CANVAS" && !node._element && !isOld)
    plainCanvas(side("width") || 300, side("height") || 150, node);
  elementOf(node);
};
addElements(facts.elements, root);
if (!body.parentNode) root.appendChild(body);

/** @param {Node | undefined} node */
function found(node) {
  if (node) page.adopt(node);
  return node ?? null;
}

/** @param {string} selector */
const findAll = (selector) => select(root, selector).map(found);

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
  getElementById: (/** @type {string} */ id) => found([...root._descendants()].find((node) => node.id === id)),
  querySelector: (/** @type {string} */ selector) => found(select(root, selector)[0]),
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
const search = (selector, within) => select(nodeOf(within) ?? root, selector);
const stored = new Map();

/** @type {(address: string, loaded: () => void) => Loose} */
function loadAtOnce(address, loaded) {
  if (isOld) return api.loadImage(address, loaded);
  const {
    _layer = new Image()._layer,
    width = 1,
    height = 1,
  } = Object.assign(global.document.createElement("img"), { onload: loaded, src: address });
  return { _layer, width, height };
}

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
    const image = loadAtOnce(address, () => rest.find((given) => typeof given === "function")?.(element));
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
  getURL: () => location.href,
  getURLPath: () => facts.entry.split("/"),
  getURLParams: () => Object.fromEntries(new URLSearchParams(location.search)),
};
