// p5's constants, with the values that sketches may compare them to.

import { facts, isSecond } from "./host.js";

const AS_LOWER_CASE = `P2D WEBGL WEBGL2 MOVE TEXT WAIT DEGREES RADIANS CORNER CORNERS RADIUS RIGHT LEFT CENTER TOP BOTTOM
  QUADS QUAD_STRIP TESS CLOSE OPEN CHORD PIE ROUND BEVEL MITER RGB HSB HSL AUTO DIFFERENCE SUBTRACT EXCLUSION MULTIPLY
  SCREEN OVERLAY THRESHOLD GRAY OPAQUE INVERT POSTERIZE DILATE ERODE BLUR NORMAL ITALIC BOLD LINEAR QUADRATIC BEZIER CURVE
  STROKE FILL TEXTURE IMMEDIATE IMAGE NEAREST REPEAT CLAMP MIRROR FLAT SMOOTH LANDSCAPE PORTRAIT GRID AXES LABEL FALLBACK
  CONTAIN COVER OKLAB OKLCH LAB LCH HWB RGBP3 INCLUDE EXCLUDE FLOAT RGBA VIDEO AUDIO`;

/** By the name that a take has for each: p5's constant, the key's code, and a browser's name for it. */
export const NAMED_KEYS = /** @type {Record<string, [string, number, string]>} */ ({
  up: ["UP_ARROW", 38, "ArrowUp"],
  down: ["DOWN_ARROW", 40, "ArrowDown"],
  left: ["LEFT_ARROW", 37, "ArrowLeft"],
  right: ["RIGHT_ARROW", 39, "ArrowRight"],
  enter: ["ENTER", 13, "Enter"],
  backspace: ["BACKSPACE", 8, "Backspace"],
  shift: ["SHIFT", 16, "Shift"],
});

const keys = Object.values(NAMED_KEYS).map(([constant, code, name]) => [constant, facts.isSecondVersion ? name : code]);

export const constants = {
  ...Object.fromEntries(AS_LOWER_CASE.split(/\s+/).map((name) => [name, name.toLowerCase()])),
  ...Object.fromEntries(keys),
  ...{ ALT: 18, CONTROL: 17, DELETE: 46, ESCAPE: 27, OPTION: 18, RETURN: 13, TAB: 9 },
  ...(isSecond && {
    ALT: "Alt",
    CONTROL: "Control",
    DELETE: "Delete",
    ESCAPE: "Escape",
    OPTION: "Alt",
    RETURN: "Enter",
    TAB: "Tab",
  }),
  ...{ P2DP3: "p2d-p3", PATH: 8 },
  ...{ PI: Math.PI, HALF_PI: Math.PI / 2, QUARTER_PI: Math.PI / 4, TAU: 2 * Math.PI, TWO_PI: 2 * Math.PI },
  ...{ DEG_TO_RAD: Math.PI / 180, RAD_TO_DEG: 180 / Math.PI },
  ...{ POINTS: 0, LINES: 1, LINE_LOOP: 2, LINE_STRIP: 3, TRIANGLES: 4, TRIANGLE_STRIP: 5, TRIANGLE_FAN: 6 },
  ...{ ARROW: "default", CROSS: "crosshair", HAND: "pointer", PROJECT: "square", SQUARE: "butt" },
  ...{ BASELINE: "alphabetic", BOLDITALIC: "bold italic", CHAR: "CHAR", WORD: "WORD" },
  ...{ BLEND: "source-over", REMOVE: "destination-out", ADD: "lighter", DARKEST: "darken", LIGHTEST: "lighten" },
  ...{ REPLACE: "copy", HARD_LIGHT: "hard-light", SOFT_LIGHT: "soft-light", DODGE: "color-dodge", BURN: "color-burn" },
};
