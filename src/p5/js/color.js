// p5.Color, and the functions that take one apart.

/** @import { Loose, Methods, Rgba } from "./types.d.ts" */
import { constrain, isSecond } from "./host.js";

/** In the order of `spaces.rs`. */
const MODES = ["rgb", "hsb", "hsl", "hwb", "lab", "lch", "oklab", "oklch", "rgbp3"];
/** @type {Record<string, number>} */
const HUE_AT = { hsb: 0, hsl: 0, hwb: 0, lch: 2, oklch: 2 };

const level = (/** @type {number} */ share) => Math.round(255 * share);
const percent = (/** @type {number} */ share) => `${(100 * share).toPrecision(3)}%`;

/** @type {WeakMap<Color, Rgba>} */
const ownShares = new WeakMap();

export class Color {
  /**
   * @param {Methods} methods of the canvas whose ranges it is read in
   * @param {Rgba} rgba from 0 to 1
   */
  constructor(methods, rgba) {
    this._array = rgba;
    this._methods = methods;
    this.mode = MODES[methods._colorMode()];
  }

  get levels() {
    return this._array.map(level);
  }

  get maxes() {
    return Object.fromEntries(
      MODES.slice(0, isSecond ? undefined : 3).map((mode) => [mode, this._methods._colorMaxes(mode)]),
    );
  }

  /**
   * One of p5.js 2 remembers those that it was made from, such as the hue of a grey.
   * @type {Rgba | undefined}
   */
  get _own() {
    return ownShares.get(this);
  }

  /** @param {string} mode */
  _shares(mode) {
    return mode === "rgb" ? this._array : (mode === this.mode && this._own) || this._methods._colorParts(this, mode);
  }

  /** @type {(mode: string, index: number) => number} */
  _part(mode, index) {
    const share = index === 3 ? this._array[index] : this._shares(mode)[index];
    return share * this._methods._colorMaxes(mode)[index];
  }

  /** @type {(mode: string, index: number, value: number) => void} */
  _setPart(mode, index, value) {
    this._array[index] = constrain(value / this._methods._colorMaxes(mode)[index], 0, 1);
    if (index < 3) ownShares.delete(this);
  }

  /** @param {number} value */
  setRed(value) {
    this._setPart("rgb", 0, value);
  }

  /** @param {number} value */
  setGreen(value) {
    this._setPart("rgb", 1, value);
  }

  /** @param {number} value */
  setBlue(value) {
    this._setPart("rgb", 2, value);
  }

  /** @param {number} value */
  setAlpha(value) {
    this._setPart(isSecond ? "rgb" : this.mode, 3, value);
  }

  /** @type {(format?: string) => string} */
  toString(format = "") {
    if (isSecond && !format) return this.toString(this._array[3] < 1 ? "#rrggbbaa" : "#rrggbb");
    const [, mode, alpha, inPercent] = format.match(/^(rgb|hsb|hsl)(a?)(%?)$/) ?? [];
    if (/^#(rgba?|rrggbb(aa)?)$/.test(format)) {
      const [digits, count] = format.length > 5 ? [2, (format.length - 1) / 2] : [1, format.length - 1];
      const part = (/** @type {number} */ share) =>
        Math.round(constrain(share, 0, 1) * (digits === 2 ? 255 : 15))
          .toString(16)
          .padStart(digits, "0");
      return `#${this._array.slice(0, count).map(part).join("")}`;
    }
    if (!mode || format === "rgba") return `rgba(${this.levels.slice(0, 3)},${this._array[3]})`;
    const parts = this._methods._colorParts(this, mode).slice(0, alpha ? 4 : 3);
    const shown = parts.map((share, index) =>
      inPercent ? percent(share) : mode === "rgb" ? level(share) : index === 3 ? share : this._part(mode, index),
    );
    return `${mode}${alpha}(${shown.join(", ")})`;
  }

  /**
   * Whether the two are far enough apart for text, by WCAG 2.1.
   * @param {Color} other
   */
  contrast(other) {
    const linear = (/** @type {number} */ share) =>
      share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4);
    const [one, two] = [this, other].map(
      ({ _array: [red, green, blue] }) => 0.05 + 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue),
    );
    return Math.max(one / two, two / one) >= 4.5;
  }

  toJSON() {
    return { mode: this.mode, levels: this.levels, _array: this._array };
  }
}

/** @type {(methods: Methods, mode: string, shares: Rgba) => Color} */
function colorIn(methods, mode, shares) {
  const color = Object.assign(new Color(methods, mode === "rgb" ? shares : methods._ofShares(mode, ...shares)), {
    mode,
  });
  if (mode !== "rgb") ownShares.set(color, shares);
  return color;
}

