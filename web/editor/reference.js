// Completion, and a line of help for the call that the cursor is in. Both come from `templates/reference.txt`.

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { syntaxTree } from "@codemirror/language";
import { showPanel } from "@codemirror/view";
import { make, showText } from "../page/dom.js";
import TEXT from "../../templates/reference.txt";

/** By what comes before the name: nothing, `p5.`, `wanderbook.`, or for any object's, only a dot. @type {Map<string, Completion[]>} */
const entries = new Map();
for (const [, owner = "", label, detail, info] of TEXT.matchAll(/^(\w*\.)?(\w+)(\(.*?\))? {2}(.*)$/gm)) {
  const type = /^[A-Z][a-z]/.test(label)
    ? "class"
    : detail
      ? "function"
      : /^[A-Z]/.test(label)
        ? "constant"
        : "variable";
  entries.set(owner, [...(entries.get(owner) ?? []), { label, detail, info, type }]);
}

/** @param {string} before What stands straight before a name. */
const entriesAfter = (before) => entries.get(before) ?? entries.get(".") ?? [];

/** @param {CompletionContext} context */
function complete(context) {
  const [, owner = "", name] = context.matchBefore(/(\w*\.)?\w*/)?.text.match(/^(\w*\.)?(\w*)$/) ?? [];
  const within = syntaxTree(context.state).resolveInner(context.pos, -1).name;
  if (/Comment|String|Number|Definition/.test(within) || !(owner || name || context.explicit)) return null;
  return { from: context.pos - name.length, options: entriesAfter(owner), validFor: /^\w*$/ };
}

/** @param {EditorState} state */
function helpAt(state) {
  /** @type {import("@lezer/common").SyntaxNode | null} */
  let node = syntaxTree(state).resolveInner(state.selection.main.head, -1);
  for (; node && node.name !== "Block"; node = node.parent) {
    const callee = /^(Call|New)Expression$/.test(node.name) && node.getChild("ArgList")?.prevSibling;
    const [, owner = "", name] = (callee && state.sliceDoc(callee.from, callee.to).match(/(\w*\.)?(\w+)$/)) || [];
    const entry = entriesAfter(owner).find(({ label }) => label === name);
    if (entry) return [entry.label + (entry.detail ?? ""), ` ${entry.info}`];
  }
  return ["", ""];
}

export const reference = [
  javascriptLanguage.data.of({ autocomplete: complete }),
  showPanel.of(() => {
    const parts = [make("code"), make("span")];
    return {
      dom: make("p", { className: "help-line" }, ...parts),
      update: ({ state }) => helpAt(state).forEach((text, place) => showText(parts[place], text)),
    };
  }),
];
