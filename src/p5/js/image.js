// p5.Image, and the pixels of anything that has them.

/** @import { Layer, Loose, Methods, Picture } from "./types.d.ts" */
import { clock } from "./clock.js";
import { Color } from "./color.js";
import { host, lack } from "./host.js";

/** @typedef {Picture & { width: number, height: number, pixels: Uint8ClampedArray | number[], _methods: Methods }} Pixelled */

/** Each is called with the picture first. */
export const pixelFunctions = {
  /** @param {Pixelled} own */
  loadPixels(own) {
    const buffer = host.readPixels(own, 0, 0, own.width, own.height);
    own.pixels = new Uint8ClampedArray(buffer);
  },

  /** @type {(own: Pixelled, x?: number, y?: number, width?: number, height?: number) => void} */
  updatePixels(own, x = 0, y = 0, width = own.width, height = own.height) {
    if (own.pixels.length !== 4 * Math.floor(own.width) * Math.floor(own.height)) return;
    const words = new Int32Array(
      (own.pixels instanceof Uint8ClampedArray ? own.pixels : Uint8ClampedArray.from(own.pixels)).buffer,
    );
    // As in p5.js, the part that is named is taken from the top left, and put at x and y.
    const [across, down] = [Math.min(width, own.width), Math.min(height, own.height)].map(Math.floor);
    const part =
      across === Math.floor(own.width) ? words : words.filter((_, index) => index % Math.floor(own.width) < across);
    host.writePixels(own, x, y, across, down, part);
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
    const [pixels, at] = [own.pixels, 4 * (Math.floor(y) * Math.floor(own.width) + Math.floor(x))];
    const isColor = value instanceof Color;
    const parts = isColor ? value._array : typeof value === "number" ? [value, value, value, 255] : value;
    for (let part = 0; part < 4; part++) pixels[at + part] = isColor ? Math.round(255 * parts[part]) : parts[part];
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
  constructor(width = 1, height = 1, layer = host.newLayer(width, height)) {
    this.width = width;
    this.height = height;
    /** @type {Uint8ClampedArray | number[]} */
    this.pixels = [];
    this._layer = layer;
    /** @type {Animation | undefined} */
    this._animation = undefined;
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
    return host.methods(this);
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
    [this.width, this.height, this._animation] = [across, down, undefined];
    if (this.pixels.length > 0) pixelFunctions.loadPixels(this);
  }

  /** @param {Picture} [other] */
  mask(other = this) {
    host.mask(this, { _layer: host.stretched(other, this.width, this.height) });
  }

  /** @param {string} [name] */
  save(name = "untitled") {
    host.savePicture(name, this);
  }

  pixelDensity() {
    return 1;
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
