// Changing the code with the hand: a handle to drag the number that the cursor is in, and a picker for each colour.

/** @import { EditorState } from "@codemirror/state" */
/** @import { EditorView, Tooltip } from "@codemirror/view" */
import { syntaxTree } from "@codemirror/language";
import { Decoration, ViewPlugin, WidgetType, keymap, showTooltip } from "@codemirror/view";
import { make } from "../page/dom.js";

/** @typedef {{ from: number, to: number, text: string }} Found */
/** It is told when a drag begins and ends. @typedef {(isSliding: boolean) => void} Slide */

/** In pixels, for one step of the last digit. */
const STEP = 3;
const COLOR = /^["']#([0-9a-f]{3}|[0-9a-f]{6})["']$/i;
const TAKES_A_COLOR = /\b(background|fill|stroke|color|tint)$/;

/** With its minus, if that is its own. @param {EditorState} state @returns {Found | undefined} */
function numberAt(state) {
  const { head, empty } = state.selection.main;
  const node = /** @type {const} */ ([-1, 1])
    .map((side) => syntaxTree(state).resolveInner(head, side))
    .find(({ name }) => name === "Number");
  if (!node || !empty) return undefined;
  const hasMinus = node.parent?.name === "UnaryExpression" && state.sliceDoc(node.from - 1, node.from) === "-";
  const [from, { to }] = [node.from - Number(hasMinus), node];
  const text = state.sliceDoc(from, to);
  return /^-?\d*\.?\d+$/.test(text) ? { from, to, text } : undefined;
}

/** Moves the number at the cursor by steps of `first`'s last digit. @param {EditorView} view @param {string} first @param {number} steps */
function moveNumber(view, first, steps) {
  const found = numberAt(view.state);
  if (!found) return false;
  const decimals = first.split(".")[1]?.length ?? 0;
  const number = (Number(first) + steps / 10 ** decimals).toFixed(decimals);
  // Two minuses together would mean something else.
  const insert =
    number.startsWith("-") && view.state.sliceDoc(found.from - 1, found.from) === "-" ? ` ${number}` : number;
  const [changes, selection] = [{ from: found.from, to: found.to, insert }, { anchor: found.from + insert.length }];
  if (insert !== found.text) view.dispatch({ changes, selection, userEvent: "input.type" });
  return true;
}

/** @param {Slide} slide */
function numberHandles(slide) {
  /** @type {Tooltip["create"]} */
  function create(view) {
    const dom = make(
      "div",
      { className: "handle", ariaHidden: "true", title: "Drag this, or press Alt with ↑ or ↓." },
      "‹ drag ›",
    );
    dom.onpointerdown = (down) => {
      down.preventDefault();
      const [first, ending] = [numberAt(view.state)?.text ?? "0", new AbortController()];
      const end = () => (ending.abort(), slide(false));
      slide(true);
      addEventListener(
        "pointermove",
        (move) => moveNumber(view, first, Math.round((move.clientX - down.clientX) / STEP)),
        ending,
      );
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, ending);
    };
    return { dom };
  }
  /** @type {(steps: number) => (view: EditorView) => boolean} */
  const by = (steps) => (view) => moveNumber(view, numberAt(view.state)?.text ?? "0", steps);
  return [
    showTooltip.compute(["selection", "doc"], (state) => {
      const found = numberAt(state);
      return found ? { pos: found.from, above: true, create } : null;
    }),
    keymap.of([
      { key: "Alt-ArrowUp", run: by(1), shift: by(10) },
      { key: "Alt-ArrowDown", run: by(-1), shift: by(-10) },
    ]),
  ];
}

/** Each with its colour as a picker has it. @param {EditorState} state @param {{ from: number, to: number }} range */
function colorsIn(state, range) {
  /** @type {(Found & { hex: string })[]} */
  const found = [];
  const isRgb = !/colorMode\((?!RGB\))/.test(state.doc.toString());
  syntaxTree(state).iterate({
    ...range,
    enter({ name, from, to, node }) {
      const text = name === "String" || name === "ArgList" ? state.sliceDoc(from, to) : "";
      const digits = text.match(COLOR)?.[1];
      if (digits)
        found.push({ from, to, text, hex: `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}` });
      const [levels, ...parts] = text.match(/(?<=^\()(\d+), *(\d+), *(\d+)(?=[,)])|(?<=^\()(\d+)(?=\))/) ?? [];
      if (!levels || !isRgb || !TAKES_A_COLOR.test(state.sliceDoc(node.prevSibling?.from, from))) return;
      const inHex = (/** @type {number} */ part) =>
        Math.min(Number(parts[part] ?? parts[3]), 255)
          .toString(16)
          .padStart(2, "0");
      found.push({
        from: from + 1,
        to: from + 1 + levels.length,
        text: levels,
        hex: `#${[0, 1, 2].map(inHex).join("")}`,
      });
    },
  });
  return found;
}

class Swatch extends WidgetType {
  /** @param {string} hex @param {Slide} slide */
  constructor(hex, slide) {
    super();
    this.hex = hex;
    this.slide = slide;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const input = make("input", { type: "color", value: this.hex, tabIndex: -1, ariaLabel: "pick this colour" });
    input.onchange = () => this.slide(false);
    input.oninput = () => {
      const at = view.posAtDOM(input);
      const found = colorsIn(view.state, { from: at, to: at }).find(({ from }) => from === at);
      if (!found) return;
      const levels = [1, 3, 5].map((start) => parseInt(input.value.slice(start, start + 2), 16));
      const insert = found.text.includes("#") ? found.text.replace(/#\w+/, input.value) : levels.join(", ");
      this.slide(true);
      view.dispatch({ changes: { from: found.from, to: found.to, insert }, userEvent: "input.type" });
    };
    return input;
  }

  /** The picker would close if its element were replaced. @param {HTMLElement} input */
  updateDOM(input) {
    Object.assign(input, { value: this.hex });
    return true;
  }
}

/** @param {Slide} slide */
function colorPickers(slide) {
  const swatchesOf = (/** @type {EditorView} */ view) =>
    Decoration.set(
      colorsIn(view.state, view.viewport).map(({ from, hex }) =>
        Decoration.widget({ widget: new Swatch(hex, slide), side: -1 }).range(from),
      ),
      true,
    );
  return ViewPlugin.define(
    (view) => ({
      swatches: swatchesOf(view),
      update({ docChanged, viewportChanged, state, startState }) {
        if (docChanged || viewportChanged || syntaxTree(state) !== syntaxTree(startState))
          this.swatches = swatchesOf(view);
      },
    }),
    { decorations: (plugin) => plugin.swatches },
  );
}

/** @param {Slide} slide */
export const handles = (slide) => [numberHandles(slide), colorPickers(slide)];
