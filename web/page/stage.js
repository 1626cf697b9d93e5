// The piece, and all that lies over it: its hint, alarms, and the offer of sound.

/** @import { Alarm, Status } from "../protocol.js" */
import { button, cssColor, list, make, showText } from "./dom.js";
import { makeGestures } from "./gestures.js";
import { followKeys, isInEditor } from "./keys.js";
import { followPointer } from "./pointer.js";
import { makeTools } from "./tools.js";

/** In pixels. A phone has more than it can draw at 60 frames a second. */
const MOST_AREA = 1200 * 1200;
const BY_KEYS = "Shift with the arrow keys moves a pointer, and Shift with Enter clicks. Press ? for the other keys.";

/** @param {Alarm} alarm */
function makeAlarm({ trouble, advice }) {
  const words = [make("p", { className: "trouble" }, trouble), make("p", { className: "quiet" }, advice)];
  return { element: make("div", {}, ...words), show() {} };
}

/** @param {import("./sketch.js").Session} session @param {boolean} isScript @param {AbortSignal} signal */
export function makeStage(session, isScript, signal) {
  const canvas = make("canvas", { tabIndex: 0, role: "application" });
  const alarms = list(make("div", { className: "alarms", role: "alert" }), (alarm) => alarm.trouble, makeAlarm);
  const [usualHint, touchHint] = [make("span", { className: "for-mouse" }), make("span", { className: "for-touch" })];
  const hint = make("p", { className: "hint", hidden: true }, usualHint, touchHint);
  // Any press wakes the sound. This is one that does nothing else.
  const sound = Object.assign(
    button("turn the sound on", () => {}),
    { className: "sound", hidden: true },
  );
  sound.dataset.emphasis = "accent";
  const piece = make("div", { className: "piece" }, canvas, hint, make("p", { className: "hint for-keys" }, BY_KEYS));
  const element = make("div", { className: "stage" }, piece, sound, alarms.element);
  const gestures = makeGestures(session, isScript);
  const tools = makeTools(gestures);
  const keys = followKeys(canvas, session, gestures, tools, signal);
  followPointer(element, canvas, gestures, tools);

  return {
    element,
    piece,
    canvas,
    tools,
    showAlarms: alarms.show,
    /** How many pixels there are for the picture. */
    room() {
      const sides = [element.clientWidth, element.clientHeight];
      const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_AREA) / Math.min(...sides));
      const [width, height] = sides.map((side) => Math.max(Math.round(side * scale) || 0, 16));
      return { width, height };
    },
    introduce() {
      if (!isInEditor()) canvas.focus({ preventScroll: true });
    },
    /** @param {Status} status */
    show({ sketch, shape, surround, hint: words }) {
      const label = `${sketch.about} ${sketch.controls} ${BY_KEYS}`;
      if (canvas.ariaLabel !== label) canvas.ariaLabel = label;
      // A script shows only as it runs that it wants the keys.
      keys.claim(sketch.keys);
      tools.show(sketch.tools);
      element.style.background = cssColor(surround);
      element.style.setProperty("--aspect", String(shape.width / shape.height));
      hint.hidden = !words;
      showText(usualHint, words?.usual ?? "");
      showText(touchHint, words?.byTouch ?? "");
      sound.hidden = !session.speakers.isMissed;
    },
  };
}
