// `drawingContext`: a browser's own way to draw on a canvas.

/** @import { Loose } from "./types.d.ts" */
/** @import { Pixelled } from "./image.js" */
import { densityOf, host, isOld } from "./host.js";
import { DOMMatrix, Path2D, matrixOf } from "./paths.js";
import { setCssFont } from "./text.js";

const PATH_METHODS = "moveTo lineTo quadraticCurveTo bezierCurveTo closePath ellipse arc arcTo rect roundRect".split(
  " ",
);
const USUAL = {
  ...{ shadowBlur: 0, shadowColor: "transparent", shadowOffsetX: 0, shadowOffsetY: 0, filter: "none" },
  ...{ lineDashOffset: 0, lineWidth: 1, fillStyle: "#ffffff", strokeStyle: "#000000" },
  ...{
    globalCompositeOperation: "source-over",
    imageSmoothingEnabled: true,
    font: "12px sans-serif",
    letterSpacing: "0px",
  },
};
const BASELINES = /** @type {Record<string, string>} */ ({ middle: "center", hanging: "top", ideographic: "bottom" });

export class ImageData {
  /** @param {Loose[]} given its sides, perhaps after its bytes */
  constructor(...given) {
    const [width, height] = typeof given[0] === "number" ? given : given.slice(1);
    this.width = width;
    this.data = typeof given[0] === "number" ? new Uint8ClampedArray(4 * width * height) : given[0];
    this.height = height ?? this.data.length / 4 / width;
  }
}

class Gradient {
  /** @param {number[]} geometry */
  constructor(geometry) {
    this.geometry = geometry.map((number) => +number || 0);
    /** @type {[number, string][]} */
    this.stops = [];
  }

  /** @type {(share: number, color: unknown) => void} */
  addColorStop(share, color) {
    this.stops.push([+share || 0, String(color)]);
  }
}

/** @param {Pixelled} own */
function pathFunctions({ _methods: methods }) {
  const fresh = () => Object.assign(new Path2D(), { _matrix: methods._matrix });
  let current = fresh();
  /** @type {(path: Path2D | undefined) => string} */
  const steps = (path) => JSON.stringify(path ? [{ path: [path._steps, methods._matrix()] }] : current._steps);
  /** @type {(method: string) => (...given: Loose[]) => void} */
  const draw =
    (method) =>
    (...given) =>
      void methods[method](steps(given.find((one) => one instanceof Path2D)), given.includes("evenodd"));
  /** @type {(method: string) => (...numbers: number[]) => void} */
  const drawRect =
    (method) =>
    (...numbers) => {
      const alone = fresh();
      alone.rect(...numbers);
      methods[method](JSON.stringify(alone._steps));
    };
  const building = PATH_METHODS.map((name) => [
    name,
    (/** @type {unknown[]} */ ...given) => Reflect.get(current, name).apply(current, given),
  ]);
  return {
    ...Object.fromEntries(building),
    ...{ fill: draw("_fillPath"), stroke: draw("_strokePath"), clip: draw("_clipPath") },
    ...{ fillRect: drawRect("_fillPath"), strokeRect: drawRect("_strokePath") },
    beginPath: () => void (current = fresh()),
    /** @type {(path: Loose, ...rest: Loose[]) => boolean} */
    isPointInPath(...given) {
      const [x, y] = given.filter((one) => typeof one === "number");
      return methods._isInPath(steps(given.find((one) => one instanceof Path2D)), given.includes("evenodd"), x, y);
    },
  };
}

/** @param {Pixelled} own */
function pixelFunctions(own) {
  const methods = own._methods;
  return {
    /** @type {(picture: Loose, ...numbers: number[]) => void} */
    drawImage(picture, ...numbers) {
      // Its part, and its own size, are in its pixels.
      const [across, down, density] = isOld ? [picture.width, picture.height, 1] : host.measureLayer(picture);
      const [x, y, width = across, height = down] = numbers.length === 8 ? numbers.slice(4) : numbers;
      const part = numbers.length === 8 ? numbers.slice(0, 4) : [0, 0, across, down];
      methods._copy(picture, ...part.map((number) => number / density), x, y, width, height);
    },
    /** @type {(...numbers: number[]) => ImageData} */
    getImageData: (x, y, width, height) =>
      new ImageData(new Uint8ClampedArray(host.readPixels(own, x, y, width, height)), width, height),
    /** @type {(width: Loose, height?: number) => ImageData} */
    createImageData: (width, height) => new ImageData(width.width ?? width, height ?? width.height),
    /** @type {(image: Loose, x: number, y: number) => void} */
    putImageData: ({ width, height, data }, x, y) =>
      void host.writePixels(own, x, y, width, height, new Uint8Array(data.buffer)),
    /** @type {(...numbers: number[]) => void} */
    clearRect(x, y, width, height) {
      const [a, b, c, d, e, f] = methods._matrix();
      const [left, top, right, bottom] = [a * x + e, d * y + f, a * (x + width) + e, d * (y + height) + f];
      if (b === 0 && c === 0 && left <= 0 && top <= 0 && right >= own.width && bottom >= own.height)
        return void methods.clear();
      methods.push();
      methods.erase();
      methods._opacity(1);
      methods._fillPath(
        JSON.stringify([{ path: [[{ svg: `M${x} ${y}h${width}v${height}h${-width}z` }], [a, b, c, d, e, f]] }]),
      );
      methods.pop();
    },
  };
}

