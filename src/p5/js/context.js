// `drawingContext`: the part of a browser's canvas that sketches reach for. The rest is named when it is touched.

/** @import { Loose } from "./types.d.ts" */
/** @import { Pixelled } from "./image.js" */
import { host, lack } from "./host.js";

const TAU = 2 * Math.PI;

class Gradient {
  /** @param {number[]} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    /** @type {[number, string][]} */
    this.stops = [];
  }

  /** @type {(share: number, color: unknown) => void} */
  addColorStop(share, color) {
    this.stops.push([share, String(color)]);
  }
}

/**
 * A path's places are fixed as they are given, whatever the transform is by the time it is drawn.
 * @param {Pixelled} own
 */
function pathFunctions({ _methods: methods }) {
  /** @type {Loose[]} */
  let steps = [];
  const step =
    (/** @type {string} */ kind) =>
    (/** @type {number[]} */ ...numbers) => {
      const [a, b, c, d, e, f] = methods._matrix();
      const placed = numbers.map((number, at) =>
        at % 2 ? b * numbers[at - 1] + d * number + f : a * number + c * numbers[at + 1] + e,
      );
      if (placed.every(Number.isFinite)) steps.push({ [kind]: placed });
    };
  const [moveTo, lineTo] = [step("move"), step("line")];
  const closePath = () => void steps.push("close");

  /** @type {(...numbers: Loose[]) => void} */
  function ellipse(x, y, across, down, turn, from, to, isAnticlockwise) {
    const [sign, apart] = isAnticlockwise ? [-1, from - to] : [1, to - from];
    const numbers = [across, down, from, from + sign * (apart >= TAU ? TAU : ((apart % TAU) + TAU) % TAU)];
    const [[a, b, c, d, e, f], cos, sin] = [methods._matrix(), Math.cos(turn), Math.sin(turn)];
    const place = [
      a * cos + c * sin,
      b * cos + d * sin,
      c * cos - a * sin,
      d * cos - b * sin,
      a * x + c * y + e,
      b * x + d * y + f,
    ];
    if ([...numbers, ...place].every(Number.isFinite)) steps.push({ arc: [numbers, place] });
  }

  /** @type {(...numbers: number[]) => void} */
  function rect(x, y, width, height) {
    moveTo(x, y);
    lineTo(x + width, y);
    lineTo(x + width, y + height);
    lineTo(x, y + height);
    closePath();
  }

  const draw = (/** @type {string} */ method) => (/** @type {unknown} */ rule) => {
    if (rule !== undefined && rule !== "nonzero") lack("Path2D, or the rule `evenodd`");
    methods[method](JSON.stringify(steps));
  };
  const drawRect =
    (/** @type {string} */ method) =>
    (/** @type {number[]} */ ...numbers) => {
      const before = steps;
      steps = [];
      rect(...numbers);
      draw(method)(undefined);
      steps = before;
    };
  return {
    ...{ moveTo, lineTo, closePath, ellipse, rect, quadraticCurveTo: step("quadratic"), bezierCurveTo: step("bezier") },
    ...{ fill: draw("_fillPath"), stroke: draw("_strokePath"), clip: draw("_clipPath") },
    ...{ fillRect: drawRect("_fillPath"), strokeRect: drawRect("_strokePath") },
    beginPath: () => void (steps = []),
    /** @type {(...numbers: number[]) => void} */
    arc: (x, y, radius, from, to, isAnticlockwise) => ellipse(x, y, radius, radius, 0, from, to, isAnticlockwise),
  };
}

