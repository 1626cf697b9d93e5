// lil-gui, dat.GUI, Tweakpane and QuickSettings. Each of their rows is one of our controls, which writes to a property of the sketch's.

/** @import { Control } from "./controls.js" */
/** @import { Loose } from "./types.d.ts" */
import { Slider, controlFunctions } from "./controls.js";
import { ignore } from "./host.js";
import { Node } from "./nodes.js";

/**
 * How a property is shown, and read back.
 * @typedef {{ control: Control, read: () => unknown, show: (value: Loose) => unknown }} Field
 */

/** @type {(control: Control) => Field} */
const plainField = (control) => ({ control, read: () => control.value(), show: (value) => control.value(value) });

/** @type {(choices: Loose) => Field} */
function choiceField(choices) {
  const pairs = Array.isArray(choices) ? choices.map((choice) => [choice, choice]) : Object.entries(choices);
  const control = controlFunctions.createSelect();
  pairs.forEach(([label], index) => control.option(label, index));
  return {
    control,
    read: () => pairs[control.value()]?.[1],
    show: (value) => control.value(pairs.findIndex((pair) => String(pair[1]) === String(value))),
  };
}

/**
 * It is written back in the form that it came in.
 * @type {(first: Loose, most: number) => Field}
 */
function colorField(first, most) {
  const control = controlFunctions.createColorPicker("#000000");
  const parts = () => [1, 3, 5].map((at) => (parseInt(control.value().slice(at, at + 2), 16) * most) / 255);
  const hex = (/** @type {number} */ number) => `#${number.toString(16).padStart(6, "0")}`;
  const packed = (/** @type {number[]} */ three) =>
    three.reduce((all, part) => all * 256 + Math.round((part * 255) / most), 0);
  if (typeof first === "string") return plainField(control);
  if (typeof first === "number")
    return { control, read: () => parseInt(control.value().slice(1), 16), show: (value) => control.value(hex(value)) };
  const names = Array.isArray(first) ? [0, 1, 2] : ["r", "g", "b"];
  return {
    control,
    read: () => Object.assign(first, Object.fromEntries(parts().map((part, at) => [names[at], part]))),
    show: (value) => control.value(hex(packed(names.map((name) => value[name])))),
  };
}

class Row {
  domElement = new Node("div");
  /** @type {Function[]} */
  _watchers = [];

  /**
   * @param {GUI} parent
   * @param {Loose} object
   * @param {string} property
   * @param {Field} field
   */
  constructor(parent, object, property, field) {
    this.parent = parent;
    this.object = object;
    this.property = property;
    this.initialValue = object[property];
    this._field = field;
    const { control } = field;
    control._label = control._variable = String(property);
    parent.controllers.push(this);
    if (typeof this.initialValue === "function") {
      control.elt.innerHTML = property;
      control.elt.addEventListener("click", () => object[property]());
      return;
    }
    field.show(this.initialValue);
    control.elt.addEventListener("input", () => this.setValue(field.read()));
    this._takeGiven();
  }

  /** So that `setup` already sees what the take says. */
  _takeGiven() {
    if (this._field.control._given !== undefined) this.object[this.property] = this._field.read();
    return this;
  }

  /** @param {object} range */
  _setRange(range) {
    if (this._field.control instanceof Slider) this._field.control._setRange(range);
    return this._takeGiven();
  }

  /** @type {(min: number) => this} */
  min = (min) => this._setRange({ min });
  /** @type {(max: number) => this} */
  max = (max) => this._setRange({ max });
  /** @type {(step: number) => this} */
  step = (step) => this._setRange({ step });

  /** @param {unknown} label */
  name(label) {
    this._field.control._label = String(label);
    if (typeof this.initialValue === "function") this._field.control.elt.innerHTML = String(label);
    return this;
  }

  /** @param {Loose} choices */
  options(choices) {
    this._field.control._withdraw();
    return this.parent.add(this.object, this.property, choices);
  }

