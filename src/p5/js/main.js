// Puts p5 together, and is what an engine calls.

/** @import { Loose, UserEvent } from "./types.d.ts" */
import { analysisClasses } from "./analysis.js";
import { pageFunctions } from "./browser.js";
import { clock, hasTimers, runTimers, timeFunctions } from "./clock.js";
import { Color } from "./color.js";
import { print } from "./console.js";
import { constants } from "./constants.js";
import { controlFunctions } from "./controls.js";
import { convertFunctions } from "./convert.js";
import { NumberDict, StringDict, TypedDict } from "./dictionary.js";
import { Element } from "./elements.js";
import { windowListeners } from "./events.js";
import { fileFunctions } from "./files.js";
import { bindGlobals, watchForSecondVersion, watchKeyVariables, yielding } from "./globals.js";
import { Graphics, Renderer, completeGraphics } from "./graphics.js";
import { api, facts, global, host, isOld, isSecond, lack, running, setVariable, takingNew } from "./host.js";
import { Image } from "./image.js";
import { feel, inputVariables, wanderbook } from "./input.js";
import { LACKING, stubs } from "./lacking.js";
import { mathFunctions, power } from "./maths.js";
import { sendReadouts } from "./nodes.js";
import { keepOldWays, lackedClasses, lackedNames } from "./old.js";
import { effectClasses } from "./routing.js";
import { PrintWriter, savingFunctions } from "./saving.js";
import {
  beginSketch,
  drawIfDue,
  finishDrawing,
  hooks,
  life,
  noteSecondVersion,
  preloads,
  setUpIfDue,
  sketchFunctions,
  willDraw,
} from "./sketch.js";
import { attempt, knownClasses, slips } from "./slips.js";
import { pinSorting } from "./sort.js";
import { holdSounds, soundClasses, soundFunctions } from "./sound.js";
import { synthClasses } from "./synths.js";
import { Table, TableRow } from "./table.js";
import { Font } from "./text.js";
import { addTokens } from "./tokens.js";
import { sendTraits, traits } from "./traits.js";
import { PublicVector, createVector } from "./vector.js";
import { walkers } from "./walkers.js";
import { addBrowserParts } from "./web.js";
import { XML } from "./xml.js";

export { standIn } from "./libraries.js";
export { explain, survive } from "./slips.js";

const CALLBACKS =
  `preload setup draw mousePressed mouseReleased mouseClicked doubleClicked mouseMoved mouseDragged mouseWheel
  keyPressed keyReleased keyTyped touchStarted touchMoved touchEnded`.split(/\s+/);
const MOTION =
  "accelerationX accelerationY accelerationZ pAccelerationX pAccelerationY pAccelerationZ rotationX rotationY rotationZ pRotationX pRotationY pRotationZ";
/** In milliseconds: how long a page that has set timers is given to start a sketch. */
const LONGEST_WAIT = 5000;
/** An add-on's names for our hooks. */
const LIFE_CYCLE = {
  presetup: "beforeSetup",
  postsetup: "afterSetup",
  predraw: "pre",
  postdraw: "post",
  remove: "remove",
};

/** The manual's table is made from these. */
const groups = {
  "canvas and drawing": sketchFunctions,
  maths: { ...mathFunctions, createVector },
  "mouse and keys": inputVariables,
  controls: controlFunctions,
  page: { ...pageFunctions, print },
  files: { ...fileFunctions, ...savingFunctions },
  sound: soundFunctions,
  time: timeFunctions,
  "texts and lists": {
    ...convertFunctions,
    createStringDict: (/** @type {Loose[]} */ ...given) => new StringDict(...given),
    createNumberDict: (/** @type {Loose[]} */ ...given) => new NumberDict(...given),
  },
};
const classes = {
  ...{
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
  },
  ...{ Vector: PublicVector, XML, ...soundClasses, ...effectClasses, ...analysisClasses, ...synthClasses },
};

Object.assign(
  api,
  stubs(""),
  constants,
  Object.fromEntries(MOTION.split(" ").map((name) => [name, 0])),
  ...Object.values(groups),
);
Object.keys({ ...stubs(""), ...soundFunctions, ...lackedNames }).forEach((name) => yielding.add(name));
for (const name of Object.keys(api).filter((name) => /^(create|load)/.test(name) && !api[name].prototype))
  api[name] = takingNew(api[name]);
knownClasses.push(...Object.values(classes), ...Object.values(walkers));
if (facts.isVersionOpen) watchForSecondVersion();
if (isOld) keepOldWays();
else [addBrowserParts, addTokens, pinSorting].forEach((add) => add());
completeGraphics();
const ours = new Set(Object.values(api));

/** @type {(when: string, hook: Function) => void} */
const addHook = (when, hook) => void (hooks[when] ??= []).push(hook);
const forLibraries = {
  registerMethod: addHook,
  registerPreloadMethod() {},
  _incrementPreload: () => void preloads.waiting++,
  _decrementPreload: () => void preloads.waiting--,
  _setProperty: setVariable,
};
for (const [name, value] of Object.entries(forLibraries)) Object.defineProperty(api, name, { value, writable: true });

