// A number's slider and field, and how it moves by itself.

import { button, drawn, field, line, make, menu, row, showChoice, showValue, throttled } from "./dom.js";

/** A slider has this many places, and is heard this often, in milliseconds. Both keep a link short. */
const [PLACES, SLIDE_EVERY] = [200, 85];
const WAVES = ["sine", "triangle", "saw", "noise"];
/** @type {[string, string][]} */
const MOTIONS = [
  ["still", "none"],
  ["a smooth wave", "sine"],
  ["an even wave", "triangle"],
  ["a sawtooth", "saw"],
  ["wandering", "noise"],
  ["keyframes", "keys"],
  ["the song's level", "level"],
  ["the song's bass", "bass"],
  ["the song's middle", "mid"],
  ["the song's treble", "treble"],
  ["the pointer, across", "x"],
  ["the pointer, down", "y"],
];

/**
 * @param {import("../messages.js").Declaration} param
 * @param {(value: string) => void} set
 * @param {(motion: string) => void} move
 * @returns {import("./controls.js").Control}
 */
export function numberControl({ label, type, slider: [least, most], min, max, logarithmic, restarts }, set, move) {
  const isWhole = type === "integer";
  const tidy = (/** @type {number} */ number) => (isWhole ? Math.round(number) : Number(number.toPrecision(3)));
  // A logarithmic slider may start at 0, so it is one of the number plus a little.
  const lift = least > 0 ? 0 : (most - least) / 100 - least;
  const valueAt = (/** @type {number} */ place) =>
    logarithmic ? (least + lift) * ((most + lift) / (least + lift)) ** (place / PLACES) - lift : place;
  const placeOf = (/** @type {number} */ value) =>
    logarithmic
      ? (PLACES * Math.log((value + lift) / (least + lift))) / Math.log((most + lift) / (least + lift))
      : value;
  const step = logarithmic ? 1 : Math.max((most - least) / PLACES, isWhole ? 1 : 0);
  let [current, isHeld] = [least, false];

  const slide = throttled(SLIDE_EVERY, set);
  const rail = make("input", {
    type: "range",
    min: String(placeOf(least)),
    max: String(placeOf(most)),
    step: String(isWhole && !logarithmic ? 1 : step),
  });
  rail.oninput = () => {
    const [value, isRising] = [tidy(valueAt(rail.valueAsNumber)), rail.valueAsNumber > placeOf(current)];
    // By key, a step that is too small to change a whole number would never get anywhere.
    const moved = isWhole && value === current && !isHeld ? current + (isRising ? 1 : -1) : value;
    slide((typed.value = String(Math.min(Math.max(Number(moved.toFixed(9)), least), most))));
  };
  rail.onpointerdown = rail.onpointerup = rail.onpointercancel = (event) => (isHeld = event.type === "pointerdown");
  const typed = field(
    { type: "number", min: String(min), max: String(max), step: "any", ariaLabel: `${label}, exactly` },
    set,
  );

  const kind = menu(MOTIONS, (name) => {
    const [from, to] = [tidy(current), tidy((current + (current - least > most - current ? least : most)) / 2)];
    const rest =
      name === "keys" ? `0s:${from} 4s:${to} 8s:${from}` : `${from}..${to}${WAVES.includes(name) ? " 4s" : ""}`;
    move(name === "none" ? name : `${name} ${rest}`);
  });
  kind.ariaLabel = `how ${label} moves`;
  const details = field({ ariaLabel: `the range and time of the motion of ${label}` }, (text) =>
    move(`${kind.value} ${text}`),
  );
  const editor = Object.assign(line(kind, details), { hidden: true });
  editor.classList.add("across");
  const toggle = button(
    "",
    () => (toggle.ariaExpanded = String(!(editor.hidden = !editor.hidden))),
    `have ${label} move`,
  );
  toggle.append(
    drawn(
      "svg",
      { width: 14, height: 14, "aria-hidden": "true" },
      drawn("path", { d: "M1 7q3-8 6 0t6 0", fill: "none", stroke: "currentColor", "stroke-width": 1.5 }),
    ),
  );
  Object.assign(toggle, { hidden: restarts, ariaExpanded: "false" });

  const element = row(label, rail, typed, toggle);
  element.append(editor);
  return {
    element,
    show({ value, motion }) {
      current = Number(value);
      if (!isHeld) showValue(rail, String(placeOf(current)));
      rail.ariaValueText = String(tidy(current));
      showValue(typed, String(isWhole ? current : Number(current.toPrecision(4))));
      const [name, ...rest] = (motion ?? "none").split(" ");
      showChoice(kind, name);
      showValue(details, rest.join(" "));
      details.hidden = !motion;
      toggle.classList.toggle("moving", Boolean(motion));
    },
  };
}