/** @type {(color: Color, mode: string) => number[]} */
function sharesWithAlpha(color, mode) {
  const shares = color._shares(mode);
  return [shares[0], shares[1], shares[2], color._array[3]];
}

/**
 * As p5.js 2 mixes: in the mode's own space, and beyond the two if it is asked to. A grey has the other's hue.
 * @type {(from: Color, to: Color, amount: number, mode: string) => Rgba}
 */
function mixedShares(from, to, amount, mode) {
  const start = sharesWithAlpha(from, mode);
  const end = sharesWithAlpha(to, mode);
  const hue = HUE_AT[mode];
  if (hue !== undefined) {
    const isGrey = (/** @type {Color} */ { _array: [red, green, blue], _own }) =>
      mode !== "hsb" && !_own && red === green && red === blue;
    if (isGrey(from)) start[hue] = end[hue];
    else if (isGrey(to)) end[hue] = start[hue];
    end[hue] -= Math.abs(end[hue] - start[hue]) > 0.5 ? Math.sign(end[hue] - start[hue]) : 0;
  }
  const mixed = start.map((share, at) => share + amount * (end[at] - share));
  if (hue !== undefined) mixed[hue] -= Math.floor(mixed[hue]);
  return /** @type {Rgba} */ (mixed);
}

/** In p5.js 2, these give their colour when they are given none. */
function getters(/** @type {Methods} */ methods) {
  const getter = (/** @type {string} */ name) =>
    /** @this {unknown} */ function (/** @type {unknown[]} */ ...given) {
      if (given.length > 0) return methods[name].apply(this, given);
      const rgba = methods._currentColor(name);
      return rgba && new Color(methods, rgba);
    };
  return { fill: getter("fill"), stroke: getter("stroke"), tint: getter("tint") };
}

/** @param {Methods} methods */
export function colorFunctions(methods) {
  const { _rgba, _mix, _colorMaxes } = methods;
  const currentMode = () => MODES[methods._colorMode()];
  // Sketches that work on pixels take every one apart.
  let rgbMaxes = _colorMaxes("rgb");
  /** @type {(...given: Loose[]) => Color} */
  function color(...given) {
    if (given[0] instanceof Color) return given[0];
    if (!isSecond) return new Color(methods, _rgba(...given));
    const mode = typeof given[0] === "string" ? "rgb" : currentMode();
    const isPlain = mode === "rgb" || typeof given[0] !== "number";
    return isPlain
      ? Object.assign(new Color(methods, _rgba(...given)), { mode })
      : colorIn(methods, mode, methods._shares(...given));
  }
  /** @type {(from: Loose, to: Loose, amount: Loose) => Color} */
  function lerpColor(from, to, amount) {
    if (!isSecond) return new Color(methods, _mix(from, to, amount));
    const mode = amount?.lerpMode ?? currentMode();
    return colorIn(methods, mode, mixedShares(color(from), color(to), amount?.amount ?? amount, mode));
  }
  const channel = (/** @type {number} */ index) => (/** @type {Loose} */ given) =>
    (given instanceof Color ? given._array : _rgba(given))[index] * rgbMaxes[index];
  /** @type {(index: number, mode: (own: string) => string) => (given: Loose) => number} */
  const part = (index, mode) => (given) => {
    const own = color(given);
    return own._part(mode(own.mode), index);
  };
  const withHue = (/** @type {string} */ own) => (own === "hsb" ? own : "hsl");
  return {
    ...(isSecond && getters(methods)),
    ...{ color, lerpColor, red: channel(0), green: channel(1), blue: channel(2), alpha: part(3, (own) => own) },
    ...{
      hue: part(0, withHue),
      saturation: part(1, withHue),
      brightness: part(2, () => "hsb"),
      lightness: part(2, () => "hsl"),
    },
    colorMode(/** @type {unknown[]} */ ...given) {
      methods.colorMode(...given);
      rgbMaxes = _colorMaxes("rgb");
      return isSecond ? currentMode() : this;
    },
    /** @type {(stops: [Loose, number][], amount: number) => Color} */
    paletteLerp(stops, amount) {
      const next = stops.findIndex(([, at]) => amount < at);
      if (next <= 0) return color(stops[next === 0 ? 0 : stops.length - 1][0]);
      const [[from, start], [to, end]] = [stops[next - 1], stops[next]];
      return lerpColor(from, to, (amount - start) / (end - start));
    },
  };
}
