// Every version that has run, each with its picture.

/** @import { Code } from "../messages.js" */
/** @import { Project, Stored } from "./project.js" */
import { button, line, make } from "../page/dom.js";

const AT_A_TIME = 24;

/** The first line in which a version differs from the one before. @param {Stored} stored @param {Stored} [earlier] */
function changeIn(stored, earlier) {
  if (!earlier) return "the first";
  const before = new Map(earlier.files);
  for (const [name, text] of stored.files) {
    const old = before.get(name);
    if (old === undefined) return `added ${name}`;
    if (typeof text !== "string" || typeof old !== "string" || text === old) continue;
    const [lines, oldLines] = [text.split("\n"), old.split("\n")];
    const at = lines.findIndex((own, at) => own !== oldLines[at]);
    const gone = oldLines.slice(at < 0 ? lines.length : at).find((own) => own.trim());
    const added = lines.slice(at).find((own) => own.trim());
    return (lines.length < oldLines.length ? `cut ${gone?.trim() ?? "a blank line"}` : (added?.trim() ?? "")).slice(
      0,
      80,
    );
  }
  return "other files";
}

/** @param {HTMLElement} parent @param {Project} project @param {(code: Code) => void} restore */
export async function showVersions(parent, project, restore) {
  const times = project.id ? await project.versionTimes() : [];
  const [cards, more] = [make("ul", { className: "cards small" }), button("older ones", showMore)];
  const advice =
    times.length > 0
      ? "Choose one to go back to it. The rest are still kept, and so is your code as it is now."
      : "There are none yet. Each change that runs makes one.";
  const dialog = make(
    "dialog",
    { className: "versions", ariaLabel: "versions", onclose: () => dialog.remove() },
    line(
      make("h2", { className: "wide" }, `versions (${times.length})`),
      button("close", () => dialog.close()),
    ),
    make("p", { className: "quiet" }, advice),
    cards,
    more,
  );

  async function showMore() {
    const start = cards.children.length;
    const versions = await Promise.all(times.slice(start, start + AT_A_TIME + 1).map((time) => project.version(time)));
    for (const [place, { stored, jpeg }] of versions.slice(0, AT_A_TIME).entries()) {
      const src = jpeg && URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
      const choose = async () => {
        dialog.close();
        restore({ ...(await project.codeOf(stored)), name: project.code.name });
      };
      const card = make(
        "button",
        { type: "button", onclick: choose },
        src
          ? make("img", { src, alt: "", onload: () => URL.revokeObjectURL(src) })
          : make("div", { className: "blank" }),
        make("span", {}, new Date(stored.when).toLocaleString([], { dateStyle: "short", timeStyle: "medium" })),
        make("code", {}, changeIn(stored, versions[place + 1]?.stored) || "a blank line"),
      );
      cards.append(make("li", {}, card));
    }
    more.hidden = cards.children.length === times.length;
  }

  await showMore();
  parent.append(dialog);
  dialog.showModal();
}
