// Where the parts of the session's panel go.

/** @import { Control, Row, Section, Status } from "../protocol.js" */
/** @import { View } from "./dom.js" */
/** @import { Session } from "./sketch.js" */
import { button, line, list, make, showText } from "./dom.js";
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
  const help = make("p", { className: "quiet wide below", hidden: true });
  const trouble = make("p", { className: "trouble wide below", role: "alert" });
  // A finger cannot hover.
  const onclick = () => (help.hidden = !help.hidden || !help.textContent);
  const labels = label !== null && make("div", { className: "lines label", onclick }, title, paramName);
  const element = make("div", { className: labels ? "row" : "" }, labels, lines.element, help, trouble);
  return {
    element,
    show(row) {
      showText(title, row.label ?? "");
      showText(paramName, row.paramName ?? "");
      showText(trouble, row.trouble ?? "");
      lines.show(row.lines);
      if (element.title === row.help) return;
      element.title = help.textContent = row.help;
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
 * On a small screen it is out of sight, until its `opener` is pressed.
 * @param {Session} session
 * @param {HTMLElement} link
 * @param {() => string} adviseFinger
 * @returns {View<Status> & { opener: HTMLElement, reveal: () => void }}
 */
export function makePanel(session, link, adviseFinger) {
  const opener = button("settings", () => {
    opener.ariaExpanded = String(element.parentElement?.classList.toggle("with-panel"));
  });
  Object.assign(opener, { className: "opener", ariaExpanded: "false" });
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
    make("footer", {}, link, foot.element),
  );
  return {
    element,
    opener,
    reveal: () => void (opener.ariaExpanded === "false" && opener.click()),
    show({ sketch, panel }) {
      sketchName = sketch.name;
      showText(name, sketch.name);
      showText(touchAdvice, adviseFinger());
      top.show(panel.top);
      sections.show(panel.sections);
      options.show(panel.saveOptions);
      saving.hidden = panel.saveOptions.length === 0;
      foot.show(panel.foot);
    },
  };
}
