// A browser's paths and matrices. A path is a list of the steps that `layer/paths.rs` reads.

/** @import { Loose, Matrix } from "./types.d.ts" */

const TAU = 2 * Math.PI;
/** @type {Matrix} */
const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @type {(outer: Matrix, inner: Matrix) => Matrix} */
const times = ([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
  a * g + c * h,
  b * g + d * h,
  a * i + c * j,
  b * i + d * j,
  a * k + c * l + e,
  b * k + d * l + f,
];

/** @type {(matrix: Matrix) => Matrix} */
export function inverse([a, b, c, d, e, f]) {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

/** @type {(matrix: Matrix, x: number, y: number) => [number, number]} */
export const placed = ([a, b, c, d, e, f], x, y) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(given: Loose) => Matrix} */
export const matrixOf = (given) => /** @type {Matrix} */ (IDENTITY.map((usual, at) => given?.["abcdef"[at]] ?? usual));

/** In two dimensions. */
export class DOMMatrix {
  /** @param {number[]} numbers */
  constructor(numbers = IDENTITY) {
    Object.assign(this, Object.fromEntries(numbers.map((number, at) => ["abcdef"[at], number])));
  }

  /** @param {Loose} other */
  multiply(other) {
    return new DOMMatrix(times(matrixOf(this), matrixOf(other)));
  }

  inverse() {
    return new DOMMatrix(inverse(matrixOf(this)));
  }

  translate(e = 0, f = 0) {
    return this.multiply({ e, f });
  }

  scale(a = 1, d = a) {
    return this.multiply({ a, d });
  }

  rotate(degrees = 0) {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
    return this.multiply({ a: cos, b: sin, c: -sin, d: cos });
  }

  transformPoint({ x = 0, y = 0 } = {}) {
    const [across, down] = placed(matrixOf(this), x, y);
    return { x: across, y: down };
  }
}

export class Path2D {
  /** @param {Loose} [from] another, or an SVG path */
  constructor(from) {
    /** @type {Loose[]} */
    this._steps = typeof from === "string" ? [{ svg: from }] : [...(from?._steps ?? [])];
    /**
     * A context's own path has its places fixed as they are given, whatever the transform is by the time it is drawn.
     * @type {() => Matrix}
     */
    this._matrix = () => IDENTITY;
    /** @type {number[] | undefined} */
    this._last = undefined;
  }

  /** @type {(kind: string, numbers: number[]) => void} */
  _add(kind, numbers) {
    const [a, b, c, d, e, f] = this._matrix();
    const own = numbers.map((number, at) =>
      at % 2 ? b * numbers[at - 1] + d * number + f : a * number + c * numbers[at + 1] + e,
    );
    if (!own.every(Number.isFinite)) return;
    this._steps.push({ [kind]: own });
    this._last = numbers;
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this._add("move", [x, y]);
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    this._add("line", [x, y]);
  }

  /** @type {(a: number, b: number, x: number, y: number) => void} */
  quadraticCurveTo(a, b, x, y) {
    this._add("quadratic", [a, b, x, y]);
  }

  /** @type {(a: number, b: number, c: number, d: number, x: number, y: number) => void} */
  bezierCurveTo(a, b, c, d, x, y) {
    this._add("bezier", [a, b, c, d, x, y]);
  }

  closePath() {
    this._steps.push("close");
  }

  /** @type {(...numbers: Loose[]) => void} */
  ellipse(x, y, across, down, turn, from, to, isAnticlockwise) {
    const [sign, apart] = isAnticlockwise ? [-1, from - to] : [1, to - from];
    const numbers = [across, down, from, from + sign * (apart >= TAU ? TAU : ((apart % TAU) + TAU) % TAU)];
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    /** @type {Matrix} */
    const own = [cos, sin, -sin, cos, x, y];
    const place = times(this._matrix(), own);
    if (![...numbers, ...place].every(Number.isFinite)) return;
    this._steps.push({ arc: [numbers, place] });
    this._last = placed(own, across * Math.cos(to), down * Math.sin(to));
  }

  /** @type {(...numbers: Loose[]) => void} */
  arc(x, y, radius, from, to, isAnticlockwise) {
    this.ellipse(x, y, radius, radius, 0, from, to, isAnticlockwise);
  }

  /**
   * Rounds the corner at x and y, on the way to another place.
   * @type {(...numbers: number[]) => void}
   */
  arcTo(x, y, toX, toY, radius) {
    const [fromX, fromY] = this._last?.slice(-2) ?? [x, y];
    const [back, on] = [Math.atan2(fromY - y, fromX - x), Math.atan2(toY - y, toX - x)];
    const half = Math.atan2(Math.sin(on - back), Math.cos(on - back)) / 2;
    const isCorner = radius > 0 && Math.abs(Math.sin(2 * half)) > 1e-9 && (fromX !== x || fromY !== y);
    if (!isCorner) return this.lineTo(x, y);
    const [reach, side] = [radius / Math.abs(Math.sin(half)), (Math.sign(half) * Math.PI) / 2];
    const center = [x + reach * Math.cos(back + half), y + reach * Math.sin(back + half)];
    this.arc(...center, radius, back - side, on + side, half > 0);
  }

  /** @type {(...numbers: number[]) => void} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  /** @type {(x: number, y: number, width: number, height: number, radii?: number | number[]) => void} */
  roundRect(x, y, width, height, radii = 0) {
    const [first, second = first, third = first, fourth = second] = [radii].flat();
    const [across, down] = [Math.abs(width), Math.abs(height)];
    const fit =
      Math.min(
        1,
        across / (first + second),
        across / (third + fourth),
        down / (second + third),
        down / (first + fourth),
      ) || 0;
    this.moveTo(x + Math.sign(width) * first * fit, y);
    this.arcTo(x + width, y, x + width, y + height, second * fit);
    this.arcTo(x + width, y + height, x, y + height, third * fit);
    this.arcTo(x, y + height, x, y, fourth * fit);
    this.arcTo(x, y, x + width, y, first * fit);
    this.closePath();
  }

  /** @type {(other: Path2D, matrix?: object) => void} */
  addPath(other, matrix) {
    this._steps.push({ path: [[...other._steps], matrixOf(matrix)] });
  }
}
