// p5.Vector. Sketches spend much of their time here, so the common cases come first and make no lists.

/** @import { Loose } from "./types.d.ts" */
import { constrain, isSecond, running, takingNew } from "./host.js";

const { sqrt, sin, cos, atan2 } = Math;
const { isFinite } = Number;
const DEGREE = Math.PI / 180;

/**
 * The three factors that some arguments stand for, unless any is no number.
 * @param {Loose} x
 * @param {Loose} y
 * @param {Loose} z
 * @param {number} usual for one that is left out
 */
function factors(x, y, z, usual) {
  const given =
    x instanceof Vector ? [x.x, x.y, x.z] : Array.isArray(x) ? x : [x, y, z].filter((part) => part !== undefined);
  if (given.length === 0 || !given.every(isFinite)) return undefined;
  return given.length === 1 ? [given[0], given[0], given[0]] : [given[0], given[1], given[2] ?? usual];
}

export class Vector {
  /**
   * @param {number} [x]
   * @param {number} [y]
   * @param {number} [z]
   * @param {boolean} [followsAngleMode] as only those from `createVector` do
   */
  constructor(x, y, z, followsAngleMode) {
    this.x = x || 0;
    this.y = y || 0;
    this.z = z || 0;
    if (followsAngleMode !== true) this._inRadians = true;
  }

  _angleUnit() {
    return running.inDegrees && !this._inRadians ? DEGREE : 1;
  }

  toString() {
    return `p5.Vector Object : [${this.x}, ${this.y}, ${this.z}]`;
  }

  /** @type {(x?: Loose, y?: number, z?: number) => this} */
  set(x, y, z) {
    if (typeof x === "object" && x !== null)
      return x instanceof Vector ? this.set(x.x, x.y, x.z) : this.set(x[0], x[1], x[2]);
    this.x = x || 0;
    this.y = y || 0;
    this.z = z || 0;
    return this;
  }

  copy() {
    return new Vector(this.x, this.y, this.z, !this._inRadians);
  }

  /** @type {(x?: Loose, y?: number, z?: number) => this} */
  add(x, y, z) {
    if (x instanceof Vector) {
      this.x += x.x || 0;
      this.y += x.y || 0;
      this.z += x.z || 0;
      return this;
    }
    if (Array.isArray(x)) return this.add(x[0], x[1], x[2]);
    this.x += x || 0;
    this.y += y || 0;
    this.z += z || 0;
    return this;
  }

  /** @type {(x?: Loose, y?: number, z?: number) => this} */
  sub(x, y, z) {
    if (x instanceof Vector) {
      this.x -= x.x || 0;
      this.y -= x.y || 0;
      this.z -= x.z || 0;
      return this;
    }
    if (Array.isArray(x)) return this.sub(x[0], x[1], x[2]);
    this.x -= x || 0;
    this.y -= y || 0;
    this.z -= z || 0;
    return this;
  }

  /** @type {(x?: Loose, y?: number, z?: number) => this} */
  mult(x, y, z) {
    if (y === undefined && typeof x === "number" && x - x === 0) {
      this.x *= x;
      this.y *= x;
      this.z *= x;
      return this;
    }
    const by = factors(x, y, z, 1);
    return by ? this.set(this.x * by[0], this.y * by[1], this.z * by[2]) : this;
  }

  /**
   * Dividing by zero changes nothing.
   * @type {(x?: Loose, y?: number, z?: number) => this}
   */
  div(x, y, z) {
    if (y === undefined && typeof x === "number" && x / x === 1) {
      this.x /= x;
      this.y /= x;
      this.z /= x;
      return this;
    }
    const by = factors(x, y, z, 1);
    if (by && x instanceof Vector && by[2] === 0 && this.z === 0) by[2] = 1;
    return by && !by.includes(0) ? this.set(this.x / by[0], this.y / by[1], this.z / by[2]) : this;
  }

  /** @type {(x?: Loose, y?: number, z?: number) => this} */
  rem(x, y, z) {
    const by = factors(x, y, z, 0);
    const [left, middle, right] = this.array().map((part, axis) => (by?.[axis] ? part % by[axis] : part));
    return this.set(left, middle, right);
  }

