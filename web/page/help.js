// How to play with a finger, or with the keys.

import { button, line, make } from "./dom.js";
import { SHORTCUTS } from "./keys.js";
import { adviceFor } from "./tools.js";

const WITHOUT_A_MOUSE = [
  ["arrows", "move a pointer; hold Shift if the sketch uses them"],
  ["Enter", "click there; hold Shift if the sketch uses it"],
  ["Tab", "go to the controls"],
  ["Esc", "come back to the piece"],
];

const LIVE = [
  ["0 to 9", "glide to a preset"],
  ["T", "tap the tempo"],
  ["B", "fade to black, or back"],
];

/** @param {string[][]} rows */
const table = (rows) => make("dl", {}, ...rows.flatMap(([name, does]) => [make("dt", {}, name), make("dd", {}, does)]));

/** @param {import("../protocol.js").About} sketch */
export function showHelp({ controls, keys, tools }) {
  const ours = [...SHORTCUTS].filter(([key]) => !keys.includes(key));
  const rows = [...ours.map(([key, [does]]) => [key[0].toUpperCase() + key.slice(1), does]), ...WITHOUT_A_MOUSE];
  if (!keys.includes("t")) rows.splice(ours.length, 0, ...LIVE);
  const dialog = make(
    "dialog",
    { ariaLabel: "help", onclose: () => dialog.remove() },
    line(
      make("h2", { className: "wide" }, "how to play"),
      button("close", () => dialog.close()),
    ),
    make("p", {}, controls),
    make("div", { className: "for-touch" }, table(tools.map(({ name, does }) => [name, adviceFor(does)]))),
    make("p", { className: "quiet" }, "Tap or click the name of a setting to read about it."),
    table(rows),
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
