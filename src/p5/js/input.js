// The mouse and the keyboard.

/** @import { Loose, UserEvent } from "./types.d.ts" */
import { clock } from "./clock.js";
import { NAMED_KEYS } from "./constants.js";
import { changeControl } from "./controls.js";
import { newEvent, windowListeners } from "./events.js";
import { api, callSketch, facts, global, host, isOld, isSecond, running, setVariable } from "./host.js";

const PIXELS_TO_A_NOTCH = 100;
const DOUBLE_CLICK = 400;
/** On a US keyboard: each key with Shift, and its code. */
const SYMBOLS =
  "`~192 -_189 =+187 [{219 ]}221 \\|220 ;:186 '\"222 ,<188 .>190 /?191 1!49 2@50 3#51 4$52 5%53 6^54 7&55 8*56 9(57 0)48".split(
    " ",
  );

const SYMBOL_CODES =
  "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash".split(" ");
/** A finger gives these where a mouse gives the others. A take does not say which it was. */
const TOUCHES = /** @type {Record<string, string>} */ ({
  mousedown: "touchstart",
  mousemove: "touchmove",
  mouseup: "touchend",
});

const mouse = { x: 0, y: 0, hasMoved: false, hasEntered: false, lastClick: -Infinity };

/** @type {Map<string, { key: string, keyCode: number, code: string }>} */
const keysDown = new Map();

export const inputVariables = {
  ...{ mouseX: 0, mouseY: 0, pmouseX: 0, pmouseY: 0, winMouseX: 0, winMouseY: 0, pwinMouseX: 0, pwinMouseY: 0 },
  ...{
    movedX: 0,
    movedY: 0,
    mouseIsPressed: false,
    touches: [],
    key: "",
    keyCode: 0,
    keyIsPressed: false,
    isKeyPressed: false,
  },
  mouseButton: facts.isSecondVersion ? { left: false, right: false, center: false } : 0,
  ...(isSecond && { code: "" }),
  keyIsDown(/** @type {number | string} */ which) {
    if (!isOld) host.listenToKeys();
    return [...keysDown.values()].some(({ key, keyCode, code }) => [key, keyCode, code].includes(which));
  },
};

/** @type {(variables: Record<string, unknown>) => void} */
const setVariables = (variables) => Object.entries(variables).forEach(([name, value]) => setVariable(name, value));

/**
 * Tells the canvas, the page, and the first of these functions that the sketch has.
 * @type {(type: string, details: object, ...functions: string[]) => void}
 */
function tell(type, details, ...functions) {
  const { x, y } = mouse;
  const all = {
    x,
    y,
    clientX: x,
    clientY: y,
    offsetX: x,
    offsetY: y,
    pageX: x,
    pageY: y,
    shiftKey: keysDown.has("shift"),
    ...details,
  };
  const { elt } = /** @type {Loose} */ (running.canvas);
  const types = [type];
  if (type in TOUCHES && !isOld) {
    const finger = { x, y, winX: x, winY: y, clientX: x, clientY: y, pageX: x, pageY: y, id: 0, identifier: 0 };
    const touches = api.mouseIsPressed ? [finger] : [];
    setVariable("touches", touches);
    Object.assign(all, { touches, changedTouches: [finger], pointerId: 1, buttons: touches.length });
    types.unshift(type.replace("mouse", "pointer"));
    // A sketch that listens for both would otherwise act twice.
    const isHeard = types.some((own) => elt._hears(own) || windowListeners._hears(own));
    if (!isHeard && (type !== "mousemove" || api.mouseIsPressed)) types.push(TOUCHES[type]);
  }
  for (const own of types) {
    if (!own.startsWith("key")) elt._fire(own, all);
    windowListeners._fire(own, all, global);
    if (!isOld) global.document[`on${own}`]?.(newEvent(own, all));
  }
  functions.some((name) => callSketch(name, newEvent(type, all)));
}

/** @type {(across: number, down: number) => void} */
function move(across, down) {
  // A take has fractions, which would make 100 into 99.99999.
  const [x, y] = [across * api.width, down * api.height].map((place) => Math.round(place * 1000) / 1000);
  const [movedX, movedY] = mouse.hasEntered ? [x - mouse.x, y - mouse.y] : [0, 0];
  Object.assign(mouse, { x, y, hasMoved: true });
  setVariables({ mouseX: x, mouseY: y, winMouseX: x, winMouseY: y, movedX, movedY });
  if (!mouse.hasEntered) {
    mouse.hasEntered = true;
    setVariables({ pmouseX: x, pmouseY: y, pwinMouseX: x, pwinMouseY: y });
    tell("mouseover", {});
  }
  tell(
    "mousemove",
    { movementX: movedX, movementY: movedY },
    ...(api.mouseIsPressed ? ["mouseDragged", "touchMoved"] : ["mouseMoved"]),
  );
}

