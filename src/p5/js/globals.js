// Global mode: p5's names as the page's own.

/** @import { Loose } from "./types.d.ts" */
import { api, global, host, isOld, isSecond, running } from "./host.js";
import { noteSecondVersion } from "./sketch.js";

/** Each version works with the other's, but a sketch may be using them for things of its own. */
const ONLY_IN_FIRST =
  `bezierDetail curve curveTightness curvePoint curveTangent curveVertex quadraticVertex createStringDict
  createNumberDict isKeyPressed saveJSONObject saveJSONArray append arrayCopy concat reverse shorten sort splice subset join
  match matchAll split trim`.split(/\s+/);
const ONLY_IN_SECOND =
  `OKLAB OKLCH LAB LCH HWB RGBP3 P2DP3 PATH INCLUDE EXCLUDE spline splineVertex splinePoint splineTangent
  splineProperty splineProperties bezierOrder textBounds textDirection textProperty textProperties textWeight fontBounds fontWidth
  fontAscent fontDescent worldToScreen screenToWorld loadBlob saveSVG rendererType`.split(/\s+/);
const KEY_VARIABLES = ["key", "keyCode", "keyIsPressed", "isKeyPressed", ...(isSecond ? ["code"] : [])];

/** These give way to a sketch's own of the same name. */
export const yielding = new Set(["canvas", ...(isSecond ? ONLY_IN_FIRST : ONLY_IN_SECOND)]);

/** For a sketch whose version nothing has told. */
export function watchForSecondVersion() {
  for (const name of ["colorMode", ...ONLY_IN_SECOND].filter((name) => typeof api[name] === "function")) {
    const own = api[name];
    api[name] = function (/** @type {unknown[]} */ ...given) {
      if (name !== "colorMode" || ONLY_IN_SECOND.includes(String(given[0]).toUpperCase())) noteSecondVersion();
      return own.apply(this, given);
    };
  }
}

/** @param {Set<unknown>} ours the functions that no library has added or replaced */
export function bindGlobals(ours) {
  running.owner = global;
  for (const [name, own] of Object.entries(api)) {
    const isTaken = Object.hasOwn(global, name);
    const isSketchsFunction =
      isTaken && typeof global[name] === "function" && typeof own === "function" && !ours.has(global[name]);
    if (isTaken && (yielding.has(name) || (isSecond && isSketchsFunction))) continue;
    if (isSketchsFunction && ours.has(own) && !isOld)
      host.warn(`the sketch's own \`${name}\` is replaced by p5's, as in a browser; give it another name`);
    // What a library has added expects the sketch as `this`.
    const value = typeof own === "function" && !ours.has(own) ? own.bind(running.instance) : own;
    // In p5.js 2, assigning to one of its names does nothing.
    const writable = !isSecond || yielding.has(name) || name[0] === "_";
    if (isTaken) global[name] = value;
    else Object.defineProperty(global, name, { value, writable, enumerable: true, configurable: true });
  }
}

/** A sketch that looks at the keys is given them, in place of our own shortcuts. */
export function watchKeyVariables() {
  let [isKnown, lastRead] = [false, ""];
  for (const name of KEY_VARIABLES) {
    let value = api[name];
    const get = () => {
      if (!isKnown) host.listenToKeys();
      [isKnown, lastRead] = [true, name];
      return value;
    };
    Reflect.defineProperty(running.owner, name, {
      get,
      set(/** @type {Loose} */ own) {
        value = own;
      },
      configurable: true,
    });
  }
  // Most tutorials compare these with `keyCode`, which p5.js 2 has made a silent mistake.
  for (const name of isSecond && running.owner === global
    ? ["UP_ARROW", "DOWN_ARROW", "LEFT_ARROW", "RIGHT_ARROW"]
    : []) {
    const get = () => {
      if (lastRead === "keyCode" && global.key === api[name])
        host.warn(`in p5.js 2, \`keyCode\` is a number, and is never \`${name}\`; compare \`key\` with it instead`);
      lastRead = "";
      return api[name];
    };
    Reflect.defineProperty(global, name, { get, set() {} });
  }
}