/**
 * What setting each property does.
 * @param {Pixelled} own
 * @returns {Record<string, (value: Loose) => unknown>}
 */
function setters({ _methods: methods }) {
  const style = (/** @type {boolean} */ isStroke) => (/** @type {Loose} */ value) =>
    value?._tile
      ? methods._pattern(isStroke, value._tile)
      : methods._style(isStroke, JSON.stringify(value instanceof Gradient ? value : String(value)));
  return {
    ...{ shadowBlur: methods._shadowBlur, shadowColor: methods._shadowColor },
    ...{ shadowOffsetX: methods._shadowOffsetX, shadowOffsetY: methods._shadowOffsetY },
    ...{ globalAlpha: methods._opacity, globalCompositeOperation: methods.blendMode },
    ...{ lineWidth: methods.strokeWeight, lineCap: methods.strokeCap, lineJoin: methods.strokeJoin },
    ...{ lineDashOffset: methods._dashOffset, letterSpacing: methods._letterSpacing },
    ...{ fillStyle: style(false), strokeStyle: style(true) },
    imageSmoothingEnabled: (isOn) => (isOn ? methods.smooth() : methods.noSmooth()),
    font: (font) => setCssFont(methods, String(font)),
    textAlign: (across) => methods.textAlign({ start: "left", end: "right" }[String(across)] ?? across),
    textBaseline: (down) => methods.textAlign("", BASELINES[down] ?? down),
    filter(value) {
      const [blur = "", deviation = 0] = String(value).match(/blur\(\s*([\d.]+)(?:px)?\s*\)/) ?? [];
      methods._blur(deviation);
      if (!/^\s*(none)?\s*$/.test(String(value).replace(blur, "")))
        host.warn("wanderbook does not have any `drawingContext.filter` but a blur, so it is left out");
    },
  };
}

/** @param {Pixelled & { elt: object }} own */
export function drawingContext(own) {
  const methods = own._methods;
  let [settings, dashes] = [/** @type {Record<string, unknown>} */ ({ ...USUAL }), /** @type {number[]} */ ([])];
  /** @type {Record<string, unknown>[]} */
  const saved = [];
  const gradient = (/** @type {number[]} */ ...geometry) => new Gradient(geometry);
  /** @type {Record<string, Loose>} */
  const context = {
    ...{ translate: methods.translate, scale: methods.scale, transform: methods.applyMatrix },
    ...{ createLinearGradient: gradient, createRadialGradient: gradient, createConicGradient: gradient },
    ...pathFunctions(own),
    ...pixelFunctions(own),
    canvas: isOld ? own : own.elt,
    save() {
      methods.push();
      if (!isOld) saved.splice(1000, 1, { ...settings });
    },
    restore() {
      methods.pop();
      settings = saved.pop() ?? settings;
    },
    rotate: (/** @type {number} */ turn) =>
      methods.applyMatrix(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), 0, 0),
    // These are in the canvas's pixels, and not in its units.
    getTransform: () => new DOMMatrix(methods._matrix().map((number) => number * densityOf(own))),
    setTransform(/** @type {Loose[]} */ ...given) {
      methods.resetMatrix();
      methods.applyMatrix((given.length < 2 ? matrixOf(given[0]) : given).map((number) => number / densityOf(own)));
    },
    resetTransform: () => context.setTransform(),
    getLineDash: () => [...dashes],
    setLineDash(/** @type {number[]} */ lengths) {
      if ([...lengths].every((length) => isFinite(length)))
        methods._dashes(JSON.stringify((dashes = Array.from(lengths, Number))));
    },
    createPattern: (/** @type {Pixelled} */ picture) => ({
      _tile: { _layer: host.crop(picture, 0, 0, picture.width, picture.height) },
    }),
    /** @type {(text: string, x: number, y: number) => void} */
    fillText: (text, x, y) => void methods._writeLine(text, x, y, false),
    /** @type {(text: string, x: number, y: number) => void} */
    strokeText: (text, x, y) => void methods._writeLine(text, x, y, true),
    /** @param {string} text */
    measureText(text) {
      const [[left, top, width, height], [, above, , room]] = [true, false].map((isOfInk) =>
        methods._textBounds(isOfInk, text, 0, 0),
      );
      return {
        ...{ width: methods.fontWidth(text), fontBoundingBoxAscent: -above, fontBoundingBoxDescent: above + room },
        ...{ actualBoundingBoxLeft: -left, actualBoundingBoxRight: left + width },
        ...{ actualBoundingBoxAscent: -top, actualBoundingBoxDescent: top + height },
      };
    },
  };
  for (const [name, apply] of Object.entries(setters(own))) {
    const get = name === "globalAlpha" ? () => methods._opacity() : () => settings[name];
    Object.defineProperty(context, name, {
      get,
      set(value) {
        apply((settings[name] = value));
      },
      enumerable: true,
    });
  }
  return context;
}
