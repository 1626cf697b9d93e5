// Sliders and their kin, each of which is a parameter.

/** @import { Loose } from "./types.d.ts" */
import { Element } from "./elements.js";
import { api, constrain, facts, host, isOld } from "./host.js";
import { Node, body, plainText, root } from "./nodes.js";
import { select } from "./selectors.js";

const MOST_CONTROLS = 500;
const LONGEST_LABEL = 60;
/** A text parameter holds no more. */
const LONGEST_TEXT = 200;

/** @type {Map<string, Control>} */
const controls = new Map();
/** @type {Record<string, number>} */
const counts = {};
/** @type {Control[]} */
let unsettled = [];

export class Control extends Element {
  /**
   * @param {string} kind how its parameter's name begins
   * @param {string | Node} tagOrNode
   * @param {Loose} value
   */
  constructor(kind, tagOrNode, value) {
    super(tagOrNode);
    [this.width, this.height] = [130, 20];
    this._name = `${kind}${(counts[kind] = (counts[kind] ?? 0) + 1)}`;
    this._own = value;
    /** The take's value, which holds whatever the sketch sets until it has been set up. */
    this._given = facts.given?.[this._name];
    /** @type {string | undefined} */
    this._label = undefined;
    /** @type {string | undefined} */
    this._variable = undefined;
    /** @type {object | undefined} */
    this._declared = undefined;
    this._origin = controls.size < MOST_CONTROLS ? host.placeIn(new Error().stack ?? "") : ["", "", ""];
    if (controls.size < MOST_CONTROLS) {
      controls.set(this._name, this);
      unsettled.push(this);
    }
    Object.defineProperty(this.elt, "value", { get: () => String(this.value()), set: this.value.bind(this) });
  }

  _current() {
    return this._given ?? this._own;
  }

  /** @type {(value?: Loose) => Loose} */
  value(value) {
    if (value === undefined) return this._current();
    this._own = String(value);
    return this;
  }

  /**
   * Its kind and default, as `define.rs` reads them, unless it cannot be a parameter.
   * @returns {object | undefined}
   */
  _declare() {
    return { kind: "input", value: [...this._own.toWellFormed()].slice(0, LONGEST_TEXT).join("") };
  }

  /** @param {Loose} value from the take */
  _change(value) {
    this._own = value;
    this.elt._fire("input");
    this.elt._fire("change");
  }

  _withdraw() {
    controls.delete(this._name);
  }

  /** @param {boolean} isLate */
  _settle(isLate) {
    const declared = /** @type {Loose} */ (this._declared = this._declare());
    const given = this._given;
    this._given = undefined;
    if (given !== undefined && given !== (declared?.value ?? 0)) this._change(given);
    if (given === undefined && declared && isLate)
      host.warn(`${this._origin[0]}: a control that is made after the first frame is not in the panel`);
  }
}

/** @type {(given: Loose, usual: number) => number} */
const numberOr = (given, usual) => (Number.isFinite(parseFloat(given)) ? parseFloat(given) : usual);

export class Slider extends Control {
  /** @param {{ min?: Loose, max?: Loose, value?: Loose, step?: Loose }} range */
  constructor({ min, max, value, step }, /** @type {string | Node} */ node = "input") {
    super("slider", node, numberOr(value, 50));
    [this._min, this._max, this._step] = [0, 100, 1];
    this._setRange({ min, max, step });
  }

  /** @param {{ min?: Loose, max?: Loose, step?: Loose }} range */
  _setRange({ min, max, step }) {
    this._min = numberOr(min, this._min);
    this._max = Math.max(numberOr(max, this._max), this._min);
    this._step = step === "any" ? 0 : Math.max(numberOr(step, this._step), 0);
    this._asked = undefined;
  }

  /** @type {(name: string, value?: unknown) => Loose} */
  attribute(name, value) {
    if (!isOld && value !== undefined) this._setRange({ [name]: value });
    return super.attribute(name, value);
  }

  /** @param {number} value */
  _snapped(value) {
    const within = constrain(value, this._min, this._max);
    if (this._step === 0) return within;
    const steps = Math.min(
      Math.round((within - this._min) / this._step + 1e-9),
      Math.floor((this._max - this._min) / this._step + 1e-9),
    );
    return constrain(Number((this._min + steps * this._step).toPrecision(14)), this._min, this._max);
  }