  mag() {
    return sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  magSq() {
    return this.x * this.x + this.y * this.y + this.z * this.z;
  }

  /** @type {(x?: Loose, y?: number, z?: number) => number} */
  dot(x, y, z) {
    if (x instanceof Vector) return this.x * x.x + this.y * x.y + this.z * x.z;
    return this.x * (x || 0) + this.y * (y || 0) + this.z * (z || 0);
  }

  /** @param {Vector} other */
  cross({ x, y, z }) {
    return new Vector(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x, !this._inRadians);
  }

  /** @param {Vector} other */
  dist(other) {
    const x = other.x - this.x;
    const y = other.y - this.y;
    const z = other.z - this.z;
    return sqrt(x * x + y * y + z * z);
  }

  normalize() {
    return this.setMag(1);
  }

  /** @param {number} most */
  limit(most) {
    const { x, y, z } = this;
    const square = x * x + y * y + z * z;
    if (!(square > most * most)) return this;
    const length = sqrt(square);
    this.x = (x / length) * most;
    this.y = (y / length) * most;
    this.z = (z / length) * most;
    return this;
  }

  /** @param {number} length */
  setMag(length) {
    const { x, y, z } = this;
    const shrink = 1 / sqrt(x * x + y * y + z * z);
    if (shrink - shrink !== 0) return this;
    const stretch = typeof length === "number" && length - length === 0 ? length : 1;
    this.x = x * shrink * stretch;
    this.y = y * shrink * stretch;
    this.z = z * shrink * stretch;
    return this;
  }

  heading() {
    const radians = atan2(this.y, this.x);
    return running.inDegrees && !this._inRadians ? radians * (180 / Math.PI) : radians;
  }

  /** @param {number} radians */
  _turnTo(radians) {
    const length = this.mag();
    this.x = cos(radians) * length;
    this.y = sin(radians) * length;
    return this;
  }

  /** @param {number} angle */
  setHeading(angle) {
    return this._turnTo(angle * this._angleUnit());
  }

  /** @param {number} angle */
  rotate(angle) {
    return this._turnTo((this.heading() + angle) * this._angleUnit());
  }

  /** @param {Vector} other */
  angleBetween(other) {
    if (this.magSq() * other.magSq() === 0) return NaN;
    const normal = this.cross(other);
    return (atan2(normal.mag(), this.dot(other)) * (normal.z < 0 ? -1 : 1)) / this._angleUnit();
  }

  /** @type {(x: Loose, y: number, z?: number, amount?: number) => this} */
  lerp(x, y, z = NaN, amount = NaN) {
    if (x instanceof Vector) return this.lerp(x.x, x.y, x.z, y);
    return this.add((x - this.x) * amount, (y - this.y) * amount, (z - this.z) * amount);
  }

  /** @type {(other: Vector, amount: number) => this} */
  slerp(other, amount) {
    const [from, to] = [this.mag(), other.mag()];
    const angle = atan2(this.cross(other).mag(), this.dot(other));
    if (amount === 0 || amount === 1 || from * to === 0 || angle === 0) return this.lerp(other, amount);
    let axis = this.cross(other);
    // Between opposites, any way round will do.
    if (axis.magSq() === 0)
      axis = this.z === 0 ? new Vector(0, 0, 1) : this.x ? new Vector(this.y, -this.x) : new Vector(1, 0);
    const [sideways, growth] = [axis.normalize().cross(this), 1 - amount + (amount * to) / from];
    return this.mult(growth * cos(amount * angle)).add(sideways.mult(growth * sin(amount * angle)));
  }

  /** @param {Vector} surfaceNormal */
  reflect(surfaceNormal) {
    const normal = surfaceNormal.copy().normalize();
    return this.sub(normal.mult(2 * this.dot(normal)));
  }

  array() {
    return [this.x || 0, this.y || 0, this.z || 0];
  }

  /** @type {(x?: Loose, y?: number, z?: number) => boolean} */
  equals(x, y, z) {
    const other = new Vector().set(x, y, z);
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }

  clampToZero() {
    return this.set(this.array().map((part) => (Math.abs(part) <= Number.EPSILON ? 0 : part)));
  }

  /** @type {(radians: number, length?: number) => Vector} */
  static fromAngle = (radians, length = 1) => new Vector(length * cos(radians), length * sin(radians));

  /** @type {(polar: number, azimuth: number, length?: number) => Vector} */
  static fromAngles = (polar, azimuth, length = 1) =>
    new Vector(length * sin(polar) * sin(azimuth), -length * cos(polar), length * sin(polar) * cos(azimuth));

  static random2D = () => Vector.fromAngle(Math.random() * (2 * Math.PI));

  static random3D = () => {
    const [angle, z] = [Math.random() * (2 * Math.PI), Math.random() * 2 - 1];
    const radius = sqrt(constrain(1 - z * z, 0, 1));
    return new Vector(radius * cos(angle), radius * sin(angle), z);
  };

  /** @type {(one: Vector, other: Loose, target?: Vector) => Vector} */
  static add = function (one, other, target) {
    return target || !(other instanceof Vector)
      ? result(one, target).add(other)
      : new Vector(one.x + other.x, one.y + other.y, one.z + other.z, !one._inRadians);
  };

  /** @type {(one: Vector, other: Loose, target?: Vector) => Vector} */
  static sub = function (one, other, target) {
    return target || !(other instanceof Vector)
      ? result(one, target).sub(other)
      : new Vector(one.x - other.x, one.y - other.y, one.z - other.z, !one._inRadians);
  };

  /** @type {(one: Vector, other: Vector) => number} */
  static dist = (one, other) => one.dist(other);

  /** @type {(one: Loose, other: Loose) => boolean} */
  static equals = (one, other) => new Vector().set(one).equals(other);
}

/** @type {Loose} */
const statics = Vector;
/** @type {Loose} */
const methods = Vector.prototype;

/** @type {(from: Vector, target?: Vector) => Vector} */
const result = (from, target) => (target ? target.set(from) : from.copy());

// Each of these leaves its first argument alone, and may be given a vector to put the result in.
// Like `add` and `sub` they are no arrows, so that they take `new` at no cost.
for (const name of ["mult", "div", "rem", "limit", "setMag", "rotate", "reflect"]) {
  const method = methods[name];
  statics[name] = function (/** @type {Vector} */ from, /** @type {Loose} */ by, /** @type {Vector=} */ target) {
    return method.call(target ? target.set(from) : from.copy(), by);
  };
}
for (const name of ["lerp", "slerp"]) {
  statics[name] = (
    /** @type {Vector} */ from,
    /** @type {Vector} */ to,
    /** @type {number} */ amount,
    /** @type {Vector=} */ target,
  ) => methods[name].call(result(from, target), to, amount);
}
statics.normalize = (/** @type {Vector} */ from, /** @type {Vector=} */ target) => result(from, target).normalize();
for (const name of ["copy", "mag", "magSq", "heading", "array", "dot", "cross", "angleBetween"]) {
  statics[name] = (/** @type {Loose} */ vector, /** @type {Vector=} */ other) => vector[name](other);
}

/**
 * As sketches see it. Older ones inherit with `p5.Vector.call(this, x, y)`, which a class would refuse.
 * @this {Vector}
 * @param {number} [x]
 * @param {number} [y]
 * @param {number} [z]
 */
export function PublicVector(x, y, z) {
  this.x = x || 0;
  this.y = y || 0;
  this.z = z || 0;
  this._inRadians = true;
}
Object.assign(PublicVector, Vector, { prototype: Vector.prototype });
for (const name of ["fromAngle", "fromAngles", "random2D", "random3D", "lerp", "slerp", "normalize", "copy", "cross"])
  Reflect.set(PublicVector, name, takingNew(statics[name]));

// A vector of p5.js 2 may have any number of parts. Ours have three, and pass for two while the last is 0.
if (isSecond) {
  const AXES = ["x", "y", "z"];
  /** @this {Vector} */
  const values = function () {
    return this.array().slice(0, this.z === 0 ? 2 : 3);
  };
  Object.defineProperties(methods, {
    values: { get: values },
    dimensions: {
      get() {
        return this.values.length;
      },
    },
    isVector: { value: true },
  });
  Object.assign(methods, {
    /** @this {Vector} */
    toString() {
      return `vector[${values.call(this).join(", ")}]`;
    },
    /** @type {(this: Loose, axis: number) => number} */
    getValue(axis) {
      return this[AXES[axis]];
    },
    /** @type {(this: Loose, axis: number, value: number) => void} */
    setValue(axis, value) {
      this[AXES[axis]] = value;
    },
  });
}

/** @type {(x?: number, y?: number, z?: number) => Vector} */
export function createVector(x, y, z) {
  return new Vector(x, y, z, true);
}
