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

let labels = 0;

/** A label for the first of the controls beside it. @param {string} words @param {HTMLElement} control @param {Child[]} more */
export function row(words, control, ...more) {
  control.id ||= `control-${++labels}`;
  return make("div", { className: "row" }, make("label", { htmlFor: control.id }, words), line(control, ...more));
}

/** @param {(string | [words: string, value: string])[]} choices @param {(value: string) => void} [choose] */
export function menu(choices, choose) {
  const options = choices.map((choice) =>
    typeof choice === "string" ? new Option(choice, choice) : new Option(...choice),
  );
  const select = make("select", { onchange: () => choose?.(select.value) }, ...options);
  return select;
}

/** Shows a value that is none of its choices as one that cannot be chosen. @param {HTMLSelectElement} select @param {string} value @param {string} [words] */
export function showChoice(select, value, words = value) {
  if (select.value === value) return;
  select.querySelector("option[hidden]")?.remove();
  if (![...select.options].some((option) => option.value === value))
    select.add(Object.assign(new Option(words, value), { hidden: true }));
  select.value = value;
}

/** What the user is typing is left alone. @param {HTMLInputElement} input @param {string} value */
export function showValue(input, value) {
  const isTyping = input === document.activeElement && input.type !== "range" && input.value !== input.dataset.shown;
  if (!isTyping && input.value !== value) input.value = value;
  if (!isTyping) input.dataset.shown = input.value;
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

/** @param {string} words @param {string} ariaLabel @param {string[]} endings @param {(files: File[]) => void} take */
export function picker(words, ariaLabel, endings, take) {
  const input = make("input", {
    type: "file",
    hidden: true,
    accept: endings.map((ending) => `.${ending}`).join(),
    multiple: endings.length === 0,
  });
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  return make(
    "span",
    {},
    button(words, () => input.click(), ariaLabel),
    input,
  );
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
  return Object.assign(call, { flush });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
