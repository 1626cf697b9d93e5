// The canvas and p5.Graphics: an element with a layer, and every function that draws on it.

/** @import { Layer, Loose, Matrix, Methods } from "./types.d.ts" */
/** @import { Pixelled } from "./image.js" */
import { colorFunctions } from "./color.js";
import { drawingContext } from "./context.js";
import { Element } from "./elements.js";
import { api, densityOf, host, ignore, isOld, isSecond, lack, running } from "./host.js";
import { pixelFunctions } from "./image.js";
import { Node } from "./nodes.js";
import { oldContext } from "./old.js";
import { inverse, placed } from "./paths.js";
import { saveCanvas } from "./saving.js";
import { textFunctions } from "./text.js";
import { createVector } from "./vector.js";

/** A browser without it gives nothing, and some libraries then do without. */
function withoutWebGL() {
  if (isOld) lack("WebGL");
  host.warn("wanderbook does not have WebGL");
  return null;
}

export class Renderer extends Element {
  isP3D = false;

  /**
   * @param {number} width
   * @param {number} height
   * @param {Layer} layer
   * @param {string | Node} node
   */
  constructor(width, height, layer, node = "canvas") {
    super(node);
    this.width = width;
    this.height = height;
    this._layer = layer;
    this._methods = host.methods(this);
    /** @type {Uint8ClampedArray | number[]} */
    this.pixels = [];
    this.drawingContext = isOld ? oldContext(drawingContext(this)) : drawingContext(this);
    this.canvas = this.elt;
    const inPixels = (/** @type {number} */ side) =>
      (isOld ? [this.width, this.height] : host.measureLayer(this))[side];
    Object.defineProperties(this.elt, {
      _layer: { value: layer },
      width: {
        get: () => inPixels(0),
        set: (own) => {
          this._resizeElement(own / this._pixelDensity, this.height);
        },
      },
      height: {
        get: () => inPixels(1),
        set: (own) => {
          this._resizeElement(this.width, own / this._pixelDensity);
        },
      },
      getContext: { value: (/** @type {string} */ kind) => (kind === "2d" ? this.drawingContext : withoutWebGL()) },
      toDataURL: {
        value: () => `data:image/png;base64,${/** @type {Loose} */ (new Uint8Array(host.png(this))).toBase64()}`,
      },
    });
  }

  get _pixelDensity() {
    return densityOf(this);
  }

  /** @type {(width: number, height: number) => void} */
  _resizeElement(width, height) {
    if (!isOld) this.resize(width, height);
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

/**
 * A canvas that is the browser's, and not p5's.
 * @type {(width: number, height: number, node?: Node) => Node}
 */
export function plainCanvas(width, height, node = new Node("canvas")) {
  const { drawingContext: context } = new Renderer(width, height, host.newImage(width, height), node);
  Object.assign(context, { fillStyle: "#000000", lineCap: "butt", font: "10px sans-serif" });
  return node;
}

/** @param {Methods} methods */
function splineFunctions(methods) {
  /** @type {(name: string, value?: Loose) => unknown} */
  function splineProperty(name, value) {
    if (name === "tightness") return value === undefined ? methods._tightness() : methods.curveTightness(value);
    return name === "ends" && methods._includesEnds(value && value !== "exclude") ? "include" : "exclude";
  }
  const splineProperties = (/** @type {object=} */ all) =>
    all
      ? Object.entries(all).forEach(([name, value]) => splineProperty(name, value))
      : { ends: splineProperty("ends"), tightness: splineProperty("tightness") };
  return { splineProperty, splineProperties };
}

/** @param {Pixelled} own */
export function drawingFunctions(own) {
  const methods = own._methods;
  const { _background, _beginClip, _copy, endClip, push, pop, resetMatrix } = methods;
  const beginClip = (/** @type {{ invert?: boolean }=} */ options) => _beginClip(options?.invert);
  /** @type {(matrix: () => Matrix) => (x: Loose, y?: number) => object} */
  const converter = (matrix) => (x, y) => createVector(...placed(matrix(), x.x ?? x, x.y ?? y), 0);
  /** @type {Record<string, Loose>} */
  const functions = {
    ...Object.fromEntries(Object.entries(methods).filter(([name]) => name[0] !== "_")),
    ...Object.fromEntries(
      Object.entries(pixelFunctions).map(([name, each]) => [name, /** @type {Function} */ (each).bind(undefined, own)]),
    ),
    ...colorFunctions(methods),
    ...textFunctions(methods),
    ...splineFunctions(methods),
    worldToScreen: converter(methods._matrix),
    screenToWorld: converter(() => inverse(methods._matrix())),
    beginClip,
    /** @type {(shapes: () => void, options?: object) => void} */
    clip(shapes, options) {
      beginClip(options);
      shapes();
      endClip();
    },
    background(/** @type {Loose[]} */ ...given) {
      const [picture, alpha] = given;
      if (isSecond && given.length === 0) return;
      if (!picture?._layer) return _background(...given);
      push();
      resetMatrix();
      if (alpha !== undefined) methods._opacity(alpha / 255);
      _copy(picture, 0, 0, picture.width, picture.height, 0, 0, own.width, own.height);
      pop();
    },
    /** @param {unknown} [density] */
    pixelDensity(density) {
      if (typeof density !== "number" || isOld) return densityOf(own);
      host.setDensity(own, density);
      own.pixels = [];
      return this;
    },
  };
  ignore(functions, "bezierDetail curveDetail setAttributes normal");
  return functions;
}

export class Graphics extends Renderer {
  /** @type {(width: number, height: number, renderer?: unknown) => Graphics} */
  static _create(width, height, renderer) {
    if (/^webg/.test(String(renderer))) lack("WebGL");
    const graphics = new Graphics(
      width,
      height,
      host.newBuffer(width, height, /** @type {Renderer} */ (running.canvas)),
    );
    // It is not on the page, which would keep it alive.
    graphics.elt.remove();
    return Object.assign(graphics, drawingFunctions(graphics), {
      resizeCanvas: graphics.resize,
      _isSvg: renderer === "svg",
    });
  }

  reset() {
    this._methods.resetMatrix();
  }

  get _renderer() {
    return this;
  }

  /** @param {string} [name] */
  save(name) {
    saveCanvas(this, name);
  }
}

/** As in p5.js, a buffer also has all that does not draw, such as `random` and `PI`. */
export function completeGraphics() {
  for (const name of Object.keys(api).filter((name) => !(name in Graphics.prototype))) {
    /** @type {Loose} */ (Graphics.prototype)[name] = api[name];
  }
}
