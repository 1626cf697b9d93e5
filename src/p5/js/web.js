// The small parts of a browser that sketches lean on.

/** @import { Loose } from "./types.d.ts" */
import { URL, URLSearchParams, location } from "./address.js";
import { setTimer } from "./clock.js";
import { ImageData } from "./context.js";
import { Event, Listeners, windowListeners } from "./events.js";
import { plainCanvas } from "./graphics.js";
import { facts, global, host, ignore } from "./host.js";
import { Node, body, root } from "./nodes.js";
import { DOMMatrix, Path2D } from "./paths.js";
import { Blob, download, objectAddress } from "./saving.js";
import { silentClasses } from "./silent.js";
import { Audio } from "./sound.js";
import { Image } from "./image.js";
import { generator } from "./tokens.js";

/** @type {(value: Loose, copies?: Map<unknown, unknown>) => Loose} */
function clone(value, copies = new Map()) {
  if (typeof value === "function" || typeof value === "symbol")
    throw new global.DOMException(`a ${typeof value} cannot be cloned`, "DataCloneError");
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  if (value instanceof Date) return new Date(+value);
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof DataView) return new DataView(value.buffer.slice(0), value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return /** @type {Loose} */ (value).slice(0);
  /** @type {Loose} */
  const copy = value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {};
  const inner = (/** @type {unknown} */ part) => clone(part, copies);
  copies.set(value, copy);
  if (value instanceof Map) value.forEach((part, key) => copy.set(inner(key), inner(part)));
  else if (value instanceof Set) value.forEach((part) => copy.add(inner(part)));
  else Object.keys(value).forEach((key) => (copy[key] = inner(value[key])));
  if (Array.isArray(value)) copy.length = value.length;
  return copy;
}

const secret = generator([facts.seed, 0x63727970, 0x746f, 1], 16);

/** It follows the seed, like all else that is left to chance. */
const crypto = {
  /** @param {ArrayBufferView} list */
  getRandomValues(list) {
    const bytes = new Uint8Array(list.buffer, list.byteOffset, list.byteLength);
    bytes.forEach((_, at) => (bytes[at] = secret() * 256));
    return list;
  },
  randomUUID: () =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
      Math.floor(digit === "x" ? secret() * 16 : 8 + secret() * 4).toString(16),
    ),
};

/** An `<img>` that loads from the sketch's folder. */
class ImageElement extends Node {
  complete = false;

  constructor() {
    super("img");
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(address) {
    this.setAttribute("src", address);
    try {
      const { _layer, width, height } = Image._load(address);
      Object.assign(this, { _layer, width, height, naturalWidth: width, naturalHeight: height, complete: true });
    } catch (error) {
      if (/** @type {Loose} */ (error).isRefusal) throw error;
      host.warn(/** @type {Error} */ (error).message);
    }
    Promise.resolve().then(() => this._fire(this.complete ? "load" : "error"));
  }

  async decode() {}
}

/** @param {string} tag */
function newNode(tag) {
  const own = String(tag).toLowerCase();
  if (own === "img") return new ImageElement();
  const node = own === "canvas" ? plainCanvas(300, 150) : new Node(own);
  if (own === "a") node.addEventListener("click", () => download(node));
  return node;
}

/** Nothing here ever changes, so it never calls back. */
class Observer {}
ignore(Observer.prototype, "observe unobserve disconnect");

/** @type {(tag?: string) => Function} */
const nodesOf = (tag) =>
  class {
    static [Symbol.hasInstance] = (/** @type {unknown} */ given) =>
      given instanceof Node && (!tag || given.tagName === tag);
  };

/** @type {(names: string, value: unknown) => object} */
const each = (names, value) => Object.fromEntries(names.split(" ").map((name) => [name, value]));

const dispatchEvent = (/** @type {Event} */ event) => windowListeners.dispatchEvent(event, global);

export function addBrowserParts() {
  const parts = {
    ...{ URL: Object.assign(URL, { createObjectURL: objectAddress, revokeObjectURL() {} }), URLSearchParams, location },
    ...{ Audio, Blob, DOMMatrix, ImageData, Path2D, EventTarget: Listeners, Image: ImageElement, crypto },
    ...silentClasses,
    ...each("Event CustomEvent KeyboardEvent MouseEvent PointerEvent", Event),
    ...each("MutationObserver ResizeObserver", Observer),
    ...each("Node Element HTMLElement", nodesOf()),
    ...each("parent top", global),
    ...{ HTMLCanvasElement: nodesOf("CANVAS"), HTMLImageElement: nodesOf("IMG"), HTMLVideoElement: nodesOf("VIDEO") },
    ...{ outerWidth: facts.windowWidth, outerHeight: facts.windowHeight, scrollX: 0, scrollY: 0, dispatchEvent },
    structuredClone: (/** @type {unknown} */ value) => clone(value),
    OffscreenCanvas: function (/** @type {number} */ width, /** @type {number} */ height) {
      return plainCanvas(width, height);
    },
    TextEncoder: class {
      encode = (text = "") => new Uint8Array(host.encodeText(text));
    },
    TextDecoder: class {
      decode = (/** @type {Loose} */ bytes) => host.decodeText(new Uint8Array(bytes));
    },
    AbortController: class {
      signal = Object.assign(new Listeners(), { aborted: false });
      abort = () => void (this.signal.aborted = true);
    },
    // All of the page is in view.
    IntersectionObserver: class extends Observer {
      /** @param {(entries: object[], observer: object) => void} tell */
      constructor(tell) {
        super();
        this.observe = (/** @type {Node} */ target) =>
          void setTimer(() => tell([{ target, isIntersecting: true, intersectionRatio: 1 }], this));
      }
    },
    history: { pushState() {}, replaceState() {} },
    matchMedia: (/** @type {string} */ media) =>
      Object.assign(new Listeners(), { media, matches: false, addListener() {} }),
    getComputedStyle: (/** @type {Node} */ node) => node.style,
    requestIdleCallback: (/** @type {() => void} */ call) => setTimer(call),
  };
  for (const [name, value] of Object.entries(parts))
    Object.defineProperty(global, name, { value, writable: true, configurable: true });
  ignore(global, "focus blur open postMessage");
  Object.assign(global, { devicePixelRatio: facts.displayDensity });
  Object.assign(global.navigator, { platform: "", languages: ["en"], maxTouchPoints: 0, onLine: false });
  Object.assign(global.document, {
    ...{ dispatchEvent, location, cookie: "", activeElement: body, visibilityState: "visible", URL: location.href },
    fonts: Object.assign(new Listeners(), {
      ready: Promise.resolve(),
      load: async () => [],
      check: () => true,
      add() {},
    }),
    head: root.querySelector("head") ?? global.document.head,
    createElement: newNode,
    createElementNS: (/** @type {string} */ _, /** @type {string} */ tag) => newNode(tag),
    createDocumentFragment: () => new Node("div"),
    createTextNode: (/** @type {string} */ text) => Object.assign(new Node("span"), { textContent: text }),
    getElementsByName: (/** @type {string} */ name) => global.document.querySelectorAll(`[name=${name}]`),
    write: (/** @type {string} */ html) => body.insertAdjacentHTML("beforeend", html),
  });
}
