// Where the parts of the session's panel go.

/** @import { Alarm, Control, Row, Section, Status } from "../protocol.js" */
/** @import { View } from "./dom.js" */
/** @import { Session } from "./sketch.js" */
import { line, list, make, showText } from "./dom.js";
import { makeControl } from "./widgets.js";

/** @param {Session} session @returns {View<Control[]>} */
export function makeLine(session) {
  const keyOf = (/** @type {Control} */ control) => `${control.widget.kind} ${control.name}`;
  return list(line(), keyOf, (control) => makeControl(control, session));
}

/** @param {Row} first @param {Session} session @returns {View<Row>} */
function makeRow({ label }, session) {
  const [title, paramName] = [make("span"), make("span", { className: "quiet" })];
  const lines = list(
    make("div", { className: "lines" }),
    (/** @type {Control[]} */ _, place) => String(place),
    () => makeLine(session),
  );
  const labels = label !== null && make("div", { className: "lines label" }, title, paramName);
  const element = make("div", { className: labels ? "row" : "" }, labels, lines.element);
  return {
    element,
    show(row) {
      showText(title, row.label ?? "");
      showText(paramName, row.paramName ?? "");
      lines.show(row.lines);
      if (element.title === row.help) return;
      element.title = row.help;
      element.querySelector("input, select")?.setAttribute("aria-description", row.help);
    },
  };
}

/** @param {Session} session @returns {View<Row[]>} */
function makeRows(session) {
  const keyOf = (/** @type {Row} */ row) => `${row.key} ${row.label === null}`;
  return list(make("div", { className: "rows" }), keyOf, (row) => makeRow(row, session));
}

/** @param {string} title @param {boolean} open @param {HTMLElement} contents */
const folding = (title, open, contents) => make("details", { open }, make("summary", {}, title), contents);

/** @param {Section} first @param {Session} session @returns {View<Section>} */
function makeSection({ title, startsOpen }, session) {
  const rows = makeRows(session);
  return {
    element: title === null ? rows.element : folding(title, startsOpen, rows.element),
    show: (section) => rows.show(section.rows),
  };
}

/**
 * @param {Session} session
 * @param {HTMLElement} downloads Their progress, and the link.
 * @returns {View<Status>}
 */
export function makePanel(session, downloads) {
  const [name, touchAdvice] = [make("h1", { className: "wide" }), make("p", { className: "quiet for-touch" })];
  const [top, options, foot] = [makeLine(session), makeRows(session), makeRows(session)];
  let sketchName = "";
  const sections = list(
    make("div", { className: "rows" }),
    (/** @type {Section} */ section) => `${sketchName} ${section.title}`,
    (section) => makeSection(section, session),
  );
  const saving = folding("saving", false, options.element);
  const element = make(
    "section",
    { className: "panel", ariaLabel: "settings" },
    make("div", { className: "scroll" }, line(name, top.element), touchAdvice, sections.element, saving),
    make("footer", {}, downloads, foot.element),
  );
  return {
    element,
    show({ sketch, panel }) {
      sketchName = sketch.name;
      showText(name, sketch.name);
      showText(touchAdvice, session.touchAdvice());
      top.show(panel.top);
      sections.show(panel.sections);
      options.show(panel.saveOptions);
      saving.hidden = panel.saveOptions.length === 0;
      foot.show(panel.foot);
    },
  };
}

/** Trouble that lasts, over the canvas. @returns {View<Alarm[]>} */
export function makeAlarms() {
  return list(
    make("div", { className: "alarms", role: "alert" }),
    (/** @type {Alarm} */ alarm) => alarm.trouble,
    ({ trouble, advice }) => ({
      element: make("div", {}, make("p", { className: "trouble" }, trouble), make("p", { className: "quiet" }, advice)),
      show() {},
    }),
  );
}