  getValue() {
    return this.object[this.property];
  }

  /** @param {unknown} value */
  setValue(value) {
    const { object, property } = this;
    this._field.show((object[property] = value));
    this._watchers.forEach((watcher) => watcher.call(this, value));
    for (let panel = /** @type {GUI | undefined} */ (this.parent); panel; panel = panel.parent)
      panel._watchers.forEach((watcher) => watcher({ object, property, value, controller: this, last: true }));
    return this;
  }

  reset() {
    return this.setValue(this.initialValue);
  }

  /** @param {Function} watcher */
  onChange(watcher) {
    this._watchers.push(watcher);
    return this;
  }

  /** @param {Function} watcher */
  onFinishChange(watcher) {
    return this.onChange(watcher);
  }

  /** @type {(type: string, watcher: Function) => this} */
  on(_, watcher) {
    return this.onChange((/** @type {unknown} */ value) => watcher({ value, last: true, target: this }));
  }
}
ignore(Row.prototype, "listen updateDisplay decimals enable disable show hide destroy remove dispose refresh");

export class GUI {
  domElement = new Node("div");
  /** @type {Row[]} */
  controllers = [];
  __controllers = this.controllers;
  /** @type {GUI[]} */
  folders = [];
  /** @type {GUI | undefined} */
  parent = undefined;
  /** @type {Function[]} */
  _watchers = [];
  /** What a colour's red is at its fullest. */
  _fullest = 1;

  /**
   * After the property comes a range, or the choices.
   * @type {(object: Loose, property: string, min?: Loose, max?: number, step?: number) => Row}
   */
  add(object, property, min, max, step) {
    const [value, row] = [object[property], (/** @type {Field} */ field) => new Row(this, object, property, field)];
    if (typeof min === "object" && min !== null) return row(choiceField(min));
    if (typeof value === "function") return row(plainField(controlFunctions.createButton(property)));
    if (typeof value === "boolean") return row(plainField(controlFunctions.createCheckbox()));
    if (typeof value !== "number") return row(plainField(/** @type {Control} */ (controlFunctions.createInput())));
    // A number with no range is typed there, and here needs one.
    const reach = 10 * Math.max(Math.abs(value), 0.1);
    const range = { min: min ?? (value < 0 ? -reach : 0), max: max ?? reach, step: step ?? "any" };
    return row(plainField(new Slider(range)));
  }

  /** @type {(object: Loose, property: string, most?: number) => Row} */
  addColor(object, property, most = this._fullest) {
    return new Row(this, object, property, colorField(object[property], most));
  }

  /** @returns {this} */
  addFolder() {
    const folder = Object.assign(Reflect.construct(this.constructor, []), { parent: this });
    this.folders.push(folder);
    return folder;
  }

  /** @returns {Row[]} */
  controllersRecursive() {
    return [...this.controllers, ...this.folders.flatMap((folder) => folder.controllersRecursive())];
  }

  /** @param {Function} watcher */
  onChange(watcher) {
    this._watchers.push(watcher);
    return this;
  }

  /** @param {Function} watcher */
  onFinishChange(watcher) {
    return this.onChange(watcher);
  }

  reset() {
    this.controllersRecursive().forEach((row) => typeof row.initialValue !== "function" && row.reset());
    return this;
  }
}
ignore(GUI.prototype, "open close show hide title destroy remember remove removeFolder updateDisplay onOpenClose");

export class DatGUI extends GUI {
  _fullest = 255;
}

