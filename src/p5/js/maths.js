// Arithmetic, angles, and places along curves.

/** @import { Loose } from "./types.d.ts" */
import { constrain, host, running } from "./host.js";

/** @typedef {(a: number, b: number, c: number, d: number, t: number) => number} AlongCurve */

const { sqrt, floor, hypot, pow } = Math;

/**
 * What each engine has in place of a sketch's `**`, whose last digit the language leaves open.
 * @type {(base: Loose, exponent: Loose) => Loose}
 */
export function power(base, exponent) {
  if (exponent === 2 && typeof base === "number") return base * base;
  return typeof base === "bigint" || typeof exponent === "bigint" ? base ** exponent : pow(base, exponent);
}

/** @type {(number: number, from: number, to: number, low: number, high: number, isKeptWithin?: boolean) => number} */
const map = (number, from, to, low, high, isKeptWithin) => {
  const mapped = ((number - from) / (to - from)) * (high - low) + low;
  return !isKeptWithin ? mapped : low < high ? constrain(mapped, low, high) : constrain(mapped, high, low);
};

/**
 * Of its arguments, or of one list however long.
 * @param {(one: number, other: number) => number} pick
 * @param {number} start
 * @returns {(...numbers: Loose[]) => number}
 */
const extreme =
  (pick, start) =>
  (first, second, ...rest) => {
    if (typeof first === "number" && second !== undefined && rest.length === 0) return pick(first, second);
    let best = start;
    const numbers =
      typeof first === "object" && first !== null ? first : second === undefined ? [first] : [first, second, ...rest];
    for (const number of numbers) best = pick(best, number);
    return best;
  };

/** @type {AlongCurve} */
const bezierPoint = (a, b, c, d, t) => {
  const rest = 1 - t;
  return rest * rest * rest * a + 3 * rest * rest * t * b + 3 * rest * t * t * c + t * t * t * d;
};

/** @type {AlongCurve} */
const bezierTangent = (a, b, c, d, t) =>
  3 * ((1 - t) * (1 - t) * (b - a) + 2 * (1 - t) * t * (c - b) + t * t * (d - c));

/**
 * The same of a Catmull-Rom curve, by way of the Bézier curve that it is.
 * @param {AlongCurve} along
 * @returns {AlongCurve}
 */
const ofCurve = (along) => (a, b, c, d, t) => {
  const slack = (1 - (running.canvas?._methods._tightness() ?? 0)) / 6;
  return along(b, b + (c - a) * slack, c + (b - d) * slack, c, t);
};

export const mathFunctions = {
  ...host.maths,
  ...Object.fromEntries(
    ["abs", "ceil", "exp", "floor", "log", "pow", "sqrt"].map((name) => [name, /** @type {Loose} */ (Math)[name]]),
  ),
  ...{
    constrain,
    map,
    bezierPoint,
    bezierTangent,
    curvePoint: ofCurve(bezierPoint),
    curveTangent: ofCurve(bezierTangent),
    splinePoint: ofCurve(bezierPoint),
    splineTangent: ofCurve(bezierTangent),
  },
  max: extreme(Math.max, -Infinity),
  min: extreme(Math.min, Infinity),
  /** @type {(a: number, b: number, c: number, d: number, e?: number, f?: number) => number} */
  dist(a, b, c, d, e, f) {
    if (e === undefined || f === undefined) return sqrt((c - a) * (c - a) + (d - b) * (d - b));
    return hypot(d - a, e - b, f - c);
  },
  /** @type {(from: number, to: number, amount: number) => number} */
  lerp: (from, to, amount) => amount * (to - from) + from,
  /** @type {(x: number, y: number) => number} */
  mag: (x, y) => sqrt(x * x + y * y),
  /** @type {(number: number, from: number, to: number) => number} */
  norm: (number, from, to) => map(number, from, to, 0, 1),
  /** @type {(number: number, decimals?: number) => number} */
  round(number, decimals) {
    if (!decimals) return Math.round(number);
    const factor = Math.pow(10, decimals);
    return Math.round(number * factor) / factor;
  },
  sq: (/** @type {number} */ number) => number * number,
  /** In the decimals that it is written with, so that of 1.3 is 0.3. */
  fract(/** @type {number} */ number) {
    if (!Number.isFinite(+number)) return +number;
    const [, decimals] = String(number).match(/^-?\d+(\.\d+)$/) ?? [];
    return decimals === undefined ? number - floor(number) : number < 0 ? 1 - +decimals : +decimals;
  },
  degrees: (/** @type {number} */ angle) => angle * (180 / Math.PI),
  radians: (/** @type {number} */ angle) => angle * (Math.PI / 180),
  angleMode(/** @type {string | undefined} */ mode) {
    if (mode === "degrees" || mode === "radians") host.useDegrees((running.inDegrees = mode === "degrees"));
    return running.inDegrees ? "degrees" : "radians";
  },
};
