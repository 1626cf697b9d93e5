// A sketch's life: its canvas, `preload`, `setup`, and `draw` in so many of every 60 frames.

/** @import { Loose } from "./types.d.ts" */
import { clock } from "./clock.js";
import { declaredControls, settleControls } from "./controls.js";
import { Graphics, Renderer, drawingFunctions } from "./graphics.js";
import { callSketch, facts, global, host, ignore, isOld, isSecond, lack, running, setVariable } from "./host.js";
import { Image } from "./image.js";
import { rememberMouse } from "./input.js";
import { saving } from "./saving.js";
import { attempt } from "./slips.js";

const FRAMES_A_SECOND = 60;
const KEY_CALLBACKS = ["keyPressed", "keyReleased", "keyTyped", "onkeydown", "onkeyup", "onkeypress"];

const canvas = new Renderer(100, 100, host.newCanvas(100, 100));
running.canvas = canvas;

const UNBORN = {
  isDue: false,
  isSetUp: false,
  isLooping: true,
  isRemoved: false,
  isDrawing: false,
  hasFirstDraw: false,
};
export const life = { ...UNBORN };
/** What libraries are still loading for `preload`. */
export const preloads = { waiting: 0 };
const pace = { rate: FRAMES_A_SECOND, owed: FRAMES_A_SECOND, lastDraw: -1000 / FRAMES_A_SECOND, draws: 0 };
let [description, isOutlined, hasJustDrawn] = ["", false, false];

/**
 * What `setup` or `draw` threw after it had begun to wait. No sketch goes on after that.
 * @type {unknown[]}
 */
const failures = [];
const fail = (/** @type {unknown} */ error) => void failures.push(error);

/**
 * What libraries have asked to have called, by when.
 * @type {Record<string, Function[]>}
 */
export const hooks = {};
const runHooks = (/** @type {string} */ when) =>
  hooks[when]?.map((hook) => hook.call(isOld ? running.owner : running.instance));

/** Only a probe has use for it. */
function outline() {
  if (!facts.given && !isOutlined) host.outline(canvas, JSON.stringify(declaredControls()), description);
}

/** Call when the sketch does what only p5.js 2 can. After the first frame, its version is settled. */
export function noteSecondVersion() {
  if (facts.isVersionOpen && !facts.given && !isOutlined) host.startAgainAsSecondVersion();
}

/** @type {(width: number, height: number) => void} */
function resize(width, height) {
  if (!(width >= 0 && height >= 0)) {
    if (isOld) throw new Error(`a canvas needs a width and a height, not ${width} and ${height}`);
    host.warn(`a canvas needs a width and a height, not ${width} and ${height}, so it stays as it was`);
    return;
  }
  if (isOutlined && width * canvas.height !== height * canvas.width)
    host.warn("the canvas has changed its shape, and is fitted within the one that it had after its first frame");
  canvas.resize(width, height);
  setVariable("width", width);
  setVariable("height", height);
  setVariable("pixels", canvas.pixels);
}

function redraw(times = 1) {
  for (let time = 0; time < Math.max(times || 1, 1); time++) {
    if (!life.isSetUp || life.isDrawing || (life.isRemoved && time === 0)) return;
    canvas._methods.resetMatrix();
    if (typeof running.owner.draw !== "function") return;
    setVariable("frameCount", (pace.draws = running.owner.frameCount + 1));
    life.isDrawing = running.hasDrawn = true;
    runHooks("pre");
    let drawn;
    try {
      drawn = running.owner.draw();
    } finally {
      life.isDrawing = false;
    }
    if (isSecond && drawn instanceof Promise) {
      life.isDrawing = true;
      drawn.then(() => ((life.isDrawing = false), runHooks("post"))).catch(fail);
    } else runHooks("post");
  }
}

/** p5.js 1 does not wait for a `setup` that is `async`, and so goes on if it fails. */
async function setUp() {
  const prepared = runHooks("beforeSetup");
  if (isSecond && prepared) await Promise.all(prepared);
  running.hasDrawn = true;
  const done = running.owner.setup?.();
  if (isOld || isSecond) await done;
  canvas._methods.resetMatrix();
  life.isSetUp = true;
  runHooks("afterSetup");
  settleControls(isOutlined);
}

/** Calls `preload`. The callbacks of what that loaded come before `setup`. */
export function beginSketch() {
  if (life.isRemoved) {
    Object.assign(life, UNBORN);
    setVariable("frameCount", 0);
  }
  runHooks("init");
  runHooks("beforePreload");
  running.isPreloading = true;
  callSketch("preload");
  running.isPreloading = false;
  life.isDue = true;
  if (isOld) void Promise.resolve().then().then(setUpIfDue);
}