export class Pane extends DatGUI {
  /** @type {(object: Loose, property: string, settings?: Loose) => Row} */
  addBinding(object, property, { min, max, step, options, label = property, view, color } = {}) {
    const value = object[property];
    const isColor = view === "color" || color || value?.r !== undefined || /^(#[\da-f]{3,8}$|rgba?\()/i.test(value);
    const listed = Array.isArray(options) && Object.fromEntries(options.map(({ text, value }) => [text, value]));
    const row = isColor
      ? this.addColor(object, property)
      : this.add(object, property, listed || options || min, max, step);
    return row.name(label);
  }

  addInput = this.addBinding;

  /** @param {{ title: string }} settings */
  addButton({ title }) {
    /** @type {Function[]} */
    const watchers = [];
    const row = this.add({ [title]: () => watchers.forEach((watcher) => watcher({})) }, title);
    return Object.assign(row, {
      on: (/** @type {string} */ _, /** @type {Function} */ own) => (watchers.push(own), row),
    });
  }

  /** @param {{ pages: unknown[] }} settings */
  addTab({ pages }) {
    return { pages: pages.map(() => this.addFolder()) };
  }

  /** @type {(type: string, watcher: Function) => this} */
  on(type, watcher) {
    return type === "change" ? this.onChange(watcher) : this;
  }
}
ignore(Pane.prototype, "addSeparator addBlade addMonitor refresh dispose registerPlugin");

/** Each `add…` takes what its `bind…` does, but a function to call in place of an object to write to. */
export class QuickSettings {
  _panel = new GUI();
  /** @type {Map<string, Row>} */
  _rows = new Map();
  _onChange = () => {};

  static create = () => new QuickSettings();

  /** @type {(title: string, value: unknown, target: Loose, ...range: Loose[]) => this} */
  _add(title, value, target, ...range) {
    const own = { [title]: value };
    const row = range[0] === "color" ? this._panel.addColor(own, title) : this._panel.add(own, title, ...range);
    const isList = Array.isArray(range[0]);
    const told = (/** @type {unknown} */ value) => (isList ? { value, index: range[0].indexOf(value) } : value);
    const isBound = typeof target === "object" && target !== null;
    if (isBound && row.getValue() !== value) target[title] = row.getValue();
    this._rows.set(title, row);
    row.onChange((/** @type {unknown} */ value) => {
      if (isBound) target[title] = value;
      else target?.(told(value));
      this._onChange();
    });
    return this;
  }

  /** @type {(title: string, min: number, max: number, value: number, step: number, target?: Loose) => this} */
  addRange = (title, min, max, value, step, target) => this._add(title, Number(value), target, min, max, step);
  /** @type {(title: string, value: unknown, target?: Loose) => this} */
  addText = (title, value, target) => this._add(title, String(value), target);
  /** @type {(title: string, value: unknown, target?: Loose) => this} */
  addBoolean = (title, value, target) => this._add(title, Boolean(value), target);
  /** @type {(title: string, value: unknown, target?: Loose) => this} */
  addColor = (title, value, target) => this._add(title, value, target, "color");
  /** @type {(title: string, choices: unknown[], target?: Loose) => this} */
  addDropDown = (title, choices, target) => this._add(title, choices[0], target, choices);
  /** @type {(title: string, press: () => void) => this} */
  addButton = (title, press) => this._add(title, () => press(), undefined);

  addNumber = this.addRange;
  addTextArea = this.addText;
  bindRange = this.addRange;
  bindNumber = this.addRange;
  bindText = this.addText;
  bindBoolean = this.addBoolean;
  bindColor = this.addColor;
  bindDropDown = this.addDropDown;

  /** @param {string} title */
  getValue(title) {
    return this._rows.get(title)?.getValue();
  }

  /** @type {(title: string, value: unknown) => this} */
  setValue(title, value) {
    this._rows.get(title)?.setValue(value);
    return this;
  }

  /** @param {() => void} onChange */
  setGlobalChangeHandler(onChange) {
    this._onChange = onChange;
    return this;
  }
}
ignore(
  QuickSettings.prototype,
  "addHTML addFileChooser addImage addProgressBar show hide toggleVisibility collapse expand setPosition setWidth setHeight setSize setDraggable setKey hideControl showControl removeControl destroy",
);

export default GUI;
