// The editor. The page fetches it when it is first opened.

/** @import { Code } from "../messages.js" */
/** @import { Standing } from "./runner.js" */
import { button, field, line, make, wordsOf } from "../page/dom.js";
import { zipOf } from "./archive.js";
import { fetchLibrary } from "./libraries.js";
import { withFile, withPage } from "./pages.js";
import { makeProblems, problemsOf } from "./problems.js";
import { Project } from "./project.js";
import { Runner } from "./runner.js";
import STYLE from "./style.css";
import { describeFile, mainFile, makeTabs } from "./tabs.js";
import { isScript, makeTyping } from "./typing.js";
import { showVersions } from "./versions.js";

/** In milliseconds. Half-typed code is nearly always wrong, and need not be told so. */
const TACT = 500;

document.head.append(make("style", {}, STYLE));

/** @type {import("./bench.js").OpenEditor} */
export async function openEditor(pane, bench, source) {
  const project =
    typeof source === "string"
      ? await Project.load(bench, source)
      : new Project(bench, source.isNew ? withPage(source) : source);
  const refuse = (/** @type {unknown} */ trouble) => bench.say(wordsOf(trouble), "alarm");
  const runner = new Runner(project, showStanding);
  const run = () => runner.run(false);
  let [shown, marking, typedAt] = [mainFile(project.code), 0, -TACT];

  const typing = makeTyping({
    change(name, text) {
      typedAt = performance.now();
      runner.change(withFile(project.code, name, text));
    },
    slide(isSliding) {
      const hasEnded = runner.isSliding && !isSliding;
      runner.isSliding = isSliding;
      if (hasEnded) runner.run(true);
    },
    run,
    tidy,
  });
  const tabs = makeTabs(() => project.code, change, refuse, typing.focus);
  const problems = makeProblems(
    ({ file = shown, line }) => {
      change(project.code, file);
      typing.goTo(line);
    },
    (address) => fetchLibrary(address).then((library) => change(withFile(project.code, ...library), shown), refuse),
  );
  const name = field(
    { className: "wide", ariaLabel: "the sketch's name", value: project.code.name, maxLength: 60 },
    (text) => change({ ...project.code, name: text.trim() || "my sketch" }, shown),
  );
  const [about, tidier] = [make("p", { className: "quiet wide about" }), button("tidy", tidy)];
  const sharer = button("share", bench.copyLink, "share a link");
  sharer.dataset.emphasis = "accent";
  const top = line(
    name,
    Object.assign(button("run", run), { title: "Runs it again, and gives a slow frame more time." }),
    tidier,
    button("versions", () => showVersions(pane, project, restore).catch(refuse)),
    button("zip", () => bench.saveFile(zipOf(project.code)), "download the zip"),
    location.protocol !== "file:" && sharer,
    button("×", bench.hide, "hide the code"),
  );

  /** @param {Code} code @param {string} toShow */
  function change(code, toShow) {
    if (code !== project.code) runner.change(code);
    const contents = code.files.get((shown = toShow)) ?? "";
    const isText = typeof contents === "string";
    if (isText) typing.show(shown, contents);
    else about.textContent = describeFile(shown, contents);
    [typing.element.hidden, about.hidden, tidier.disabled] = [!isText, isText, !isScript(shown)];
    tabs.show(shown);
    showStanding(runner.standing);
  }

  /** @param {Code} code */
  function restore(code) {
    // Code with an error is no version yet.
    project.keepVersion(project.code);
    change(code, code.files.has(shown) ? shown : mainFile(code));
  }

  function tidy() {
    if (isScript(shown)) typing.tidy().catch(() => refuse("It cannot be tidied until its error is mended."));
  }

  /** @param {Standing} standing */
  function showStanding(standing) {
    problems.showState(standing);
    clearTimeout(marking);
    if (standing.state === "trying") return;
    const all = problemsOf(standing, [...project.code.files.keys()]);
    const mark = () => (problems.showProblems(all), typing.mark(all));
    marking = setTimeout(mark, all.length > 0 ? typedAt + TACT - performance.now() : 0);
  }

  pane.replaceChildren(make("header", {}, top, tabs.element), typing.element, about, problems.element);
  // The page would open a dropped file, and CodeMirror would paste it.
  pane.addEventListener(
    "drop",
    (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory;
      if (files.length === 0 || isFolder || /\.(zip|toml)$/i.test(files[0].name)) return;
      event.preventDefault();
      event.stopPropagation();
      tabs.add(files).catch(refuse);
    },
    true,
  );
  const ending = new AbortController();
  addEventListener("beforeunload", (event) => runner.isUnsaved && event.preventDefault(), ending);
  change(project.code, shown);
  // On a phone, that would bring up the keyboard over the piece.
  if (matchMedia("(pointer: fine)").matches) typing.focus();

  return {
    suspect: project.suspect,
    isAhead: () => ["refused", "held"].includes(runner.standing.state),
    run,
    report: (edit, status) => runner.report(edit, status),
    refuse: (edit, why) => runner.refuse(edit, why),
    stop: (why) => runner.stop(why),
    focus: typing.focus,
    async close() {
      await runner.close();
      ending.abort();
      clearTimeout(marking);
      typing.end();
    },
  };
}
