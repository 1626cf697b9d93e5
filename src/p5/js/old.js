// The ways of formats 1 and 2, whose takes must go on playing as they did. So this never changes.
//
// `guesses.rs` has what they guessed from the text. Wherever else they differ, the code asks `isOld`.

/** @import { Loose } from "./types.d.ts" */
import { api, facts, global, host, lack } from "./host.js";
import { stubsOf } from "./lacking.js";

const CONTEXT =
  `shadowBlur shadowColor shadowOffsetX shadowOffsetY lineDashOffset lineWidth lineCap lineJoin filter fillStyle
  strokeStyle globalAlpha globalCompositeOperation imageSmoothingEnabled imageSmoothingQuality willReadFrequently save restore
  translate scale rotate transform resetTransform getTransform setTransform moveTo lineTo closePath ellipse rect arc
  quadraticCurveTo bezierCurveTo fill stroke clip fillRect strokeRect beginPath canvas setLineDash createLinearGradient
  createRadialGradient measureText drawImage getImageData createImageData putImageData then toJSON`.split(/\s+/);

const LACKED = `spline splineProperty splineProperties textWeight textProperty textDirection fontAscent fontDescent fontBounds
  textBounds worldToScreen screenToWorld loadBlob createAudio createConvolver OffscreenCanvas Path2D XMLHttpRequest WebSocket
  EventSource AudioContext Worker`;
const LACKED_CLASSES = `AudioIn Amplitude FFT PeakDetect Reverb Delay Distortion Filter LowPass HighPass BandPass EQ Compressor
  Convolver Gain Panner3D MonoSynth PolySynth Pulse SoundLoop`;
const UNKNOWN = "textProperties INCLUDE EXCLUDE RGBP3 P2DP3 PATH rendererType";

export const lackedNames = stubsOf(LACKED.split(/\s+/), "this in a take of format 2");
export const lackedClasses = stubsOf(LACKED_CLASSES.split(/\s+/), "this in a take of format 2");

/**
 * The rest of it was named when it was touched.
 * @param {Loose} context
 */
export function oldContext(context) {
  /** @type {(name: string | symbol) => boolean} */
  const has = (name) => typeof name === "symbol" || CONTEXT.includes(name) || lack(`\`drawingContext.${name}\``);
  /** @type {(name: string | symbol, value: Loose) => boolean} */
  function takes(name, value) {
    const [x, y, from, toX, toY, to] = value?.geometry ?? [];
    if (to !== undefined && !(x === toX && y === toY && Math.max(from, to) > 0))
      lack("a radial gradient whose two circles have different centres");
    const isBlur = () => /^(none|blur\([\d.]+(px)?\))$/.test(String(value).trim());
    return name !== "filter" || isBlur() || lack("any `drawingContext.filter` but a blur");
  }
  for (const [name, draw] of ["fill", "stroke", "clip"].map((name) => [name, context[name]]))
    context[name] = (rule = "nonzero") => (rule === "nonzero" ? draw() : lack("Path2D, or the rule `evenodd`"));
  return new Proxy(context, {
    get: (_, name) => has(name) && context[name],
    set: (_, name, value) => has(name) && takes(name, value) && Reflect.set(context, name, value),
  });
}

/** @type {(what: string) => () => void} */
const recordInstead = (what) => () =>
  host.warn(`\`${what}\` saves nothing here; press V to record, or use \`wanderbook render\``);

export function keepOldWays() {
  UNKNOWN.split(" ").forEach((name) => delete api[name]);
  Object.assign(api, lackedNames, {
    ...{ saveGif: recordInstead("saveGif"), saveFrames: recordInstead("saveFrames"), fontWidth: api.textWidth },
    ...{ getURL: () => facts.entry, getURLPath: () => facts.entry.split("/"), getURLParams: () => ({}) },
  });
  Object.assign(global, {
    location: { href: facts.entry, search: "", hash: "", pathname: `/${facts.entry}`, hostname: "" },
    structuredClone: (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value)),
    URLSearchParams: class extends Map {
      constructor(query = "") {
        super();
        for (const [, name, value] of String(query).matchAll(/([^?&=]+)=?([^&]*)/g))
          this.set(name, decodeURIComponent(value));
      }

      /** @param {string} name */
      get(name) {
        return super.get(name) ?? null;
      }
    },
  });
}
