// p5.Image, and the pixels of anything that has them.

/** @import { Layer, Loose, Methods, Picture } from "./types.d.ts" */
import { clock } from "./clock.js";
import { Color } from "./color.js";
import { drawingContext } from "./context.js";
import { densityOf, host, isOld, isSecond, lack } from "./host.js";

/** @typedef {Picture & { width: number, height: number, pixels: Uint8ClampedArray | number[], _methods: Methods, _grid?: { width: number, density: number } }} Pixelled */

/** Each is called with the picture first. */
export const pixelFunctions = {
  /** @param {Pixelled} own */
  loadPixels(own) {
    const [width, height, density] = host.measureLayer(own);
    own.pixels = new Uint8ClampedArray(host.readPixels(own, 0, 0, width, height));
    own._grid = { width, density };
  },

  /** @type {(own: Pixelled, x?: number, y?: number, width?: number, height?: number) => void} */
  updatePixels(own, x = 0, y = 0, width = own.width, height = own.height) {
    const [whole, rows, density] = host.measureLayer(own);
    if (own.pixels.length !== 4 * whole * rows) return;
    const { buffer } = own.pixels instanceof Uint8ClampedArray ? own.pixels : Uint8ClampedArray.from(own.pixels);
    const [across, down] = [
      width < own.width ? width * density : whole,
      height < own.height ? height * density : rows,
    ].map(Math.floor);
    // The part is put at x and y. Only a canvas of p5.js 2 also takes it from there, and not from the top left.
    const [left, top] = [x, y].map((place) => Math.floor(place * density));
    const [fromLeft, fromTop] = isSecond && !(own instanceof Image) ? [left, top] : [0, 0];
    const words = new Int32Array(buffer).subarray(fromTop * whole + fromLeft);
    const part = across === whole ? words : words.filter((_, index) => index % whole < across);
    host.writePixels(own, left, top, across, down, new Uint8Array(part.buffer, part.byteOffset));
  },

  /** @type {(own: Pixelled, x?: number, y?: number, width?: number, height?: number) => number[] | Image} */
  get(own, x, y, width, height) {
    if (x !== undefined && y !== undefined && width === undefined) return host.readPixel(own, x, y);
    const [across, down] = [width ?? own.width, height ?? own.height];
    return new Image(across, down, host.crop(own, x ?? 0, y ?? 0, across, down));
  },

  /** @type {(own: Pixelled, x: number, y: number, value: Loose) => void} */
  set(own, x, y, value) {
    if (value?._layer) {
      const { push, resetMatrix, pop, _copy } = own._methods;
      push();
      resetMatrix();
      _copy(
        value,
        0,
        0,
        value.width,
        value.height,
        Math.floor(x),
        Math.floor(y),
        value.width,
        value.height,
        "source-over",
      );
      pop();
      return pixelFunctions.loadPixels(own);
    }
    if (own.pixels.length === 0) pixelFunctions.loadPixels(own);
    const { pixels, _grid: { width, density } = { width: Math.floor(own.width), density: 1 } } = own;
    const isColor = value instanceof Color;
    const parts = isColor ? value._array : typeof value === "number" ? [value, value, value, 255] : value;
    const first = Math.floor(Math.floor(y) * density) * width + Math.floor(Math.floor(x) * density);
    for (let row = 0; row < density; row++) {
      const start = 4 * (first + row * width);
      for (let at = 0; at < 4 * density; at++)
        pixels[start + at] = isColor ? Math.round(255 * parts[at & 3]) : parts[at & 3];
    }
  },

  /** @type {(own: Pixelled, ...given: Loose[]) => void} */
  copy(own, ...given) {
    own._methods._copy(...(typeof given[0] === "number" ? [own, ...given] : given));
  },

  /** @type {(own: Pixelled, ...given: Loose[]) => void} */
  blend(own, ...given) {
    pixelFunctions.copy(own, ...given);
  },

  /** @type {(own: Pixelled, name: Loose, amount?: number) => void} */
  filter(own, name, amount) {
    if (typeof name !== "string") lack("WebGL, which a filter's shader needs");
    host.filter(own, name, amount);
  },
};

