// Which screen the address asks for: the gallery, a sketch, a link's take, a stored one, or the editor.

/** @import { ToOpen } from "../protocol.js" */
import { asset, assetsIn, packedTake } from "./assets.js";
import { button, line, make, prefersStillness, wordsOf } from "./dom.js";
import { droppedFiles, readFiles } from "./files.js";
import { TEMPLATE, showGallery } from "./gallery.js";
import { forgetTrouble, say } from "./notices.js";
import { followSaves, givenToRun, isServed } from "./served.js";
import { showSketch } from "./sketch.js";
import { findTake } from "./store.js";
import { askOnce } from "./workers.js";

/** @typedef {{ open: (files: File[]) => void, close: () => Promise<void> | void }} Screen */

const GONE =
  "The take that was open here is no longer in this browser. It was deleted, or it was only watched and has been tidied away.";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const book = document.title;
/** @type {Screen | undefined} */
let screen;
let changing = Promise.resolve();

/** One after another, however quickly they are asked for. @param {() => Promise<Screen>} next */
function change(next) {
  changing = changing.then(async () => {
    await screen?.close();
    forgetTrouble();
    screen = await next().catch((error) => showTrouble(wordsOf(error)));
  });
}

/** @param {string} message @returns {Screen} */
function showTrouble(message) {
  const afresh = () => {
    history.replaceState(null, "");
    follow();
  };
  const heading = make("h1", { tabIndex: -1 }, "This cannot be played");
  const ways = line(
    make("a", { className: "button", href: "#gallery" }, "Go to the gallery"),
    button("Try again", follow),
    history.state && button("Start it afresh", afresh),
  );
  root.replaceChildren(
    make(
      "div",
      { className: "trouble-page" },
      heading,
      make("p", { className: "trouble", role: "alert" }, message),
      ways,
    ),
  );
  heading.focus();
  const ending = new AbortController();
  // The first code is that which has failed.
  if (isServed && location.hash === "#run") followSaves((_, count) => count > 1 && follow(), ending.signal);
  return { open: openFiles, close: () => ending.abort() };
}

/** @param {import("./sketch.js").Opening} opening @returns {Promise<Screen>} */
const show = (opening) =>
  showSketch(root, book, opening, {
    fail: (message) => change(async () => showTrouble(message)),
    openAsScript: () => change(() => showScript(opening)),
    openFiles,
  });

/** @param {Partial<ToOpen> & { source: string }} toOpen @param {import("../messages.js").Files} [files] @param {string} [project] */
const play = (toOpen, files, project) =>
  show({ toOpen: { at: 0, paused: prefersStillness(), ...toOpen }, files, project });

/** The user's own files open in the editor, and a take only plays. @param {import("./sketch.js").Opening} opening */
async function showScript(opening) {
  const { toOpen, files = new Map() } = opening;
  const answer =
    toOpen?.claim === "import" && (await askOnce("scripts", files, { type: "unpack", source: toOpen.source }));
  return show(answer && answer.type === "code" && answer.code ? { code: answer.code } : { ...opening, isScript: true });
}

/** The editor, on one of the built-in scripts. @param {string} name */
async function startFrom(name) {
  const answer = await askOnce("player", new Map(), { type: "titles" });
  const code = answer.type === "titles" && answer.titles.find((title) => title.name === name)?.code;
  if (!code) throw new Error(`There is no sketch called ${name} here to start from.`);
  const files = new Map([["sketch.js", code]]);
  return show({
    code: { name: name === TEMPLATE ? "my sketch" : name, entry: "sketch.js", version: 2, isNew: true, files },
  });
}

/** What `npx wanderbook run` was given, or after a reload, the take that it has become. */
async function showGiven() {
  const given = await givenToRun();
  /** @type {import("./moment.js").Moment | null} */
  const moment = history.state;
  const found = moment?.file ? await findTake(moment.file) : undefined;
  if (!moment || !found) return show(given);
  /** @type {ToOpen} */
  const toOpen = { ...given.toOpen, source: found.path, claim: "resume", at: moment.at, paused: moment.paused };
  return show({ ...given, toOpen, files: found.files });
}

/** @param {File[]} chosen */
function openFiles(chosen) {
  history.pushState(null, "", "#file");
  change(async () => {
    const { path, files } = await readFiles(chosen);
    return play({ source: path, claim: "import" }, files);
  });
}

function follow() {
  change(async () => {
    const asked = new URLSearchParams(location.hash.slice(1));
    /** @type {import("./moment.js").Moment | null} */
    const moment = history.state;
    const place = moment && { at: moment.at, paused: moment.paused };
    const project = asked.get("code");
    if (project) {
      const found = moment?.file ? await findTake(moment.file) : undefined;
      return found ? play({ source: found.path, claim: "resume", ...place }, found.files, project) : show({ project });
    }
    if (isServed && asked.has("run")) return showGiven();
    if (asked.has("new")) return startFrom(asked.get("new") || TEMPLATE);
    const stored = moment?.file ?? asked.get("kept");
    if (stored) {
      const found = await findTake(stored);
      if (found) return play({ source: found.path, claim: moment?.file ? "resume" : null, ...place }, found.files);
      throw new Error(
        moment ? GONE : "That take is not in this browser. To send one to somebody, use its “copy link”.",
      );
    }
    if (asked.has("take")) return play({ source: location.hash, ...place });
    const sketch = asked.get("sketch");
    if (sketch) return play({ source: sketch, preset: asked.get("preset"), seed: asked.get("seed") });
    if (packedTake.length > 0 && !location.hash)
      return play({ source: "packed/take.toml", ...place }, await assetsIn(packedTake, "packed"));
    document.title = book;
    return showGallery(root, book, openFiles);
  });
}

// The gallery finds its own place again, once its cards are there.
history.scrollRestoration = "manual";
addEventListener("popstate", follow);
addEventListener("keydown", (event) => event.key === "Tab" && document.body.classList.add("tabbing"));
addEventListener("pointerdown", () => document.body.classList.remove("tabbing"));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (!event.dataTransfer?.files.length) return;
  droppedFiles(event.dataTransfer).then(
    (files) => files.length > 0 && screen?.open(files),
    (error) => say(wordsOf(error), "alarm"),
  );
});
follow();

// Neither of these is needed to play.
asset("font.ttf")
  .then((bytes) => document.fonts.add(new FontFace("Comfortaa", bytes)))
  .catch(() => {});
if (packedTake.length === 0 && !isServed)
  changing.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
