// What is under the code: how it stands, its errors and warnings, and the console.

/** @import { Standing } from "./runner.js" */
import { button, line, make, showText } from "../page/dom.js";
import { wantedIn } from "./libraries.js";

/** @typedef {{ file?: string, line: number, message: string, severity: "error" | "warning" }} Problem */

const WORDS = {
  trying: "Trying it…",
  running: "Running.",
  refused: "What runs is the last version that worked.",
  failed: "It has stopped.",
  held: "This version hung, or was still being tried, so it has not been run again. Change it, or press run.",
};
const NOT_STORED = " This browser's storage is full or forbidden, so download the zip.";

/** An error may name earlier ones, each on a line of its own, with its code below. @param {Standing} standing @param {string[]} files @returns {Problem[]} */
export function problemsOf({ trouble, warnings }, files) {
  /** @type {(said: string, severity: Problem["severity"]) => Problem} */
  function placed(said, severity) {
    const plain = said.replace(/^(frame \d+: |before that, )/, "").replace("; going on without it", "");
    const [, file, line, message] = plain.match(/^(.+?):(\d+): (.*)/) ?? [];
    return files.includes(file)
      ? { file, line: Number(line), message, severity }
      : { line: 0, message: plain, severity };
  }
  const linesOf = (/** @type {string} */ said) => said.split("\n").filter((line) => line && !line.startsWith("    "));
  // The earlier ones are the likelier cause.
  const [last, ...earlier] = linesOf(trouble ?? "");
  const all = [
    ...(last ? [...earlier, last] : []).map((said) => placed(said, "error")),
    ...warnings.flatMap(linesOf).map((said) => placed(said, "warning")),
  ];
  return [...new Map(all.map((problem) => [`${problem.file} ${problem.line} ${problem.message}`, problem])).values()];
}

/** @param {(problem: Problem) => void} goTo @param {(address: string) => void} fetchLibrary */
export function makeProblems(goTo, fetchLibrary) {
  const state = make("p", { className: "quiet state" });
  const list = make("div", { className: "problems", role: "status", ariaLabel: "errors and warnings" });
  const printed = make("pre", { className: "console", tabIndex: 0, role: "group", ariaLabel: "console", hidden: true });
  let shown = "";

  /** @param {Problem} problem */
  function rowOf(problem) {
    const { file, line: number, message, severity } = problem;
    const address = wantedIn(message);
    const words = address ? `This sketch wants a library from ${address}` : message;
    return line(
      file && button(`${file}:${number}`, () => goTo(problem)),
      make("p", { className: `wide ${severity}` }, words),
      address && button("fetch it", () => fetchLibrary(address)),
    );
  }

  return {
    element: make("footer", {}, list, printed, state),
    /** @param {Standing} standing */
    showState({ state: own, isStored, console }) {
      showText(state, WORDS[own] + (isStored ? "" : NOT_STORED));
      state.dataset.state = isStored ? own : "failed";
      const isAtTheEnd = printed.scrollTop + printed.clientHeight > printed.scrollHeight - 20;
      printed.hidden = console.length === 0;
      showText(printed, console.join("\n"));
      if (isAtTheEnd) printed.scrollTop = printed.scrollHeight;
    },
    /** @param {Problem[]} problems */
    showProblems(problems) {
      if (shown !== (shown = JSON.stringify(problems))) list.replaceChildren(...problems.map(rowOf));
    },
  };
}