/** @type {(name: string, isDown: boolean) => void} */
function button(name, isDown) {
  const details = { button: name === "left" ? 0 : 2 };
  setVariables({
    mouseIsPressed: isDown,
    mouseButton: facts.isSecondVersion ? { ...api.mouseButton, [name]: isDown } : name,
  });
  if (isDown) return tell("mousedown", details, "mousePressed", "touchStarted");
  tell("mouseup", details, "mouseReleased", "touchEnded");
  if (name !== "left") return;
  tell("click", details, "mouseClicked");
  const isDouble = clock.now - mouse.lastClick <= DOUBLE_CLICK;
  mouse.lastClick = isDouble ? -Infinity : clock.now;
  if (isDouble) tell("dblclick", details, "doubleClicked");
}

/** @param {string} name */
function keyNamed(name) {
  if (name === "space") return { key: " ", keyCode: 32, code: "Space" };
  if (name === "shift" && !isOld) return { key: "Shift", keyCode: 16, code: "ShiftLeft" };
  if (name in NAMED_KEYS) return { key: NAMED_KEYS[name][2], keyCode: NAMED_KEYS[name][1], code: NAMED_KEYS[name][2] };
  const [symbol, isShifted, upper] = [
    SYMBOLS.find((pair) => pair.slice(0, 2).includes(name)),
    keysDown.has("shift"),
    name.toUpperCase(),
  ];
  if (!symbol) return { key: isShifted ? upper : name, keyCode: upper.charCodeAt(0), code: `Key${upper}` };
  return {
    key: isShifted && /\d/.test(name) ? symbol[1] : name,
    keyCode: Number(symbol.slice(2)),
    code: /\d/.test(symbol[0]) ? `Digit${symbol[0]}` : isOld ? name : SYMBOL_CODES[SYMBOLS.indexOf(symbol)],
  };
}

/** @type {(name: string, isDown: boolean) => void} */
function key(name, isDown) {
  const details = keysDown.get(name) ?? keyNamed(name);
  if (isSecond && !isDown) return release(name, details);
  if (isDown) keysDown.set(name, details);
  else keysDown.delete(name);
  setVariables({
    key: details.key,
    keyCode: details.keyCode,
    keyIsPressed: keysDown.size > 0,
    isKeyPressed: keysDown.size > 0,
  });
  if (facts.isSecondVersion) setVariable("code", details.code);
  tell(isDown ? "keydown" : "keyup", { ...details, which: details.keyCode }, isDown ? "keyPressed" : "keyReleased");
  if (isDown && (details.key.length === 1 || name === "enter")) tell("keypress", details, "keyTyped");
}

/**
 * p5.js 2 tells the sketch first, and then goes back to the last key that is still down, or to none.
 * @type {(name: string, details: { keyCode: number }) => void}
 */
function release(name, details) {
  keysDown.delete(name);
  tell("keyup", { ...details, which: details.keyCode }, "keyReleased");
  const { key = "", code = "" } = [...keysDown.values()].at(-1) ?? {};
  setVariables({ key, code, keyIsPressed: keysDown.size > 0, isKeyPressed: keysDown.size > 0 });
}

/** How loud the take's song or room is in this frame. */
const music = { level: 0, bass: 0, mid: 0, treble: 0 };

/**
 * The global of that name. A sketch sets its `onNote`.
 * @type {{ music: typeof music, onNote?: (pitch: number, strength: number) => void }}
 */
export const wanderbook = { music };

/** @param {UserEvent} event */
export function feel(event) {
  switch (event.type) {
    case "move":
      return move(event.x, event.y);
    case "press":
    case "release":
      return button(event.name, event.type === "press");
    case "key":
    case "keyUp":
      return key(event.name, event.type === "key");
    case "wheel": {
      const [deltaX, deltaY] = [event.x * PIXELS_TO_A_NOTCH, event.y * PIXELS_TO_A_NOTCH];
      return tell("wheel", { delta: deltaY, deltaX, deltaY }, "mouseWheel");
    }
    case "note":
      return wanderbook.onNote?.(event.pitch, event.strength);
    case "music":
      return Object.assign(music, event.levels);
    case "control":
      return changeControl(event.name, event.value);
  }
}

/** After each `draw`. */
export function rememberMouse() {
  if (!mouse.hasMoved) return;
  mouse.hasMoved = false;
  setVariables({ pmouseX: mouse.x, pmouseY: mouse.y, pwinMouseX: mouse.x, pwinMouseY: mouse.y, movedX: 0, movedY: 0 });
}
