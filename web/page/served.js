// Under `npx wanderbook run`, the page has a server of its own: `npm/lib/server.js`.

/** @import { Changes, Code } from "../messages.js" */
import { prefersStillness, wordsOf } from "./dom.js";
import { say } from "./notices.js";

export const isServed = document.querySelector('meta[name="wanderbook-run"]') !== null;

const GONE = "`npx wanderbook run` has ended. Start it again, and reload this page.";

/** @param {string} path @param {RequestInit} [options] */
async function ask(path, options) {
  const response = await fetch(`run/${path}`, options).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Some JSON, whose `names` are those of the files that follow it. @param {Response} response */
async function unpack(response) {
  const form = await response.formData();
  const about = JSON.parse(String(form.get("about")));
  /** @type {import("../messages.js").Files} */
  const files = new Map();
  for (const [place, file] of form.getAll("file").entries())
    files.set(about.names[place], new Uint8Array(await new Blob([file]).arrayBuffer()));
  return { about, files };
}

export async function givenToRun() {
  const { about, files } = await unpack(await ask("take"));
  // The server may have been started again for another piece, and this tab's take is not that one's.
  if (sessionStorage.getItem("run") !== about.command) history.replaceState(null, "");
  sessionStorage.setItem("run", about.command);
  /** @type {import("../protocol.js").ToOpen} */
  const toOpen = {
    ...{ source: "given/take.toml", claim: "import" },
    ...{ at: about.at, onEdit: about.onEdit, paused: prefersStillness() },
  };
  const given = new Map([...files].map(([name, contents]) => [`given/${name}`, contents]));
  return { toOpen, files: given, isScript: Boolean(about.isFollowed), isFollowed: Boolean(about.isFollowed) };
}

/** Gives the code as it is now, and again after each save. @param {(code: Code, count: number) => void} give @param {AbortSignal} signal */
export async function followSaves(give, signal) {
  /** @type {Code["files"]} */
  let files = new Map();
  try {
    for (let [count, version] = [1, 0]; ; count++) {
      const { about, files: changed } = await unpack(await ask(`code?after=${version}`, { signal }));
      files = new Map([...files, ...changed].filter(([name]) => about.all.includes(name)));
      version = about.version;
      give({ name: about.name, entry: about.entry, files }, count);
    }
  } catch (error) {
    if (!signal.aborted) say(wordsOf(error), "alarm");
  }
}

/** Returns where it went. @param {string} name @param {Uint8Array<ArrayBuffer>} body */
export const saveInFolder = async (name, body) =>
  (await ask(`saved/${encodeURIComponent(name)}`, { method: "PUT", body })).text();

/** @type {Promise<unknown>} */
let keeping = Promise.resolve();

/** The browser keeps its takes too, so that a reload can go on. @param {Changes} changes */
export function keepInFolder(changes) {
  for (const [path, body] of [...changes].filter(([path]) => path.startsWith("takes/"))) {
    const address = `takes/${encodeURIComponent(path.slice("takes/".length))}`;
    keeping = keeping
      .then(() => ask(address, { method: body ? "PUT" : "DELETE", body }))
      .catch((error) => say(`The take is kept only in this browser: ${wordsOf(error)}`, "alarm"));
  }
}
