// The sketch's files: a button for each, and the ways to add or remove one.

/** @import { Code } from "../messages.js" */
import { button, line, make, pickFiles } from "../page/dom.js";
import { isLibrary } from "./libraries.js";
import { withFile, withScript, withoutFile } from "./pages.js";
import { isScript } from "./typing.js";

const MOST_MEGABYTES = 64;
const TEXT = /\.(m?js|html?|css|txt|json|csv|tsv|xml|md)$/i;
/** @type {[RegExp, string][]} */
const LOADERS = [
  [/\.(png|jpe?g|gif|webp|svg|bmp)$/i, "loadImage"],
  [/\.(wav|mp3|ogg|flac|m4a|aac)$/i, "loadSound"],
  [/\.(ttf|otf)$/i, "loadFont"],
];

/** What to say in place of a file that is no text. @param {string} name @param {Uint8Array} bytes */
export function describeFile(name, bytes) {
  const call = `${LOADERS.find(([endings]) => endings.test(name))?.[1] ?? "loadBytes"}(${JSON.stringify(name)})`;
  return `${name} has ${Math.ceil(bytes.length / 1000)} kB.\n\nIn p5.js 2, load it in an async setup, with await ${call}.\nIn p5.js 1, call ${call} in preload.`;
}

/** The one to show first: the page's last script. @param {Code} code */
export function mainFile({ entry, files }) {
  const page = isScript(entry) ? "" : String(files.get(entry));
  const scripts = [...files.keys()].filter((name) => isScript(name) && !isLibrary(name) && page.includes(name));
  return (
    scripts.find((name) => name === "sketch.js") ??
    scripts.sort((one, other) => page.indexOf(other) - page.indexOf(one))[0] ??
    entry
  );
}

/**
 * @param {() => Code} current
 * @param {(code: Code, toShow: string) => void} change
 * @param {(trouble: string) => void} refuse
 * @param {() => void} goToCode
 */
export function makeTabs(current, change, refuse, goToCode) {
  const tabs = make("div", { className: "line tabs", role: "group", ariaLabel: "files" });
  let shown = "";

  /** @param {Code} code @param {string} name @param {string | Uint8Array<ArrayBuffer>} contents */
  const added = (code, name, contents) =>
    withFile(isScript(name) && !code.files.has(name) ? withScript(code, name) : code, name, contents);

  function create() {
    const typed = prompt("The new file's name:", "more.js")?.trim();
    if (!typed) return;
    const name = TEXT.test(typed) ? typed : `${typed}.js`;
    if (!/^[\p{L}\p{N}_][\p{L}\p{N}_. -]*$/u.test(name))
      return refuse("A file's name may have only letters, digits, spaces, dots, - and _.");
    change(current().files.has(name) ? current() : added(current(), name, ""), name);
    goToCode();
  }

  /** @param {File[]} files */
  async function add(files) {
    for (const file of files) {
      if (file.size > MOST_MEGABYTES << 20)
        return refuse(`${file.name} is too large: the limit is ${MOST_MEGABYTES} MB.`);
      if (current().files.has(file.name) && !confirm(`Replace ${file.name}?`)) continue;
      const contents = TEXT.test(file.name)
        ? (await file.text()).replace(/\r\n?/g, "\n")
        : new Uint8Array(await file.arrayBuffer());
      change(added(current(), file.name, contents), file.name);
    }
  }

  function remove() {
    if (!confirm(`Remove ${shown}? The earlier versions keep it.`)) return;
    const rest = withoutFile(current(), shown);
    change(rest, mainFile(rest));
  }

  const remover = button("remove", remove);
  return {
    element: line(
      tabs,
      button("new file", create),
      button("add", () => pickFiles([], add), "add pictures, sounds, fonts or scripts"),
      remover,
    ),
    add,
    /** @param {string} name */
    show(name) {
      const { files, entry } = current();
      const names = [...files.keys()].filter((own) => !isLibrary(own));
      const labels = [...tabs.children].map((tab) => tab.textContent);
      if (names.join("\n") !== labels.join("\n"))
        tabs.replaceChildren(...names.map((own) => button(own, () => change(current(), own))));
      for (const tab of tabs.children) tab.ariaPressed = String(tab.textContent === name);
      [shown, remover.disabled, remover.ariaLabel] = [name, name === entry, `remove ${name}`];
    },
  };
}
