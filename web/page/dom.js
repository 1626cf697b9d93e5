// Making elements. Text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">>} [properties]
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} words @param {() => void} onclick @param {string} [ariaLabel] */
export const button = (words, onclick, ariaLabel) =>
  make("button", { type: "button", onclick, ...(ariaLabel && { ariaLabel, title: ariaLabel }) }, words);

/** @param {Child[]} children */
export const line = (...children) => make("div", { className: "line" }, ...children);

/**
 * An element that is made once, and then shows each new state of something.
 * @template T
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {HTMLElement} [named] The part of it that a screen reader names, if not the whole.
 * @property {(item: T) => void} show
 */

/**
 * Keeps one child in `element` for each item. An item's element stays while its key does, and so keeps the focus.
 * @template T
 * @param {HTMLElement} element
 * @param {(item: T, place: number) => string} keyOf
 * @param {(item: T) => View<T>} makeView
 * @returns {View<T[]>}
 */
export function list(element, keyOf, makeView) {
  /** @type {Map<string, View<T>>} */
  let views = new Map();
  const show = (/** @type {T[]} */ items) => {
    const before = views;
    views = new Map();
    for (const [place, item] of items.entries()) {
      let key = keyOf(item, place);
      while (views.has(key)) key += " again";
      const view = before.get(key) ?? makeView(item);
      view.show(item);
      views.set(key, view);
    }
    for (const [key, view] of before) if (!views.has(key)) view.element.remove();
    for (const [place, view] of [...views.values()].entries()) {
      const there = element.children.item(place);
      if (there !== view.element) element.insertBefore(view.element, there);
    }
  };
  return { element, show };
}

/** A field that the user is in is left alone, or what they have selected would be lost. @param {HTMLInputElement} input @param {string} value */
export function showValue(input, value) {
  const isInUse = input === document.activeElement && (input.type === "text" || input.value !== input.dataset.shown);
  if (isInUse) return;
  if (input.value !== value) input.value = value;
  input.dataset.shown = input.value;
}

/** It counts when the user leaves it, or presses Enter. @param {Partial<Omit<HTMLInputElement, "style">>} properties @param {(value: string) => void} change */
export function field(properties, change) {
  const onchange = () => change((input.dataset.shown = input.value));
  const input = make("input", { type: "text", autocomplete: "off", spellcheck: false, ...properties, onchange });
  return input;
}

/** @param {HTMLElement} element @param {string} text */
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** With no endings, any files will do. @param {string[]} endings @param {(files: File[]) => void} take */
export function pickFiles(endings, take) {
  const accept = endings.map((ending) => `.${ending}`).join();
  const input = make("input", { type: "file", hidden: true, accept, multiple: endings.length === 0 });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.remove();
  };
  // Safari tells of a choice only if the input is in the page.
  document.body.append(input);
  input.click();
}

/** At most once in `wait` milliseconds, and the last always counts. @template T @param {number} wait @param {(value: T) => void} act */
export function throttled(wait, act) {
  /** @type {T[]} */
  let waiting = [];
  let timer = 0;
  const flush = () => {
    clearTimeout(timer);
    timer = waiting.length > 0 ? setTimeout(flush, wait) : 0;
    waiting.splice(0).forEach(act);
  };
  const call = (/** @type {T} */ value) => {
    waiting = [value];
    if (!timer) flush();
  };
  return Object.assign(call, { flush, isWaiting: () => waiting.length > 0 });
}

/** They may come from the sandbox, and in CSS, text could name an address. @param {number[]} rgb */
export const cssColor = (rgb) => `rgb(${Array.from(rgb, Number)})`;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