export function setUpIfDue() {
  if (!life.isDue || (preloads.waiting > 0 && !isOld)) return;
  life.isDue = false;
  runHooks("afterPreload");
  setUp().catch(fail);
}

/** Whether `setup` is still waiting, or `draw` will be called again. */
export const willDraw = () =>
  !life.isRemoved &&
  (!life.isSetUp || (typeof running.owner.draw === "function" && (life.isLooping || !life.hasFirstDraw)));

export function drawIfDue() {
  if (failures.length > 0) throw failures[0];
  hasJustDrawn = life.isSetUp && !life.isRemoved;
  if (!hasJustDrawn) return;
  // So much is known even if the first `draw` fails.
  if (!isOld) outline();
  if (pace.owed >= FRAMES_A_SECOND) {
    pace.owed -= FRAMES_A_SECOND;
    if (life.isLooping || !life.hasFirstDraw) {
      life.hasFirstDraw = true;
      setVariable("deltaTime", clock.now - pace.lastDraw);
      pace.lastDraw = clock.now;
      redraw();
      rememberMouse();
    }
  }
}

/** Returns `frameCount`. */
export function finishDrawing() {
  if (failures.length > 0) throw failures[0];
  if (life.isRemoved && !isOld) outline();
  if (!hasJustDrawn) return pace.draws;
  canvas._methods._endFrame();
  pace.owed += Math.min(pace.rate, FRAMES_A_SECOND);
  attempt(() => settleControls(isOutlined));
  if (!isOld && KEY_CALLBACKS.some((name) => running.owner[name] || global[name] || global.document[name]))
    host.listenToKeys();
  outline();
  isOutlined = true;
  return pace.draws;
}

/** @param {Loose} [rate] */
function frameRate(rate) {
  if (typeof rate !== "number" || !(rate >= 0)) return Math.min(pace.rate, FRAMES_A_SECOND);
  pace.rate = rate;
  return undefined;
}

const drawing = drawingFunctions(canvas);

/** @type {(name: string) => (...given: unknown[]) => unknown} */
const withPixels =
  (name) =>
  (...given) => {
    canvas.pixels = running.owner.pixels;
    drawing[name](...given);
    if (canvas.pixels !== running.owner.pixels) setVariable("pixels", canvas.pixels);
  };

export const sketchFunctions = {
  ...drawing,
  ...{ loadPixels: withPixels("loadPixels"), updatePixels: withPixels("updatePixels"), set: withPixels("set") },
  ...{
    width: 100,
    height: 100,
    pixels: canvas.pixels,
    frameCount: 0,
    deltaTime: 0,
    focused: true,
    webglVersion: "p2d",
    rendererType: "p2d",
  },
  ...{
    windowWidth: facts.windowWidth,
    windowHeight: facts.windowHeight,
    displayWidth: facts.windowWidth,
    displayHeight: facts.windowHeight,
  },
  ...{ drawingContext: canvas.drawingContext, canvas: canvas.elt, _renderer: canvas },
  ...{
    redraw,
    frameRate,
    getFrameRate: () => frameRate(),
    setFrameRate: frameRate,
    getTargetFrameRate: () => pace.rate,
  },
  /** @type {(width: number, height: number, renderer?: unknown) => Renderer} */
  createCanvas(width, height, renderer) {
    if (/^webg/.test(String(renderer))) lack("WebGL");
    resize(width, height);
    canvas._methods._afresh();
    drawing.colorMode();
    saving.isSvg = renderer === "svg";
    if (facts.old?.isPlain) {
      outline();
      isOutlined = true;
    }
    return canvas;
  },
  /** @type {(width: number, height: number, isNotRedrawn?: boolean) => void} */
  resizeCanvas(width, height, isNotRedrawn) {
    resize(width, height);
    if (!isNotRedrawn) redraw();
  },
  createGraphics: Graphics._create,
  /** @type {(width: number, height: number) => Image} */
  createImage: (width, height) => new Image(width, height),
  noLoop: () => void (life.isLooping = false),
  loop: () => void (life.isLooping = true),
  isLooping: () => life.isLooping,
  remove() {
    if (isOld) outline();
    else runHooks("remove");
    life.isRemoved = true;
  },
  displayDensity: () => facts.displayDensity,
  fullscreen: () => false,
  describe: (/** @type {unknown} */ text) => void (description = String(text)),
};
ignore(
  sketchFunctions,
  "noCanvas cursor noCursor describeElement textOutput gridOutput requestPointerLock exitPointerLock setMoveThreshold setShakeThreshold",
);
