// A sketch's life: its canvas, `preload`, `setup`, and `draw` in so many of every 60 frames.

/** @import { Loose } from "./types.d.ts" */
import { clock } from "./clock.js";
import { declaredControls, settleControls } from "./controls.js";
import { Graphics, Renderer, drawingFunctions } from "./graphics.js";
import { callSketch, facts, host, ignore, lack, running, setVariable } from "./host.js";
import { Image } from "./image.js";
import { rememberMouse } from "./input.js";

const FRAMES_A_SECOND = 60;

const canvas = new Renderer(100, 100, host.newCanvas(100, 100));
running.canvas = canvas;

const life = {
  isSetUp: false,
  isLooping: true,
  isRemoved: false,
  isDrawing: false,
  hasFirstDraw: false,
  isOutlined: false,
};
const pace = { rate: FRAMES_A_SECOND, owed: FRAMES_A_SECOND, lastDraw: -1000 / FRAMES_A_SECOND, draws: 0 };
let description = "";

/**
 * What libraries have asked to have called, by when.
 * @type {Record<string, Function[]>}
 */
export const hooks = {};
const runHooks = (/** @type {string} */ when) => hooks[when]?.forEach((hook) => hook.call(running.owner));

function outline() {
  if (facts.isProbe && !life.isOutlined) host.outline(canvas, JSON.stringify(declaredControls()), description);
  life.isOutlined = true;
}

/** @type {(width: number, height: number) => void} */
function resize(width, height) {
  if (!(width >= 0 && height >= 0)) throw new Error(`a canvas needs a width and a height, not ${width} and ${height}`);
  if (life.isOutlined && width * canvas.height !== height * canvas.width)
    host.warn("the canvas has changed its shape, and is fitted within the one that it had after its first frame");
  canvas.resize(width, height);
  setVariable("width", width);
  setVariable("height", height);
  setVariable("pixels", canvas.pixels);
}

function redraw(times = 1) {
  if (!life.isSetUp || life.isDrawing || life.isRemoved) return;
  for (let time = 0; time < Math.max(times || 1, 1); time++) {
    canvas._methods.resetMatrix();
    if (typeof running.owner.draw !== "function") return;
    setVariable("frameCount", (pace.draws = running.owner.frameCount + 1));
    life.isDrawing = running.hasDrawn = true;
    runHooks("pre");
    try {
      running.owner.draw();
    } finally {
      life.isDrawing = false;
    }
    runHooks("post");
  }
}

export async function setUp() {
  runHooks("init");
  runHooks("beforePreload");
  callSketch("preload");
  // The callbacks of what it loaded come first.
  await undefined;
  await undefined;
  runHooks("afterPreload");
  runHooks("beforeSetup");
  running.hasDrawn = true;
  await running.owner.setup?.();
  canvas._methods.resetMatrix();
  life.isSetUp = true;
  runHooks("afterSetup");
  settleControls();
}

export const isSetUp = () => life.isSetUp && !life.isRemoved;

/** Whether `setup` is still waiting, or `draw` will be called again. */
export const willDraw = () =>
  !life.isRemoved &&
  (!life.isSetUp || (typeof running.owner.draw === "function" && (life.isLooping || !life.hasFirstDraw)));

/** Draws, if that is due, and returns `frameCount`. */
export function playFrame() {
  if (!isSetUp()) return pace.draws;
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
  canvas._methods._endFrame();
  pace.owed += Math.min(pace.rate, FRAMES_A_SECOND);
  settleControls();
  outline();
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
    if (renderer === "webgl" || renderer === "webgl2") lack("WebGL");
    resize(width, height);
    canvas._methods._afresh();
    if (facts.isPlain) outline();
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
    outline();
    life.isRemoved = true;
  },
  displayDensity: () => 1,
  fullscreen: () => false,
  describe: (/** @type {unknown} */ text) => void (description = String(text)),
};
ignore(
  sketchFunctions,
  "noCanvas cursor noCursor describeElement textOutput gridOutput requestPointerLock exitPointerLock setMoveThreshold setShakeThreshold",
);