  /** @type {(value?: Loose) => Loose} */
  value(value) {
    if (value !== undefined) return Object.assign(this, { _own: numberOr(value, (this._min + this._max) / 2) });
    // Sketches ask in their inner loops.
    if (this._current() !== this._asked) this._answer = this._snapped((this._asked = this._current()));
    return this._answer;
  }

  _declare() {
    const whole = this._step > 0 && [this._min, this._max, this._step].every(Number.isInteger);
    return { kind: "slider", min: this._min, max: this._max, whole, value: this._snapped(this._own) };
  }
}

class Checkbox extends Control {
  /** @param {unknown} label */
  constructor(label, isChecked = false, /** @type {string | Node} */ node = "input") {
    super("checkbox", node, Boolean(isChecked));
    this._label = label ? plainText(String(label)) : undefined;
    Object.defineProperty(this.elt, "checked", { get: () => this.checked(), set: this.checked.bind(this) });
  }

  /** @type {(isOn?: unknown) => Loose} */
  checked(isOn) {
    return isOn === undefined ? this._current() : Object.assign(this, { _own: Boolean(isOn) });
  }

  /** @type {(value?: Loose) => Loose} */
  value(value) {
    return this.checked(value);
  }

  _declare() {
    return { kind: "checkbox", value: this._own };
  }
}

/** Its parameter's value is an option's label. */
class Choice extends Control {
  /** @param {"select" | "radio"} kind */
  constructor(kind, /** @type {string | Node} */ node = "select") {
    super(kind, node, undefined);
    this._isRadio = kind === "radio";
    /** @type {{ label: string, value: string }[]} */
    this._options = [];
  }

  /**
   * A list takes the label first, and radio buttons the value.
   * @type {(first: unknown, second?: unknown) => Loose}
   */
  option(first, second = first) {
    const [label, value] = (this._isRadio ? [second, first] : [first, second]).map((part) =>
      String(part).toWellFormed(),
    );
    this._options = this._options.filter((option) => option.label !== label);
    if (second !== false) this._options.push({ label, value });
    return this._isRadio ? { value } : this;
  }

  /** @param {string | undefined} label */
  _chosen(label) {
    return this._options.find((option) => option.label === label) ?? (this._isRadio ? undefined : this._options[0]);
  }

  /** @type {(value?: Loose) => Loose} */
  value(value) {
    if (value === undefined) return this._chosen(this._current())?.value ?? "";
    return Object.assign(this, {
      _own: this._options.find((option) => option.value === String(value))?.label ?? this._own,
    });
  }

  /** @type {(value?: Loose) => Loose} */
  selected(value) {
    return value === undefined && this._isRadio ? this._chosen(this._current()) : this.value(value);
  }

  /** @param {string} [value] */
  remove(value) {
    if (value === undefined) super.remove();
    this._options = this._options.filter((option) => option.value !== value);
  }

  disable() {
    return this;
  }

  enable() {
    return this;
  }

  _declare() {
    const [options, chosen] = [this._options.map((option) => option.label), this._chosen(this._own)?.label];
    if (options.length === 0) return undefined;
    return {
      kind: "choice",
      options: chosen === undefined ? ["(none)", ...options] : options,
      value: chosen ?? "(none)",
    };
  }
}

const hexOf = (/** @type {Loose} */ color) => api.color(color).toString("#rrggbb");

class ColorPicker extends Control {
  constructor(/** @type {Loose} */ color = "#000000", /** @type {string | Node} */ node = "input") {
    super("color", node, hexOf(color));
  }

  /** @type {(value?: Loose) => Loose} */
  value(value) {
    return value === undefined ? this._current().slice(0, 7) : Object.assign(this, { _own: hexOf(value) });
  }

  color() {
    return api.color(this.value());
  }

  _declare() {
    return { kind: "color", value: this._own };
  }
}

/** Its parameter counts the presses. */
class Button extends Control {
  constructor(/** @type {unknown} */ label = "", /** @type {string | Node} */ node = "button") {
    super("button", node, "");
    this.elt.innerHTML = String(label);
    this._presses = 0;
  }

  _current() {
    return this._own;
  }

  _declare() {
    this._label = this.elt.textContent || undefined;
    return { kind: "button" };
  }

  /** @param {number} presses */
  _change(presses) {
    const fresh = presses - this._presses;
    this._presses = presses;
    for (let press = 0; press < fresh; press++)
      ["mousedown", "mouseup", "click"].forEach((type) => this.elt._fire(type));
  }
}

