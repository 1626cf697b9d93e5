// The timeline under the canvas, and the line of news below it.

/** @import { Act, Emphasis, Status } from "../protocol.js" */
import { button, drawn, line, make, showText, showValue, throttled } from "./dom.js";
import { makeLine } from "./panel.js";
import { makeControl } from "./widgets.js";

/** In milliseconds. */
const [NEWS_LASTS, SEEK_EVERY] = [12_000, 100];
/** In frames. One is too small a step for a key. @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -60, ArrowRight: 60 };

/** @param {import("./sketch.js").Session} session */
export function makeTransport(session) {
  const { send, speakers } = session;
  const mute = button("mute", () => {
    speakers.isMuted = !speakers.isMuted;
    showText(mute, speakers.isMuted ? "unmute" : "mute");
  });
  const seek = throttled(SEEK_EVERY, (/** @type {number} */ frames) => send({ do: "seek", frames }));
  const slider = make("input", { type: "range", min: "0", ariaLabel: "timeline" });
  let isHeld = false;
  slider.oninput = () => seek(slider.valueAsNumber);
  slider.onpointerdown = () => (isHeld = true);
  slider.onpointerup = slider.onpointercancel = () => (isHeld = false);
  slider.onkeydown = (event) => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    slider.valueAsNumber += KEY_STEPS[event.key];
    seek(slider.valueAsNumber);
  };
  /** @type {Record<Act, SVGElement>} */
  const marks = { touch: drawn("path", { stroke: "var(--quiet)" }), change: drawn("path", { stroke: "var(--gold)" }) };
  const acts = drawn("svg", { preserveAspectRatio: "none", "aria-hidden": "true" }, marks.touch, marks.change);
  const clock = make("span", { className: "quiet" });
  const controls = line(mute, make("div", { className: "timeline wide" }, acts, slider), clock);
  const [underWay, news] = [makeLine(session), make("p", { role: "status" })];
  /** @type {ReturnType<typeof makeControl> | undefined} */
  let pause;
  let [saidAt, actsShown] = [-Infinity, ""];

  /** @param {string} text @param {Emphasis} emphasis */
  function showNews(text, emphasis) {
    news.dataset.emphasis = emphasis;
    showText(news, text);
  }

  return {
    element: make("div", { className: "transport" }, controls, line(underWay.element, news)),
    /** @param {string} text @param {Emphasis} emphasis */
    say(text, emphasis) {
      saidAt = performance.now();
      showNews(text, emphasis);
    },
    /** @param {Status} status */
    show({ position, length, takeFile, panel: { transport } }) {
      if (!pause) {
        pause = makeControl(transport.pause, session);
        controls.prepend(pause.element);
      }
      pause.show(transport.pause);
      underWay.show(transport.underWay);
      showText(clock, transport.clock);
      if (!isHeld) {
        Object.assign(slider, { max: String(length), ariaValueText: transport.clock });
        showValue(slider, String(position));
      }
      acts.setAttribute("viewBox", `0 0 ${Math.max(length, 1)} 1`);
      const actsNow = `${takeFile} ${transport.acts.length}`;
      if (actsNow !== actsShown) {
        actsShown = actsNow;
        for (const [kind, path] of Object.entries(marks)) {
          const own = transport.acts.filter(([, act]) => act === kind);
          path.setAttribute("d", own.map(([frame]) => `M${frame} 0v1`).join(""));
        }
      }
      if (performance.now() - saidAt > NEWS_LASTS) showNews(transport.standing, "quiet");
    },
  };
}
