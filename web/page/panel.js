// The panel, made from the sketch's declarations.

import { makeControl } from "./controls.js";
import { button, field, line, make, menu, picker, row, showChoice, showText, showValue } from "./dom.js";
import { drawReadout } from "./readouts.js";

/** The rest start folded. */
const OPEN_SECTIONS = 2;
const READOUTS_EVERY = 250;
const SONG_ENDINGS = ["wav", "flac", "ogg", "oga", "mp3", "m4a", "aiff", "aif", "caf"];
const TOUCH = "Here, tap to click, and rest a finger first to drag.";

/** @param {import("../messages.js").Declarations} sketch @param {import("./sketch.js").Session} session @param {HTMLElement} saving */
export function makePanel(sketch, session, saving) {
  const { send, sendWith } = session;
  const seed = field({}, (text) => send({ do: "restart", seed: text }));
  const preset = menu([["defaults", ""], ...sketch.presets], (name) => send({ do: "preset", name: name || null }));
  const shape = menu(sketch.shapes, (size) => send({ do: "reshape", size }));
  const [song, noSong] = [
    make("output", { className: "quiet wide" }),
    button("remove", () => send({ do: "song", path: null }), "remove the song"),
  ];
  const readouts = make("div", { ariaLabel: "readouts", role: "group" });
  const controls = sketch.params.map((param, index) => makeControl(param, index, sketch, session));
  const titleOf = (/** @type {number} */ index) => sketch.params[index].section ?? "parameters";
  const sections = [...new Set(controls.map((_, index) => titleOf(index)))].map((title, place) => {
    const own = controls.filter((_, index) => titleOf(index) === title).map((control) => control.element);
    return { own, element: make("details", { open: place < OPEN_SECTIONS }, make("summary", {}, title), ...own) };
  });
  const open = picker("open", "open a take, a song, or a file for a parameter", [], (files) =>
    sendWith(files, (path) => ({ do: "open", path })),
  );
  const onTouch = /\barrow/i.test(sketch.controls) ? "Here, swipe to steer, and tap for Enter." : TOUCH;

  const element = make(
    "div",
    { className: "scroll" },
    line(
      make("h1", { className: "wide" }, sketch.name),
      open,
      make("a", { className: "button", href: "#gallery" }, "gallery"),
    ),
    make("p", { className: "quiet" }, sketch.controls, matchMedia("(pointer: coarse)").matches && ` ${onTouch}`),
    row(
      "seed",
      seed,
      button("new", () => send({ do: "restart", seed: null }), "new seed"),
      button("restart", () => send({ do: "restart", seed: seed.value })),
    ),
    row(
      "preset",
      preset,
      button("reset", () => send({ do: "reset" }), "reset every parameter"),
    ),
    row("canvas", shape),
    row(
      "song",
      song,
      noSong,
      picker("file", "a file for the song", SONG_ENDINGS, (files) => sendWith(files, (path) => ({ do: "song", path }))),
    ),
    readouts,
    ...sections.map((section) => section.element),
    saving,
  );

  let readAt = -Infinity;
  /** @param {import("../messages.js").Status} status */
  const show = (status) => {
    showValue(seed, String(status.seed));
    showChoice(preset, status.isAsPreset ? (status.preset ?? "") : `${status.preset ?? "defaults"}, changed`);
    showChoice(shape, status.shape);
    showText(song, status.song ?? "none");
    noSong.hidden = !status.song;
    controls.forEach((control, index) => control.show(status.params[index]));
    for (const { own, element } of sections) element.hidden = own.every((control) => control.hidden);
    if (performance.now() - readAt < READOUTS_EVERY) return;
    readAt = performance.now();
    readouts.replaceChildren(...status.readouts.map(drawReadout));
  };
  return { element, show };
}
