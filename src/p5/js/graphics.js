// The canvas and p5.Graphics: an element with a layer, and every function that draws on it.

/** @import { Layer, Loose } from "./types.d.ts" */
/** @import { Pixelled } from "./image.js" */
import { colorFunctions } from "./color.js";
import { drawingContext } from "./context.js";
import { Element } from "./elements.js";
import { api, host, ignore, lack } from "./host.js";
import { pixelFunctions } from "./image.js";

export class Renderer extends Element {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Layer} layer
   */
  constructor(width, height, layer) {
    super("canvas");
    this.width = width;
    this.height = height;
    this._layer = layer;
    this._methods = host.methods(this);
    /** @type {Uint8ClampedArray | number[]} */
    this.pixels = [];
    this.drawingContext = drawingContext(this);
    this.canvas = this.elt;
    Object.defineProperties(this.elt, {
      _layer: { value: layer },
      width: { get: () => this.width },
      height: { get: () => this.height },
    });
    this.elt.getContext = (/** @type {string} */ kind) => (kind === "2d" ? this.drawingContext : lack("WebGL"));
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    host.resizeLayer(this, width, height);
    [this.width, this.height, this.pixels] = [width, height, []];
  }

  get(/** @type {number[]} */ ...area) {
    return pixelFunctions.get(this, ...area);
  }
}

/** @param {Pixelled} own */
export function drawingFunctions(own) {
  const methods = own._methods;
  const { _background, _beginClip, _copy, endClip, push, pop, resetMatrix } = methods;
  const beginClip = (/** @type {{ invert?: boolean }=} */ options) => _beginClip(options?.invert);
  /** @type {unknown} */
  let font = "sans-serif";
  /** @type {Record<string, Loose>} */
  const functions = {
    ...Object.fromEntries(Object.entries(methods).filter(([name]) => name[0] !== "_")),
    ...Object.fromEntries(
      Object.entries(pixelFunctions).map(([name, each]) => [name, /** @type {Function} */ (each).bind(undefined, own)]),
    ),
    ...colorFunctions(methods),
    beginClip,
    /** @type {(shapes: () => void, options?: object) => void} */
    clip(shapes, options) {
      beginClip(options);
      shapes();
      endClip();
    },
    background(/** @type {Loose[]} */ ...given) {
      const [picture, alpha] = given;
      if (!picture?._layer) return _background(...given);
      push();
      resetMatrix();
      if (alpha !== undefined) methods._opacity(alpha / 255);
      _copy(picture, 0, 0, picture.width, picture.height, 0, 0, own.width, own.height);
      pop();
    },
    textFont(/** @type {unknown[]} */ ...given) {
      if (given.length === 0) return font;
      methods.textFont(...given);
      font = given[0];
      return this;
    },
    // The script has one pixel to a unit, whatever the size of the export.
    pixelDensity: () => 1,
  };
  ignore(functions, "bezierDetail curveDetail setAttributes normal");
  return functions;
}

export class Graphics extends Renderer {
  /** @type {(width: number, height: number, renderer?: unknown) => Graphics} */
  static _create(width, height, renderer) {
    if (renderer === "webgl" || renderer === "webgl2") lack("WebGL");
    const graphics = new Graphics(width, height, host.newLayer(width, height));
    // It is not on the page, which would keep it alive.
    graphics.elt.remove();
    return Object.assign(graphics, drawingFunctions(graphics), { resizeCanvas: graphics.resize });
  }

  reset() {
    this._methods.resetMatrix();
  }

  /** @param {string} [name] */
  save(name = "untitled") {
    host.savePicture(name, this);
  }
}

/** As in p5.js, a buffer also has all that does not draw, such as `random` and `PI`. */
export function completeGraphics() {
  for (const name of Object.keys(api).filter((name) => !(name in Graphics.prototype))) {
    /** @type {Loose} */ (Graphics.prototype)[name] = api[name];
  }
}
