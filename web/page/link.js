// Copying the link, and a field that shows it until the take has changed.

import { button, line, make } from "./dom.js";
import { say } from "./notices.js";

/** @param {import("./sketch.js").Session} session @param {() => void} reveal Brings the field into sight. */
export function makeLinkField({ send }, reveal) {
  const address = make("input", { type: "text", className: "wide", readOnly: true, ariaLabel: "the link" });
  address.onfocus = () => address.select();
  const element = line(address, button("close", hide, "close the link"));
  hide();

  function hide() {
    element.hidden = true;
  }

  function chooseFile() {
    send({ do: "enter", field: { save: "kind" }, text: "HTML file" });
    return "Save the HTML file instead: it plays anywhere, with everything inside.";
  }

  return {
    element,
    hide,
    /** @param {string} why */
    refuse: (why) => say(`No link can be made: ${why}. ${chooseFile()}`, "alarm"),
    /** @param {import("../protocol.js").Link} link */
    async copy(link) {
      const warning =
        link.isLong && `It has ${link.address.length} characters, and some programs will cut it. ${chooseFile()}`;
      address.value = link.address;
      element.hidden = false;
      let said = "The link is copied.";
      try {
        await navigator.clipboard.writeText(link.address);
      } catch {
        said = "Copy the link from its field.";
        reveal();
        address.focus();
      }
      say(`${said} ${warning || "It replays all that you have done."}`, warning ? "alarm" : "plain");
    },
  };
}
