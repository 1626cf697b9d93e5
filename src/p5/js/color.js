// p5.Color, and the functions that take one apart.

/** @import { Loose, Methods, Rgba } from "./types.d.ts" */
import { constrain } from "./host.js";

const MODES = ["rgb", "hsb", "hsl"];

const level = (/** @type {number} */ share) => Math.round(255 * share);
const percent = (/** @type {number} */ share) => `${(100 * share).toPrecision(3)}%`;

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
    return Object.fromEntries(MODES.map((mode) => [mode, this._methods._colorMaxes(mode)]));
  }

  /** @type {(mode: string, index: number) => number} */
  _part(mode, index) {
    const share = mode === "rgb" || index === 3 ? this._array[index] : this._methods._colorParts(this, mode)[index];
    return share * this._methods._colorMaxes(mode)[index];
  }

  /** @type {(mode: string, index: number, value: number) => void} */
  _setPart(mode, index, value) {
    this._array[index] = constrain(value / this._methods._colorMaxes(mode)[index], 0, 1);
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
    this._setPart(this.mode, 3, value);
  }

  /** @param {string} [format] */
  toString(format = "") {
    const [, mode, alpha, inPercent] = format.match(/^(rgb|hsb|hsl)(a?)(%?)$/) ?? [];
    if (/^#(rgba?|rrggbb(aa)?)$/.test(format)) {
      const [digits, count] = format.length > 5 ? [2, (format.length - 1) / 2] : [1, format.length - 1];
      const part = (/** @type {number} */ share) =>
        Math.round(share * (digits === 2 ? 255 : 15))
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

  toJSON() {
    return { mode: this.mode, levels: this.levels, _array: this._array };
  }
}

/** @param {Methods} methods */
export function colorFunctions(methods) {
  const { _rgba, _mix, _colorMaxes } = methods;
  // Sketches that work on pixels take every one apart.
  let rgbMaxes = _colorMaxes("rgb");
  /** @type {(...given: Loose[]) => Color} */
  const color = (...given) => (given[0] instanceof Color ? given[0] : new Color(methods, _rgba(...given)));
  /** @type {(from: Loose, to: Loose, amount: number) => Color} */
  const lerpColor = (from, to, amount) => new Color(methods, _mix(from, to, amount));
  const channel = (/** @type {number} */ index) => (/** @type {Loose} */ given) =>
    (given instanceof Color ? given._array : _rgba(given))[index] * rgbMaxes[index];
  /** @type {(index: number, mode: (own: string) => string) => (given: Loose) => number} */
  const part = (index, mode) => (given) => {
    const own = color(given);
    return own._part(mode(own.mode), index);
  };
  const withHue = (/** @type {string} */ own) => (own === "hsb" ? own : "hsl");
  return {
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
      return this;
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