/** @param {Pixelled} own */
export function drawingContext(own) {
  const methods = own._methods;
  const style = (/** @type {unknown} */ value) => JSON.stringify(value instanceof Gradient ? value : String(value));
  /** @type {Record<string, (value: Loose) => unknown>} */
  const setters = {
    ...{ shadowBlur: methods._shadowBlur, shadowColor: methods._shadowColor },
    ...{ shadowOffsetX: methods._shadowOffsetX, shadowOffsetY: methods._shadowOffsetY },
    ...{
      globalAlpha: methods._opacity,
      globalCompositeOperation: methods.blendMode,
      lineDashOffset: methods._dashOffset,
    },
    ...{ lineWidth: methods.strokeWeight, lineCap: methods.strokeCap, lineJoin: methods.strokeJoin },
    fillStyle: (value) => methods._fillStyle(style(value)),
    strokeStyle: (value) => methods._strokeStyle(style(value)),
    imageSmoothingEnabled: (isOn) => (isOn ? methods.smooth() : methods.noSmooth()),
    imageSmoothingQuality() {},
    willReadFrequently() {},
    filter(value) {
      const [whole, deviation = 0] =
        String(value)
          .trim()
          .match(/^(?:none|blur\(([\d.]+)(?:px)?\))$/) ?? [];
      return whole ? methods._blur(deviation) : lack("any `drawingContext.filter` but a blur");
    },
  };
  /** @type {Record<string, Loose>} */
  const context = {
    ...{
      shadowBlur: 0,
      shadowColor: "transparent",
      shadowOffsetX: 0,
      shadowOffsetY: 0,
      lineDashOffset: 0,
      lineWidth: 1,
      filter: "none",
    },
    ...{
      fillStyle: "#ffffff",
      strokeStyle: "#000000",
      globalCompositeOperation: "source-over",
      imageSmoothingEnabled: true,
    },
    ...{ save: methods.push, restore: methods.pop, translate: methods.translate, scale: methods.scale },
    ...{ transform: methods.applyMatrix, resetTransform: methods.resetMatrix },
    ...pathFunctions(own),
    canvas: own,
    rotate: (/** @type {number} */ turn) =>
      methods.applyMatrix(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), 0, 0),
    getTransform: () => Object.fromEntries(methods._matrix().map((number, index) => ["abcdef"[index], number])),
    setTransform(/** @type {Loose[]} */ ...given) {
      methods.resetMatrix();
      methods.applyMatrix(given.length === 1 ? [..."abcdef"].map((name) => given[0][name]) : given);
    },
    setLineDash: (/** @type {number[]} */ lengths) =>
      [...lengths].every((length) => isFinite(length)) && methods._dashes(JSON.stringify(Array.from(lengths, Number))),
    createLinearGradient: (/** @type {number[]} */ ...geometry) => new Gradient(geometry),
    createRadialGradient: (/** @type {number[]} */ ...geometry) => new Gradient(geometry),
    measureText: (/** @type {string} */ text) => ({ width: methods.textWidth(text) }),
    /** @type {(picture: Pixelled, ...numbers: number[]) => void} */
    drawImage(picture, ...numbers) {
      const [x, y, width = picture.width, height = picture.height] = numbers;
      methods._copy(
        picture,
        ...(numbers.length === 8 ? numbers : [0, 0, picture.width, picture.height, x, y, width, height]),
      );
    },
    /** @type {(...numbers: number[]) => object} */
    getImageData: (x, y, width, height) => ({
      width,
      height,
      data: new Uint8ClampedArray(host.readPixels(own, x, y, width, height)),
    }),
    /** @type {(width: number, height: number) => object} */
    createImageData: (width, height) => ({ width, height, data: new Uint8ClampedArray(4 * width * height) }),
    /** @type {(image: Loose, x: number, y: number) => void} */
    putImageData: ({ width, height, data }, x, y) =>
      host.writePixels(own, x, y, width, height, new Int32Array(data.buffer)),
  };
  return new Proxy(context, {
    get(_, name) {
      if (name === "globalAlpha") return methods._opacity();
      return typeof name === "symbol" || name in context || ["then", "toJSON"].includes(name)
        ? context[/** @type {string} */ (name)]
        : lack(`\`drawingContext.${name}\``);
    },
    set(_, name, value) {
      context[String(name)] = value;
      (setters[String(name)] ?? (() => lack(`\`drawingContext.${String(name)}\``)))(value);
      return true;
    },
  });
}
