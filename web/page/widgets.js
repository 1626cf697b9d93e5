// The session's controls, as elements. Each is made once, and then shown whatever the session says of it.

/** @import { Control, Deed, Field, Widget } from "../protocol.js" */
/** @import { View } from "./dom.js" */
/** @import { Session } from "./sketch.js" */
import { drawChart } from "./charts.js";
import { field, make, pickFiles, showText, showValue } from "./dom.js";
import { listen } from "./microphone.js";
import { makeSlider } from "./slider.js";

/** How often a slider is heard, in milliseconds. More would make a link long. */
const SLIDE_EVERY = 85;
/** What a phone's keypad has for the point in a number. */
const POINT = (0.5).toLocaleString().includes(",") ? "," : ".";

/** @template {Widget["kind"]} Kind @typedef {View<Extract<Widget, { kind: Kind }> & { refused: string | null }>} WidgetView */
/** Enters text in the control's field. @typedef {(text: string) => void} Enter */

/** @param {Control} first @param {Session} session @returns {View<Control>} */
export function makeControl(first, session) {
  let { widget } = first;
  /** @type {Enter} */
  const enter = (text) => {
    if ("field" in widget) session.send({ do: "enter", field: widget.field, text });
  };
  const view = /** @type {WidgetView<Widget["kind"]>} */ (makeWidget(widget.kind, enter, session));
  const { element, named = element } = view;
  return {
    element,
    show(control) {
      widget = control.widget;
      view.show({ ...widget, refused: control.refused });
      element.classList.toggle("wide", control.isWide);
      if (widget.kind !== "words" && named.ariaLabel !== control.name) named.ariaLabel = control.name;
      if (control.help && element.title !== control.help) element.title = control.help;
    },
  };
}

/** @param {Widget["kind"]} kind @param {Enter} enter @param {Session} session */
function makeWidget(kind, enter, session) {
  switch (kind) {
    case "words":
      return words();
    case "button":
      return button(session);
    case "text":
      return text(enter);
    case "number":
      return number(enter);
    case "slider":
      return slider(enter);
    case "menu":
      return menu(enter);
    case "toggle":
      return toggle(enter);
    case "color":
      return color(enter);
    case "progress":
      return progress();
    case "bars":
    case "curves":
    case "wheel":
      return chart();
  }
}

/** @returns {WidgetView<"words">} */
function words() {
  const element = make("span");
  return {
    element,
    show({ text, emphasis }) {
      showText(element, text);
      element.dataset.emphasis = emphasis;
    },
  };
}

/** @param {Session} session @returns {WidgetView<"button">} */
function button(session) {
  /** @type {Deed | null} */
  let deed = null;
  const element = make("button", { type: "button" });
  element.onclick = () => deed && carryOut(deed, element, session);
  return {
    element,
    show(widget) {
      deed = widget.deed;
      showText(element, widget.text);
      element.disabled = !deed;
      element.dataset.emphasis = widget.emphasis;
      // A page that was opened from a file has no address that anybody else could open.
      if (deed?.kind === "copyLink") element.hidden = location.protocol === "file:";
    },
  };
}

/** @param {Deed} deed @param {HTMLButtonElement} button @param {Session} session */
function carryOut(deed, button, session) {
  switch (deed.kind) {
    case "command":
      return session.send(deed.command);
    case "pickFile":
      return pickFiles(deed.endings, (files) => sendFiles(files, deed.field, session));
    case "listen":
      return listen(deed.index, button, session);
    case "copyLink":
      return session.ask({ type: "link", site: location.href });
    case "download":
      return session.ask({ type: "download" });
    case "downloadStarred":
      return session.ask({ type: "download", isOfStarred: true });
    case "gallery":
      return location.assign("#gallery");
    case "help":
      return session.showHelp();
    // Only the window is offered this.
    case "copyText":
  }
}

/** @param {File[]} files @param {Field | null} field @param {Session} session */
function sendFiles(files, field, session) {
  if (field) session.sendWith(files, (path) => ({ do: "enter", field, text: path }));
  else session.open(files);
}

/** @param {Enter} enter @returns {WidgetView<"text">} */
function text(enter) {
  const element = field({}, enter);
  return {
    element,
    show({ text, hint, refused }) {
      showValue(element, refused ?? text);
      if (element.placeholder !== hint) element.placeholder = hint;
    },
  };
}

/** @param {Enter} enter @returns {WidgetView<"number">} */
function number(enter) {
  // A browser's own field for numbers drops what it cannot read, and so could not say what is wrong.
  const element = field({ className: "number", onfocus: () => element.select() }, (text) =>
    enter(text.replace(POINT, ".")),
  );
  return {
    element,
    show({ number, range: [least], refused }) {
      // A keypad for numbers may have no minus.
      if (least >= 0 && !element.inputMode) element.inputMode = "decimal";
      showValue(element, refused ?? String(number));
    },
  };
}

/** @param {Enter} enter @returns {WidgetView<"slider">} */
function slider(enter) {
  const { element, show } = makeSlider(SLIDE_EVERY, (stop) => enter(String(stop)));
  return { element, show: ({ stop, lastStop, valueText }) => show(stop, lastStop, valueText) };
}

/** @param {Enter} enter @returns {WidgetView<"menu">} */
function menu(enter) {
  const element = make("select", { onchange: () => enter(element.value) });
  let shown = "";
  return {
    element,
    show(widget) {
      const { text, look, items } = widget;
      const json = JSON.stringify(widget);
      if (json === shown && element.selectedOptions[0]?.text === text) return;
      shown = json;
      element.dataset.look = look;
      const options = items.map(({ text, value, obstacle }) =>
        make("option", { text, value, disabled: obstacle !== null, title: obstacle ?? "" }),
      );
      // What is chosen may be none of the items, and then cannot be chosen again.
      const chosen = options.find((_, at) => items[at].text === text) ?? make("option", { text, hidden: true });
      element.replaceChildren(...new Set([...options, chosen]));
      chosen.selected = true;
    },
  };
}

/** @param {Enter} enter @returns {WidgetView<"toggle">} */
function toggle(enter) {
  const box = make("input", { type: "checkbox", onchange: () => enter(String(box.checked)) });
  const words = make("span");
  const element = make("label", { className: "line" }, box, words);
  return {
    element,
    named: box,
    show({ isOn, text }) {
      box.checked = isOn;
      showText(words, text);
    },
  };
}

/** @param {Enter} enter @returns {WidgetView<"color">} */
function color(enter) {
  // A browser's picker knows no opacity, so the colour keeps the one that it has.
  let opacity = "";
  const element = field({ type: "color" }, (color) => enter(color + opacity));
  return {
    element,
    show({ color }) {
      opacity = color.slice("#rrggbb".length);
      showValue(element, color.slice(0, "#rrggbb".length));
    },
  };
}

/** @returns {WidgetView<"progress">} */
function progress() {
  const element = make("progress");
  return { element, show: ({ share }) => (element.value = share) };
}

/** @returns {WidgetView<"bars" | "curves" | "wheel">} */
function chart() {
  const element = make("div", { role: "img" });
  let shown = "";
  return {
    element,
    show(widget) {
      const json = JSON.stringify(widget);
      if (json !== shown) element.replaceChildren(...drawChart(widget));
      shown = json;
    },
  };
}
