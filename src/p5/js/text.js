// Choosing fonts, p5.js 2's properties of text, and p5.Font.

/** @import { Loose, Methods } from "./types.d.ts" */
import { host, isOld, isSecond, running } from "./host.js";

const canvas = () => /** @type {Methods} */ (running.canvas?._methods);
const weightOf = (/** @type {unknown} */ weight) => (/^bold/.test(String(weight)) ? 700 : Number(weight) || 400);
/** @type {(numbers: number[]) => Record<string, number>} */
const box = ([x, y, w, h]) => ({ x, y, w, h });

/**
 * Says whether it is such a font as `italic bold 20px Arial`.
 * @type {(methods: Methods, font: string) => boolean}
 */
export function setCssFont(methods, font) {
  const [, before, size, unit, family] = font.match(/^(.*?)([\d.]+)(px|pt|r?em)(?:\/\S+)?\s+(.+)$/) ?? [];
  if (!family) return false;
  methods._textFont(family, Number(size) * (unit === "px" ? 1 : unit === "pt" ? 4 / 3 : 16));
  methods.textStyle(/italic|oblique/.test(before) ? "italic" : "normal");
  methods.textWeight(weightOf(before.match(/bold|\d{3}/)?.[0]));
  return true;
}

/** @param {Methods} methods */
export function textFunctions(methods) {
  /** @type {unknown} */
  let font = "sans-serif";
  /** @type {Record<string, unknown>} */
  const others = { direction: "inherit", letterSpacing: "0px" };
  /**
   * Each gives its value when it is given none.
   * @type {Record<string, (value?: Loose) => unknown>}
   */
  const properties = {
    ...{ textSize: methods.textSize, textLeading: methods.textLeading, textWrap: methods.textWrap },
    textAlign: (across) => (across ? methods.textAlign(across) : methods.textAlign().horizontal),
    textBaseline: (down) =>
      down ? methods.textAlign("", down === "middle" ? "center" : down) : methods.textAlign().vertical,
    fontStyle: methods.textStyle,
    fontWeight: (weight) => methods.textWeight(weight && weightOf(weight)),
  };
  /** @type {(name: string, value?: unknown) => unknown} */
  function textProperty(name, value) {
    if (Object.hasOwn(properties, name)) return properties[name](value);
    if (value === undefined) return others[name];
    if (name === "letterSpacing") methods._letterSpacing(value);
    else if (name !== "direction")
      host.warn(`wanderbook does not have the text property \`${name}\`, so it changes nothing`);
    others[name] = value;
    return undefined;
  }
  /** @param {object} [all] */
  function textProperties(all) {
    if (all) return Object.entries(all).forEach(([name, value]) => textProperty(name, value));
    return { ...others, ...Object.fromEntries(Object.keys(properties).map((name) => [name, textProperty(name)])) };
  }
  return {
    ...{
      textProperty,
      textProperties,
      fontAscent: () => methods.textAscent(),
      fontDescent: () => methods.textDescent(),
    },
    textDirection: (/** @type {string=} */ way) => textProperty("direction", way),
    textBounds: (/** @type {unknown[]} */ ...given) => box(methods._textBounds(true, ...given)),
    fontBounds: (/** @type {unknown[]} */ ...given) => box(methods._textBounds(false, ...given)),
    textFont(/** @type {Loose[]} */ ...given) {
      if (given.length === 0) return font;
      const [own, size, options = size] = given;
      const isWhole = isSecond && given.length === 1 && typeof own === "string" && setCssFont(methods, own);
      if (!isWhole) methods._textFont(own, size);
      if (isSecond && typeof size === "string") methods.textSize(size);
      if (isSecond && typeof options === "object") textProperties(options);
      font = own;
      return this;
    },
  };
}

export class Font {
  /** @param {string} address */
  constructor(address) {
    const isOutOfReach = !isOld && /^(https?:)?\/\//.test(address);
    if (isOutOfReach) host.warn(`${address} is on the network, so one of our own fonts stands in for it`);
    this._number = isOutOfReach ? host.fontLike(address) : host.loadFont(address);
  }

  /** @type {(text: string, x?: number, y?: number, ...rest: Loose[]) => Record<string, number>} */
  textBounds(text, left = 0, baseline = 0, ...rest) {
    if (isSecond) return box(canvas()._textBounds(true, text, left, baseline, ...numbersOf(rest)));
    const [x, y, w, h] = canvas()._outlineBounds(this._number, text, left, baseline, rest[0]);
    return { x, y, h, w, advance: x - left };
  }

  /** @type {(text: string, x?: number, y?: number, ...rest: Loose[]) => Record<string, number>} */
  fontBounds(text, x = 0, y = 0, ...rest) {
    return box(canvas()._textBounds(false, text, x, y, ...numbersOf(rest)));
  }

  /** @type {(text: string, x?: number, y?: number, ...rest: Loose[]) => Loose[][]} */
  textToPaths(text, x = 0, y = 0, ...rest) {
    return canvas()._outlineSteps(this._number, text, x, y, ...numbersOf(rest));
  }

  /**
   * Before its options, p5.js 1 takes a size, and p5.js 2 a width and a height.
   * @type {(text: string, x?: number, y?: number, ...rest: Loose[]) => object[][]}
   */
  textToContours(text, x = 0, y = 0, ...rest) {
    const options = rest.find((given) => typeof given === "object");
    /** @type {number[]} */
    const flat = canvas()._outlinePoints(options?.sampleFactor || 0.1, this._number, text, x, y, ...numbersOf(rest));
    const contours = [];
    for (let start = 0; start < flat.length; start += 1 + 3 * flat[start]) {
      const at = (/** @type {number} */ index) => start + 1 + 3 * index;
      const points = Array.from({ length: flat[start] }, (_, index) =>
        outlinePoint(flat.slice(at(index), at(index + 1))),
      );
      contours.push(isSecond ? simplified(points, options?.simplifyThreshold) : points);
    }
    return contours;
  }

  /** @type {(text: string, x?: number, y?: number, ...rest: Loose[]) => object[]} */
  textToPoints(text, x, y, ...rest) {
    return this.textToContours(text, x, y, ...rest).flat();
  }
}

const numbersOf = (/** @type {unknown[]} */ rest) => rest.filter((given) => typeof given !== "object");

/** @param {number[]} numbers */
function outlinePoint([x, y, heading]) {
  const degrees = heading * (180 / Math.PI);
  if (!isSecond) return { x, y, alpha: degrees + 180 };
  const angle = running.inDegrees ? degrees : heading;
  return { x, y, angle, alpha: angle };
}

/**
 * Without the points where it turns by less than so many radians.
 * @type {<T extends { x: number, y: number }>(points: T[], least?: number) => T[]}
 */
function simplified(points, least = 0) {
  for (let at = points.length - 1; least > 0 && at >= 0 && points.length > 3; at--) {
    const [before, own, next] = [at - 1, at, at + 1].map((index) => points[(index + points.length) % points.length]);
    const [x, y, onX, onY] = [own.x - before.x, own.y - before.y, next.x - own.x, next.y - own.y];
    if (Math.acos((x * onX + y * onY) / (Math.hypot(x, y) * Math.hypot(onX, onY))) < least) points.splice(at, 1);
  }
  return points;
}
