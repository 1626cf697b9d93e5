// CodeMirror, set up for one file at a time. Each file keeps its own cursor and undo.

/** @import { Problem } from "./problems.js" */
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  completionKeymap,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { html } from "@codemirror/lang-html";
import { javascriptLanguage, localCompletionSource } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import * as acorn from "prettier/plugins/acorn";
import * as estree from "prettier/plugins/estree";
import { formatWithCursor } from "prettier/standalone";
import { handles } from "./handles.js";
import { reference } from "./reference.js";

const KEYS = "Escape goes to the piece. Ctrl and Enter runs. Alt with the up or down arrow changes a number.";

export const isScript = (/** @type {string} */ name) => /\.m?js$/i.test(name);

/** It uses up the key only if they were showing, and not while they are still being looked for. @param {EditorView} view */
function closeSuggestions(view) {
  const wereShowing = selectedCompletionIndex(view.state) !== null;
  closeCompletion(view);
  return wereShowing;
}

/**
 * @param {object} calls
 * @param {(name: string, text: string) => void} calls.change
 * @param {(isSliding: boolean) => void} calls.slide
 * @param {() => void} calls.run
 * @param {() => void} calls.tidy
 */
export function makeTyping({ change, slide, run, tidy }) {
  const view = new EditorView();
  /** @type {Map<string, EditorState>} */
  const states = new Map();
  let [shown, isQuiet] = ["", false];
  const doing = (/** @type {() => void} */ act) => () => (act(), true);
  const forScripts = [
    javascriptLanguage,
    javascriptLanguage.data.of({ autocomplete: localCompletionSource }),
    reference,
    handles(slide),
  ];

  /** @param {string} name @param {string} doc */
  function newState(name, doc) {
    const extensions = [
      isScript(name) ? forScripts : /\.html?$/i.test(name) ? html() : [],
      [
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        EditorView.lineWrapping,
        EditorView.darkTheme.of(true),
      ],
      [
        history(),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        autocompletion({ icons: false, filterStrict: true, defaultKeymap: false }),
      ],
      syntaxHighlighting(classHighlighter),
      keymap.of([
        { key: "Mod-Enter", run: doing(run) },
        { key: "Mod-s", run: doing(run) },
        { key: "Mod-Shift-f", run: doing(tidy) },
        { key: "Tab", run: acceptCompletion },
        // At the end of a line, Enter must not take a suggestion that nobody has chosen.
        { key: "Enter", run: (view) => Boolean(selectedCompletionIndex(view.state)) && acceptCompletion(view) },
        { key: "Escape", run: closeSuggestions },
        ...completionKeymap.filter(({ key }) => key !== "Enter" && key !== "Escape"),
        ...[...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab],
      ]),
      EditorView.contentAttributes.of({ "aria-label": `the code of ${name}`, "aria-description": KEYS }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && !isQuiet && change(name, state.doc.toString()),
      ),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** It can be undone. @param {string} insert @param {number} cursor */
  function replace(insert, cursor) {
    const selection = { anchor: Math.min(cursor, insert.length) };
    if (insert !== view.state.doc.toString())
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection });
  }

  return {
    element: view.dom,
    focus: () => view.focus(),
    end: () => view.destroy(),
    /** @param {string} name @param {string} text */
    show(name, text) {
      if (name !== shown) view.setState(states.set(shown, view.state).get(name) ?? newState(name, text));
      [shown, isQuiet] = [name, true];
      replace(text, view.state.selection.main.head);
      isQuiet = false;
    },
    /** Fails if the code has a mistake in its grammar. */
    async tidy() {
      const { doc, selection } = view.state;
      const options = { parser: "acorn", plugins: [acorn, estree], printWidth: 72, cursorOffset: selection.main.head };
      const { formatted, cursorOffset } = await formatWithCursor(doc.toString(), options);
      if (doc === view.state.doc) replace(formatted, Math.max(cursorOffset, 0));
    },
    /** @param {number} line */
    goTo(line) {
      const { doc } = view.state;
      view.dispatch({
        selection: { anchor: doc.line(Math.min(Math.max(line, 1), doc.lines)).to },
        scrollIntoView: true,
      });
      view.focus();
    },
    /** @param {Problem[]} problems */
    mark(problems) {
      const { doc } = view.state;
      const diagnostics = problems
        .filter(({ file, line }) => file === shown && line >= 1)
        .map(({ line, message, severity }) => {
          const { from, to, text } = doc.line(Math.min(line, doc.lines));
          return { from: from + text.length - text.trimStart().length, to, message, severity };
        });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}
