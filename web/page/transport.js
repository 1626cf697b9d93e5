// The timeline under the canvas, and the line of news below it.

import { button, drawn, line, make, showText, showValue, throttled } from "./dom.js";

const NEWS_LASTS = 12_000;
const REPLAYING = "Replaying. Click, or move a slider, to take over from here.";

const clock = (/** @type {number} */ frames) =>
  `${Math.floor(frames / 3600)}:${String(Math.floor(frames / 60) % 60).padStart(2, "0")}`;

/** @param {import("./sketch.js").Session} session */
export function makeTransport({ send, speakers }) {
  const pause = button("pause", () => send({ do: "togglePause" }));
  const mute = button("mute", () => {
    speakers.isMuted = !speakers.isMuted;
    showText(mute, speakers.isMuted ? "unmute" : "mute");
  });
  const seek = throttled(100, (/** @type {number} */ frames) => send({ do: "seek", frames }));
  let isHeld = false;
  const slider = make("input", {
    type: "range",
    min: "0",
    ariaLabel: "timeline",
    oninput: () => seek(slider.valueAsNumber),
  });
  slider.onpointerdown =
    slider.onpointerup =
    slider.onpointercancel =
      (event) => (isHeld = event.type === "pointerdown");
  // One frame is too small a step for a key.
  slider.onkeydown = (event) => {
    const step = { ArrowLeft: -60, ArrowRight: 60 }[event.key];
    if (!step) return;
    event.preventDefault();
    slider.valueAsNumber += step;
    seek(slider.valueAsNumber);
  };
  const [touches, changes] = ["--quiet", "--gold"].map((color) => drawn("path", { stroke: `var(${color})` }));
  const acts = drawn("svg", { preserveAspectRatio: "none", "aria-hidden": "true" }, touches, changes);
  const [time, news] = [make("span", { className: "quiet" }), make("p", { className: "quiet", role: "status" })];
  let [saidAt, actsShown] = [-Infinity, ""];

  return {
    element: make(
      "div",
      { className: "transport" },
      line(pause, mute, make("div", { className: "timeline wide" }, acts, slider), time),
      news,
    ),
    /** @param {string} text @param {boolean} isTrouble */
    say(text, isTrouble) {
      saidAt = performance.now();
      news.className = isTrouble ? "trouble" : "quiet";
      showText(news, text);
    },
    /** @param {import("../messages.js").Status} status */
    show({ isPaused, isSeeking, position, length, file, acts: all }) {
      showText(pause, isPaused ? "play" : "pause");
      showText(time, `${clock(position)} / ${clock(length)}`);
      if (!isHeld) {
        Object.assign(slider, { max: String(length), ariaValueText: clock(position) });
        showValue(slider, String(position));
      }
      acts.setAttribute("viewBox", `0 0 ${Math.max(length, 1)} 1`);
      if (actsShown !== (actsShown = `${file} ${all.length}`)) {
        for (const path of [touches, changes])
          path.setAttribute(
            "d",
            all.map(([frame, isChange]) => (isChange === (path === changes) ? `M${frame} 0v1` : "")).join(""),
          );
      }
      if (performance.now() - saidAt < NEWS_LASTS) return;
      news.className = "quiet";
      showText(news, isSeeking ? "Seeking…" : isPaused ? "Paused." : position < length ? REPLAYING : "Live.");
    },
  };
}