/**
 * The p5.Element for a node, which is a control if the node is one.
 * @param {Node} node
 */
export function elementOf(node) {
  const given = node._attributes;
  if (node._element) return node._element;
  if (node.tagName === "BUTTON") return new Button(node.innerHTML, node);
  if (node.tagName === "TEXTAREA") return new Control("input", node, node.textContent);
  if (node.tagName === "SELECT") {
    const list = new Choice("select", node);
    for (const option of select(node, "option")) {
      list.option(option.textContent, option._attributes.value);
      if ("selected" in option._attributes) list._own = option.textContent;
    }
    return list;
  }
  if (node.tagName !== "INPUT") return new Element(node);
  if (given.type === "range")
    return new Slider({ value: (numberOr(given.min, 0) + numberOr(given.max, 100)) / 2, ...given }, node);
  if (given.type === "checkbox" || given.type === "radio") return new Checkbox("", "checked" in given, node);
  if (given.type === "button" || given.type === "submit") return new Button(given.value, node);
  return given.type === "color" ? new ColorPicker(given.value, node) : new Control("input", node, given.value ?? "");
}

/**
 * Those that have been made since the last call take the take's values, and tell the sketch of any that differ.
 * @param {boolean} isLate
 */
export function settleControls(isLate) {
  if (unsettled.length === 0) return;
  const fresh = unsettled;
  unsettled = [];
  fresh.forEach((control) => control._settle(isLate));
}

/** @type {(name: string, value: unknown) => void} */
export const changeControl = (name, value) => controls.get(name)?._change(value);

/** @type {(node?: Node | null) => Node | undefined} */
const ifWords = (node) =>
  node && /^(P|SPAN|LABEL|DIV|H\d)$/.test(node.tagName) && !select(node, "input,canvas").length ? node : undefined;

/**
 * The words of a `<label>` for it, or of a paragraph beside it, without any number that they show.
 * @param {Node} node
 * @param {"previousElementSibling" | "nextElementSibling"} side
 */
function labelBeside(node, side) {
  const labels = select(root, "label").filter(
    (label) => label === node.parentNode || (node.id && label.getAttribute("for") === node.id),
  );
  const words = (labels[0] ?? ifWords(node[side]))?.textContent.replace(/[\s:=]+[-\d.]*$/, "");
  return words && words.length <= LONGEST_LABEL && !words.includes("\n") ? words : undefined;
}

export function declaredControls() {
  const declared = [...controls.values()].filter((control) => control._declared);
  const bare = declared.filter((control) => !control._label).map((control) => control.elt);
  // Words between two controls could be either's, so the first and the last decide.
  const comeAfter = !ifWords(bare[0]?.previousElementSibling) && bare.every((node) => ifWords(node.nextElementSibling));
  const side = comeAfter && bare.length > 1 ? "nextElementSibling" : "previousElementSibling";
  return declared.map(({ _name: name, _label, _variable, _origin: [place, code, start], _declared, elt }) => {
    const variable = _variable ?? start.match(/([\w$]+)\s*[=:]\s*(?:[\w$]+\.)?create\w+$/)?.[1] ?? String(elt.id ?? "");
    const words = _label ?? (isOld ? undefined : labelBeside(elt, side)) ?? variable;
    const [label, alias] = [words, isOld ? "" : variable].map(
      (own) => own.slice(0, LONGEST_LABEL).toWellFormed() || null,
    );
    return {
      name,
      label,
      variable: alias,
      help: place ? `Made at ${place}: ${code}` : "It is in the page.",
      ..._declared,
    };
  });
}

export const controlFunctions = {
  /** @type {(...numbers: number[]) => Slider} */
  createSlider: (min, max, value, step) => new Slider({ min, max, value, step }),
  /** @type {(label?: string, isChecked?: boolean) => Checkbox} */
  createCheckbox: (label, isChecked) => new Checkbox(label, isChecked),
  createSelect: () => new Choice("select"),
  createRadio: () => new Choice("radio"),
  createColorPicker: (/** @type {Loose} */ color) => new ColorPicker(color),
  createButton: (/** @type {string} */ label) => new Button(label),
  createInput: (value = "", type = "text") =>
    elementOf(
      Object.assign(isOld ? new Node("input") : body.appendChild(new Node("input")), {
        _attributes: { type, value: String(value) },
      }),
    ),
};
