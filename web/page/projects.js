// The sketches that the user has written here, in the gallery. `editor/project.js` says how they are stored.

import { button, line, make } from "./dom.js";
import { say } from "./notices.js";
import { Writer, paths, read, readAll } from "./store.js";

/** @param {string} id @param {string} name */
async function remove(id, name) {
  if (!confirm(`Delete ${name}, and every version of it?`)) return;
  const own = (await paths()).filter((path) => path.startsWith(`code/${id}/`));
  await new Writer(await readAll([`code/${id}/draft`])).write(new Map(own.map((path) => [path, undefined])));
  say(`Deleted ${name}.`);
}

export function makeProjects() {
  const cards = make("ul", { className: "cards small" });
  const summary = make("summary");
  const element = make("details", { open: true, hidden: true }, summary, cards);

  /** @param {{ id: string, name: string, when: number }} project */
  async function makeCard({ id, name, when }) {
    const jpeg = await read(`code/${id}/picture`);
    const src = jpeg && URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
    const link = make(
      "a",
      { href: `#code=${id}` },
      src ? make("img", { src, alt: "", onload: () => URL.revokeObjectURL(src) }) : make("div", { className: "blank" }),
      make("span", {}, name),
      make(
        "span",
        { className: "quiet" },
        new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
      ),
    );
    return make("li", {}, link, line(button("delete", () => remove(id, name).then(refresh), `delete ${name}`)));
  }

  async function refresh() {
    const drafts = await readAll((await paths()).filter((path) => /^code\/\w+\/draft$/.test(path)));
    const all = [...drafts].map(([path, json]) => ({
      ...JSON.parse(new TextDecoder().decode(json)),
      id: path.split("/")[1],
    }));
    cards.replaceChildren(...(await Promise.all(all.sort((one, other) => other.when - one.when).map(makeCard))));
    summary.textContent = `your sketches (${all.length})`;
    element.hidden = all.length === 0;
  }

  return { element, refresh };
}
