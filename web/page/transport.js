// The timeline under the stage, and the line below it that says how things stand. Its height never changes.

/** @import { Act, Status } from "../protocol.js" */
import { button, drawn, line, make, showText } from "./dom.js";
import { makeLine } from "./panel.js";
import { makeSlider } from "./slider.js";
import { makeControl } from "./widgets.js";

/** In milliseconds. */
const SEEK_EVERY = 100;
/** In frames. One is too small a step for a key. @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -60, ArrowRight: 60 };

/** @param {import("./sketch.js").Session} session @param {import("./dom.js").Child[]} openers The buttons for what is out of sight. */
export function makeTransport(session, ...openers) {
  const { send, speakers } = session;
  const mute = button("mute", () => speakers.toggleMute());
  const slider = makeSlider(SEEK_EVERY, (frames) => send({ do: "seek", frames }));
  slider.element.ariaLabel = "timeline";
  slider.element.onkeydown = (event) => {
    if (!(event.key in KEY_STEPS) || !document.body.classList.contains("tabbing")) return;
    event.preventDefault();
    slider.moveTo(slider.element.valueAsNumber + KEY_STEPS[event.key]);
  };
  /** @type {Record<Act, SVGElement>} */
  const marks = { touch: drawn("path", { stroke: "var(--quiet)" }), change: drawn("path", { stroke: "var(--gold)" }) };
  const acts = drawn("svg", { preserveAspectRatio: "none", "aria-hidden": "true" }, marks.touch, marks.change);
  const controls = line(mute, make("div", { className: "timeline wide" }, acts, slider.element), ...openers);
  const [underWay, clock] = [makeLine(session), make("span", { className: "quiet" })];
  const standing = make("p", { className: "quiet wide", role: "status" });
  const below = make("div", { className: "line standing" }, underWay.element, standing, clock);
  /** @type {ReturnType<typeof makeControl> | undefined} */
  let pause;
  let actsShown = "";

  return {
    element: make("div", { className: "transport" }, controls, below),
    /** @param {Status} status */
    show({ position, length, takeFile, panel: { transport } }) {
      if (!pause) {
        pause = makeControl(transport.pause, session);
        controls.prepend(pause.element);
      }
      pause.show(transport.pause);
      showText(mute, speakers.isMuted ? "unmute" : "mute");
      underWay.show(transport.underWay);
      showText(standing, transport.standing);
      showText(clock, transport.clock);
      slider.show(position, length, transport.clock);
      acts.setAttribute("viewBox", `0 0 ${Math.max(length, 1)} 1`);
      const actsNow = `${takeFile} ${transport.acts.length}`;
      if (actsNow === actsShown) return;
      actsShown = actsNow;
      for (const [kind, path] of Object.entries(marks)) {
        const own = transport.acts.filter(([, act]) => act === kind);
        path.setAttribute("d", own.map(([frame]) => `M${frame} 0v1`).join(""));
      }
    },
  };
}