/**
 * @typedef {object} Animation
 * @property {string} address
 * @property {number[]} delays in milliseconds
 * @property {number} frame
 * @property {number} since when that frame came
 * @property {boolean} isPlaying
 */

export class Image {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Layer} [layer]
   */
  constructor(width = 1, height = 1, layer = host.newImage(width, height)) {
    this.width = width;
    this.height = height;
    /** @type {Uint8ClampedArray | number[]} */
    this.pixels = [];
    this._layer = layer;
    /** @type {Animation | undefined} */
    this._animation = undefined;
    /** @type {{ layer: Layer, methods: Methods } | undefined} */
    this._made = undefined;
    /** @type {object | undefined} */
    this._context = undefined;
  }

  /** @param {string} address */
  static _load(address) {
    const [width, height, ...delays] = host.measurePicture(address);
    const image = new Image(width, height);
    host.showFrame(image, address, 0);
    if (delays.length > 1) image._animate({ address, delays, frame: 0, since: clock.now, isPlaying: true });
    return image;
  }

  /** @param {Animation} animation */
  _animate(animation) {
    const still = { _layer: this._layer };
    let shown = 0;
    // The frames are kept at their own size, so one that is resized stops at the frame that it had.
    const get = () => {
      while (animation.isPlaying && clock.now >= animation.since + animation.delays[animation.frame]) {
        animation.since += animation.delays[animation.frame];
        animation.frame = (animation.frame + 1) % animation.delays.length;
      }
      if (shown !== animation.frame) host.showFrame(still, animation.address, (shown = animation.frame));
      return still._layer;
    };
    this._animation = animation;
    Object.defineProperty(this, "_layer", { get, configurable: true });
  }

  get _methods() {
    if (this._made?.layer !== this._layer) this._made = { layer: this._layer, methods: host.methods(this) };
    return this._made.methods;
  }

  get drawingContext() {
    return isOld ? undefined : (this._context ??= drawingContext(/** @type {Loose} */ (this)));
  }

  get canvas() {
    return this;
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const across = Math.floor(width || (this.width * height) / this.height || this.width);
    const down = Math.floor(height || (this.height * across) / this.width);
    if (this._animation) host.warn("a GIF that is resized stops moving; give its size to `image` instead");
    Object.defineProperty(this, "_layer", { value: host.stretched(this, across, down), writable: true });
    [this.width, this.height, this._animation, this._context] = [across, down, undefined, undefined];
    if (this.pixels.length > 0) pixelFunctions.loadPixels(this);
  }

  /** @param {Picture} [other] */
  mask(other = this) {
    host.mask(this, other);
  }

  /** @param {string} [name] */
  save(name = "untitled") {
    host.savePicture(name, this);
  }

  /** @param {number} [density] */
  pixelDensity(density) {
    if (density === undefined || isOld) return densityOf(this);
    host.remeasure(this, density);
    const [width, height, own] = host.measureLayer(this);
    return Object.assign(this, { width: width / own, height: height / own });
  }

  numFrames() {
    return this._animation?.delays.length;
  }

  getCurrentFrame() {
    // Asking for its layer brings it up to the time.
    void this._layer;
    return this._animation?.frame;
  }

  /** @param {number} frame */
  setFrame(frame) {
    if (this._animation && frame in this._animation.delays) Object.assign(this._animation, { frame, since: clock.now });
  }

  reset() {
    this.setFrame(0);
    this.play();
  }

  play() {
    if (this._animation?.isPlaying === false) Object.assign(this._animation, { isPlaying: true, since: clock.now });
  }

  pause() {
    if (this._animation) this._animation.isPlaying = false;
  }

  /** @type {(milliseconds: number, frame?: number) => void} */
  delay(milliseconds, frame) {
    this._animation?.delays.fill(Math.max(milliseconds, 1), frame, frame === undefined ? undefined : frame + 1);
  }
}

for (const [name, own] of /** @type {[string, Loose][]} */ (Object.entries(pixelFunctions))) {
  /** @type {Loose} */ (Image.prototype)[name] = function (/** @type {unknown[]} */ ...given) {
    return own(this, ...given);
  };
}
