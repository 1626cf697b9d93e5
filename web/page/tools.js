// The buttons that choose what a finger does, and those that stand in for keys.

/** @import { Tool, ToolUse } from "../protocol.js" */
import { button, make } from "./dom.js";

/** @type {Record<string, string>} */
const ADVICE = {
  pointer: "Tap to click, slide to point, and rest a finger first to drag.",
  arrows: "Swipe to steer, anywhere round the piece.",
  left: "Your finger is the mouse: tap, or drag.",
  right: "Your finger is the right button.",
};

/** @param {ToolUse} use */
export const adviceFor = (use) => (typeof use === "string" ? ADVICE[use] : `The same as the ${use.key} key.`);

/** @param {import("./gestures.js").Gestures} gestures */
export function makeTools(gestures) {
  const element = make("div", { className: "tools", role: "group", ariaLabel: "what a finger does" });
  /** @type {Tool[]} */
  let all = [];
  /** @type {ToolUse} */
  let chosen = "pointer";

  /** @param {ToolUse} use */
  function choose(use) {
    if (typeof use !== "string") return gestures.strike(use.key);
    chosen = use;
    for (const [at, { does }] of all.entries()) {
      if (typeof does === "string") element.children[at].ariaPressed = String(does === use);
    }
  }

  return {
    element,
    chosen: () => chosen,
    isSteered: () => all.some(({ does }) => does === "arrows"),
    /** Whether the sketch has a use of its own for Enter. */
    wantsEnter: () => all.some(({ does }) => does === "arrows" || (typeof does !== "string" && does.key === "enter")),
    advice: () => adviceFor(chosen),
    /** @param {Tool[]} tools */
    show(tools) {
      if (JSON.stringify(tools) === JSON.stringify(all)) return;
      all = tools;
      element.replaceChildren(...tools.map(({ name, does }) => button(name, () => choose(does))));
      element.hidden = tools.length === 1 && typeof tools[0].does === "string";
      choose(tools.find(({ does }) => typeof does === "string")?.does ?? "pointer");
    },
  };
}