/** Whether the page's own scripts have all run. */
let isLoaded = false;

/**
 * With a function, the sketch is in instance mode.
 * @this {Record<string, unknown>}
 * @param {(sketch: object) => void} [define]
 */
function p5(define) {
  const isAnother = running.instance && (define || running.owner !== global);
  if (isAnother && isOld) lack("more than one sketch on a page");
  if (isAnother && !life.isRemoved && (running.owner.setup || running.owner.draw))
    return host.warn("this page has more than one sketch, and only the first is played");
  const isFresh = isAnother || !running.instance;
  if (isFresh) p5.instance = running.instance = this;
  if (define) {
    running.owner = this;
    define(this);
  } else bindGlobals(ours);
  if (isFresh && isLoaded) begin();
}
p5.prototype = api;
/** @type {object | null} */
p5.instance = null;

/** @param {(p5: Function, fn: object, lifeCycle: Record<string, Function>) => void} addon */
function registerAddon(addon) {
  noteSecondVersion();
  /** @type {Record<string, Function>} */
  const own = {};
  addon(p5, api, own);
  Object.entries(LIFE_CYCLE).forEach(([name, when]) => own[name] && addHook(when, own[name]));
}

Object.assign(
  p5,
  stubs("p5."),
  classes,
  isOld && lackedClasses,
  (isSecond || facts.isVersionOpen) && { registerAddon },
  {
    VERSION: facts.isSecondVersion ? (isOld ? "2.0.0" : "2.4.0") : isOld ? "1.11.0" : "1.11.13",
    Renderer2D: Renderer,
    _table: () => ({
      present: [...Object.entries(groups), ["classes, each after `p5.`", classes]].map(([title, own]) => [
        title,
        Object.keys(own)
          .filter((name) => name[0] !== "_")
          .sort(),
      ]),
      lacking: Object.entries(LACKING).map(([needs, names]) => [needs, names.split(/\s+/)]),
    }),
  },
);
global.p5 = p5;
global.wanderbook = Object.assign(wanderbook, isOld ? {} : { traits, onNote() {}, ...walkers });
if (!isOld) Object.defineProperty(global, "$power", { value: power, configurable: true });
Object.assign(Error, { stackTraceLimit: 30 });

function begin() {
  const { owner } = running;
  // Only p5.js 2 waits for `setup`, and only p5.js 1 has `preload`.
  if (owner.setup?.[Symbol.toStringTag] === "AsyncFunction" && !owner.preload) noteSecondVersion();
  for (const name of Object.keys(owner).filter((name) => typeof owner[name] === "function")) {
    const meant = CALLBACKS.find((callback) => callback !== name && callback.toLowerCase() === name.toLowerCase());
    if (meant && !owner[meant])
      host.survive(JSON.stringify({ message: `\`${name}\` is never called; did you mean \`${meant}\`?` }));
  }
  if (!isOld) watchKeyVariables();
  beginSketch();
}

/** Starts the sketch whose functions the page has defined, unless it may yet define them. */
function startInGlobalMode() {
  if (typeof global.setup === "function" || typeof global.draw === "function") return void Reflect.construct(p5, []);
  if (!isOld && hasTimers() && clock.now < LONGEST_WAIT) return;
  const slip = Object.keys(global).find((name) => /^(setup|draw)$/i.test(name));
  const advice = slip ? `; did you mean \`${slip.toLowerCase()}\` for \`${slip}\`?` : "";
  throw slips.first ?? new Error(`there is no function \`setup\` or \`draw\` here${advice}`);
}

/** Once all the page's scripts have run. */
export function start() {
  for (const type of ["DOMContentLoaded", "load"]) windowListeners._fire(type, {}, global);
  isLoaded = true;
  if (running.instance) begin();
  else if (isOld || global.setup || global.draw) startInGlobalMode();
}

/** @type {UserEvent[]} */
const waiting = [];

/** @param {number} frame */
function beginFrame(frame) {
  clock.now = (frame * 1000) / 60;
  running.hasDrawn &&= frame === 0;
  if (!running.instance) startInGlobalMode();
}

/** @type {(frame: number, events?: string) => void} */
function passTime(_, events) {
  runTimers(attempt);
  // A control that is moved while `setup` is still waiting must not be forgotten.
  if (events) JSON.parse(events).forEach((/** @type {UserEvent} */ event) => waiting.push(event));
  if (life.isSetUp && !life.isRemoved) waiting.splice(0).forEach((event) => attempt(() => feel(event)));
}

function finishFrame() {
  const frameCount = finishDrawing();
  holdSounds();
  sendReadouts();
  sendTraits();
  host.endFrame(frameCount, willDraw());
}

/**
 * An engine calls each with the frame's number and events, and settles all promises before the next.
 * @type {((frame: number, events?: string) => void)[]}
 */
export const frameSteps = isOld
  ? [(frame, events) => (beginFrame(frame), passTime(frame, events)), () => (drawIfDue(), finishFrame())]
  : [beginFrame, setUpIfDue, passTime, drawIfDue, finishFrame];
