// Puts p5 together, and is what `engine.rs` calls.

/** @import { Loose, UserEvent } from "./types.d.ts" */
import { pageFunctions, windowListeners } from "./browser.js";
import { clock, runTimers, timeFunctions } from "./clock.js";
import { Color } from "./color.js";
import { print } from "./console.js";
import { constants } from "./constants.js";
import { controlFunctions } from "./controls.js";
import { convertFunctions } from "./convert.js";
import { NumberDict, StringDict, TypedDict } from "./dictionary.js";
import { Element } from "./elements.js";
import { PrintWriter, fileFunctions } from "./files.js";
import { Font } from "./font.js";
import { Graphics, Renderer, completeGraphics } from "./graphics.js";
import { api, facts, global, host, lack, running } from "./host.js";
import { Image } from "./image.js";
import { feel, inputVariables, music } from "./input.js";
import { LACKING, stubs } from "./lacking.js";
import { mathFunctions } from "./maths.js";
import { sendReadouts } from "./nodes.js";
import { hooks, isSetUp, playFrame, setUp, sketchFunctions, willDraw } from "./sketch.js";
import { holdSounds, soundClasses, soundFunctions } from "./sound.js";
import { Table, TableRow } from "./table.js";
import { PublicVector, createVector } from "./vector.js";
import { XML } from "./xml.js";

const CALLBACKS =
  `preload setup draw mousePressed mouseReleased mouseClicked doubleClicked mouseMoved mouseDragged mouseWheel
  keyPressed keyReleased keyTyped touchStarted touchMoved touchEnded`.split(/\s+/);
const MOTION =
  "accelerationX accelerationY accelerationZ pAccelerationX pAccelerationY pAccelerationZ rotationX rotationY rotationZ pRotationX pRotationY pRotationZ";

/** The manual's table is made from these. */
const groups = {
  "canvas and drawing": sketchFunctions,
  maths: { ...mathFunctions, createVector },
  "mouse and keys": inputVariables,
  controls: controlFunctions,
  page: { ...pageFunctions, print },
  files: fileFunctions,
  sound: soundFunctions,
  time: timeFunctions,
  "texts and lists": {
    ...convertFunctions,
    createStringDict: (/** @type {Loose[]} */ ...given) => new StringDict(...given),
    createNumberDict: (/** @type {Loose[]} */ ...given) => new NumberDict(...given),
  },
};
const classes = {
  Color,
  Element,
  Font,
  Graphics,
  Image,
  NumberDict,
  PrintWriter,
  Renderer,
  StringDict,
  Table,
  TableRow,
  TypedDict,
  Vector: PublicVector,
  XML,
  ...soundClasses,
};

/** These give way to a sketch's own of the same name. The rest replace them, as in p5.js 1. */
const yielding = {
  ...stubs(""),
  ...soundFunctions,
  OKLAB: 0,
  OKLCH: 0,
  LAB: 0,
  LCH: 0,
  HWB: 0,
  splineVertex: 0,
  bezierOrder: 0,
  canvas: 0,
};

Object.assign(
  api,
  stubs(""),
  constants,
  Object.fromEntries(MOTION.split(" ").map((name) => [name, 0])),
  ...Object.values(groups),
);
Object.assign(api, { splinePoint: api.curvePoint, splineTangent: api.curveTangent, fontWidth: api.textWidth });
Object.assign(yielding, { splinePoint: 0, splineTangent: 0, fontWidth: 0 });
completeGraphics();
const ownNames = new Set(Object.keys(api));

Object.defineProperties(api, {
  registerMethod: {
    value: (/** @type {string} */ when, /** @type {Function} */ hook) => (hooks[when] ??= []).push(hook),
  },
  registerPreloadMethod: { value() {} },
  _incrementPreload: { value() {} },
  _decrementPreload: { value() {} },
});

/** @type {object | undefined} */
let instance;

function bindGlobals() {
  running.owner = global;
  for (const [name, value] of Object.entries(api)) {
    if (name in yielding && name in global) continue;
    // What a library has added expects the sketch as `this`.
    global[name] = typeof value === "function" && !ownNames.has(name) ? value.bind(instance) : value;
  }
}

/**
 * With a function, the sketch is in instance mode.
 * @this {Record<string, unknown>}
 * @param {(sketch: object) => void} [define]
 */
function p5(define) {
  if (instance && (define || running.owner !== global)) lack("more than one sketch on a page");
  p5.instance = instance ??= this;
  if (!define) return bindGlobals();
  running.owner = this;
  define(this);
}
p5.prototype = api;
/** @type {object | null} */
p5.instance = null;

Object.assign(p5, stubs("p5."), classes, {
  VERSION: facts.isSecondVersion ? "2.0.0" : "1.11.0",
  Renderer2D: Renderer,
  _names() {
    const methods = [...Object.values(classes), Array, String].flatMap((own) => [own, own.prototype]);
    return [...Object.keys(api), ...[global, Math, global.console, ...methods].flatMap(Object.getOwnPropertyNames)];
  },
  _whyUndefined: (/** @type {string} */ name) =>
    name in api
      ? [
          instance
            ? `in instance mode it is the sketch's own, as in \`p.${name}\``
            : "p5's own names can be used only once `preload` or `setup` has begun",
        ]
      : [],
  _table: () => ({
    present: [...Object.entries(groups), ["classes, each after `p5.`", classes]].map(([title, own]) => [
      title,
      Object.keys(own)
        .filter((name) => name[0] !== "_")
        .sort(),
    ]),
    lacking: Object.entries(LACKING).map(([needs, names]) => [needs, names.split(/\s+/)]),
  }),
});
global.p5 = p5;
global.wanderbook = { music };
Object.assign(Error, { stackTraceLimit: 30 });

function warnOfSlips() {
  for (const name of Object.keys(running.owner).filter((name) => typeof running.owner[name] === "function")) {
    const meant = CALLBACKS.find((callback) => callback !== name && callback.toLowerCase() === name.toLowerCase());
    if (meant && !running.owner[meant])
      host.warn(`${facts.entry}: \`${name}\` is never called; did you mean \`${meant}\`?`);
  }
}

/** Once all the page's scripts have run. */
export function start() {
  for (const type of ["DOMContentLoaded", "load"]) windowListeners._fire(type, {}, global);
  if (!instance) {
    if (typeof global.setup !== "function" && typeof global.draw !== "function") {
      const slip = Object.keys(global).find((name) => /^(setup|draw)$/i.test(name));
      throw new Error(
        `there is no function \`setup\` or \`draw\` here${slip ? `; did you mean \`${slip.toLowerCase()}\` for \`${slip}\`?` : ""}`,
      );
    }
    Reflect.construct(p5, []);
  }
  warnOfSlips();
  setUp();
}

/** @type {UserEvent[]} */
const waiting = [];

/** @type {(frame: number, events?: string) => void} */
export function beginFrame(frame, events) {
  clock.now = (frame * 1000) / 60;
  running.hasDrawn &&= frame === 0;
  runTimers();
  // A control that is moved while `setup` is still waiting must not be forgotten.
  if (events) JSON.parse(events).forEach((/** @type {UserEvent} */ event) => waiting.push(event));
  if (waiting.length > 0 && isSetUp()) waiting.splice(0).forEach(feel);
}

export function finishFrame() {
  const frameCount = playFrame();
  holdSounds();
  sendReadouts();
  return [frameCount, willDraw()];
}
