// A script as the browser's engine is given it. Every line stays where it was.
//
// - A loop, or a function that may call itself, counts its turns, and so can be stopped at its line.
// - An `async` function becomes a generator, so that its promises can be settled within a frame.
// - `**` becomes a call, since engines round it differently.
// - A name from another file becomes a global of the run's. Real modules, and a page's `let`, could never be undone.

/** @import { Loose } from "../../src/p5/js/types.d.ts" */
import { parse } from "acorn";
import { analyze } from "eslint-scope";
import MagicString from "magic-string";

/**
 * @typedef {object} Parsed
 * @property {string} text
 * @property {Loose} tree
 * @property {Loose} scope The outermost that is the file's own.
 * @property {string[]} lexicals What it declares there with `let`, `const` or `class`.
 */

/** What follows a name that is another file's. For an import, a module's number follows that. */
export const MARK = "$$";
export const COUNTERS = "let $turns=0,$calls=0;";
const IN_A_LOOP = "if(--$turns<0)$turns=$wanderbook.turn();";
const IN_A_CALL = "if(--$calls<0)$calls=$wanderbook.deepen();";
const MOST_KEPT = 40;

/** A library is long, and the same in every run. @type {Map<string, Parsed>} */
const kept = new Map();

/** `faults.rs` finds it in a stack by this. @param {string} file */
export const addressOf = (file) =>
  `sketch:///${encodeURI(file).replace(/['()]/g, (letter) => `%${letter.charCodeAt(0).toString(16)}`)}`;

/** @param {string} file @param {string} message @param {{ line: number, column: number }} place */
export const syntaxError = (file, message, { line, column }) =>
  Object.assign(new SyntaxError(message), { stack: `at ${addressOf(file)}:${line}:${column + 1}`, line });

/** @param {string} file @param {string} text @param {"script" | "module"} sourceType @returns {Parsed} */
export function read(file, text, sourceType) {
  const known = kept.get(sourceType + text);
  if (known) return known;
  /** @type {Loose} */
  let tree;
  try {
    tree = parse(text, { ecmaVersion: "latest", sourceType, ranges: true, locations: true, preserveParens: true });
  } catch (/** @type {Loose} */ error) {
    const token = text.slice(error.pos).match(/^\w+|^./u)?.[0];
    const named = error.message.replace(/^Unexpected token(?= \()/, () => `unexpected \`${token}\``);
    const message = error.pos >= text.trimEnd().length ? "unexpected end of the file" : named;
    throw error.loc ? syntaxError(file, message.replace(/ \(\d+:\d+\)$/, ""), error.loc) : error;
  }
  const scopes = analyze(tree, { ecmaVersion: 2022, sourceType, ignoreEval: true });
  /** @type {Loose} */
  const scope = scopes.acquire(tree, true);
  const isLexical = (/** @type {Loose} */ { type, parent }) => type === "ClassName" || /let|const/.test(parent?.kind);
  const lexicals = scope.variables.filter((/** @type {Loose} */ own) => own.defs.some(isLexical)).map(nameOf);
  if (kept.size === MOST_KEPT) kept.clear();
  kept.set(sourceType + text, { text, tree, scope, lexicals });
  return { text, tree, scope, lexicals };
}

/** Of a variable, or of an import or export, which may be in quotes. @param {Loose} node @returns {string} */
export const nameOf = (node) => node.name ?? node.value;

/** Where a body's own statements start: after any `"use strict"`. @param {Loose[]} body @param {number} start */
const afterDirectives = (body, start) => body.findLast((statement) => statement.directive)?.end ?? start;

/**
 * Whether it is an innermost loop that plainly goes through a list, or counts up. Counting its turns could double its
 * time. If it does go on for ever, the page ends the worker.
 * @param {Loose} loop
 * @param {string} text
 */
function endsByItself({ type, await: waits, test, update, body }, text) {
  const inside = text.slice(body.start, body.end);
  if (waits || /\b(for|while)\b|\.(push|unshift|splice)\(/.test(inside)) return false;
  if (type !== "ForStatement") return /^For/.test(type);
  const counter = update?.operator === "++" && /^<=?$/.test(test?.operator) && test.left.name;
  const isChanged = () => new RegExp(`\\b${counter}\\s*(--|[-+*/%]?=[^=])|--\\s*${counter}\\b`).test(inside);
  return /^\w+$/.test(counter || "") && update.argument.name === counter && !isChanged();
}

export class Rewriting extends MagicString {
  /** @type {Set<unknown>} */
  #marked = new Set();

  /** @param {Parsed} parsed @param {string} file @param {Set<string>} others The other files' `lexicals`. */
  constructor(parsed, file, others) {
    super(parsed.text);
    this.parsed = parsed;
    this.file = file;
    if (parsed.text.startsWith("#!")) this.update(0, 2, "//");
    for (const { identifier } of parsed.scope.through) if (others.has(identifier.name)) this.mark(identifier, MARK);
  }

  /** @param {Loose} identifier @param {string} ending */
  mark(identifier, ending) {
    if (!this.#marked.has(identifier)) this.appendLeft(identifier.end, ending);
    this.#marked.add(identifier);
  }

  /** It keeps their line breaks. @param {number} start @param {number} end @param {string} text */
  put(start, end, text) {
    this.update(start, end, text + this.original.slice(start, end).replace(/[^\n]/g, ""));
  }

  /** @param {Loose} node @param {string} before @param {string} after */
  #wrap(node, before, after) {
    this.prependRight(node.start, before).appendLeft(node.end, after);
  }

  /** Inner parts come first. @param {Loose} node @param {Loose} [parent] @param {Loose} [owner] The function that it is in. */
  visit(node, parent, owner) {
    const isFunction = /Function/.test(node.type);
    for (const key in node) {
      if (key === "loc" || typeof node[key] !== "object") continue;
      for (const child of [node[key]].flat()) if (child?.type) this.visit(child, node, isFunction ? node : owner);
    }
    if (isFunction) this.#function(node, parent);
    else if (/^(For|While|DoWhile)/.test(node.type)) this.#loop(node);
    else this.#expression(node, owner);
  }

  /** @param {Loose} node @param {Loose} owner */
  #expression(node, owner) {
    const { type, operator, left, right, start, end } = node;
    if (operator === "**") {
      this.put(left.end, right.start, ",");
      this.#wrap(node, " $power(", ")");
    } else if (operator === "**=") {
      this.put(left.end, right.start, `=$power(${this.slice(left.start, left.end).replaceAll("\n", " ")},`);
      this.appendLeft(end, ")");
    } else if (type === "AwaitExpression") {
      this.update(start, start + "await".length, "$wanderbook.kept(yield $wanderbook.wait(").appendLeft(end, "))");
    } else if (type === "YieldExpression" && node.delegate && owner.async) {
      this.#wrap(node.argument, " $wanderbook.each(", ")");
    } else if (type === "ImportExpression") {
      this.update(start, start + "import".length, `$wanderbook.importer(${JSON.stringify(this.file)})`);
    } else if (type === "MetaProperty" && node.meta.name === "import") {
      this.put(start, end, "$wanderbook.kept({})");
    } else if (type === "Property" && node.shorthand && this.#marked.has(node.value.left ?? node.value)) {
      this.prependRight(start, `${node.key.name}:`);
    }
  }

  /** @param {Loose} node */
  #loop(node) {
    if (endsByItself(node, this.original)) return;
    let first = IN_A_LOOP;
    if (node.await) {
      const target = this.slice(node.left.start, node.left.end).replaceAll("\n", " ");
      const given = node.left.type === "VariableDeclaration" ? `${target}=$next.value` : `(${target}=$next.value)`;
      this.overwrite(node.left.start, node.left.end, "const $step");
      this.put(node.start, node.left.start, "for(");
      this.#wrap(node.right, " $wanderbook.steps(", ")");
      first += `const $next=yield $wanderbook.wait($step);if($next.done)break;${given};`;
    }
    this.#wrap(node.body, `{${first}`, "}");
  }

  /** @param {Loose} node @param {Loose} parent */
  #function(node, parent) {
    const { body } = node;
    const names = [node.id?.name, parent.id?.name, parent.key?.name, parent.left?.property?.name, parent.left?.name];
    const inside = this.original.slice(body.start, body.end);
    const mayRecur = names.some((name) => name && inside.includes(`${name}(`)) || parent.kind === "constructor";
    if (mayRecur && node.expression) this.#wrap(body, `{${IN_A_CALL}return(`, ")}");
    else if (mayRecur) this.appendLeft(afterDirectives(body.body, body.start + 1), `;${IN_A_CALL}`);
    if (!node.async) return;

    const inherited = /\bsuper[.[]/.test(inside) && "__proto__:$wanderbook.inherited((name)=>super[name]),";
    const canInherit = node.type === "ArrowFunctionExpression" || parent.method || parent.type === "MethodDefinition";
    const opening = (/** @type {string} */ given) =>
      `$wanderbook.${node.generator ? "iterate" : "run"}(this,${given},{${(canInherit && inherited) || ""}*_`;
    if (node.type === "ArrowFunctionExpression") {
      const [first, last] = [node.params[0], node.params.at(-1)];
      const arrow = this.original.indexOf("=>", last?.end ?? node.start);
      if (first && !this.original.slice(node.start, first.start).includes("(")) this.#wrap(first, "(", ")");
      if (node.expression && !mayRecur) this.#wrap(body, "{return(", ")}");
      this.update(node.start, node.start + "async".length, `(...$given)=>${opening("$given")}`);
      this.update(arrow, arrow + 2, " ").appendLeft(node.end, "}._)");
      return;
    }
    const [head, named] = canInherit ? [parent.start, parent.key.start] : [node.start, node.id?.start];
    const parameters = this.original.indexOf("(", node.id?.end ?? node.start);
    const words = this.original.slice(head, named ?? parameters);
    this.update(head, named ?? parameters, words.replace("async", "").replace("*", " "));
    this.prependRight(parameters, `(){return ${opening("arguments")}`).appendLeft(node.end, "}._)}");
  }
}

/** The source of an object with a getter and a setter for each name. @param {string[]} names */
const accessors = (names) =>
  `{${names.map((name) => `get ${name}(){return ${name}},set ${name}($value){${name}=$value}`)}}`;

/**
 * For an `eval`, which keeps a script's `lexicals` to itself. In strict mode it keeps all the rest too.
 * @param {Parsed} parsed
 * @param {string} file
 * @param {Set<string>} others
 */
export function rewriteScript(parsed, file, others) {
  const { tree, scope, lexicals } = parsed;
  const code = new Rewriting(parsed, file, others);
  code.visit(tree);
  const own = scope.isStrict ? scope.variables.map(nameOf) : [];
  const hidden = own.filter((/** @type {string} */ name) => !lexicals.includes(name));
  const sharing = `$wanderbook.share(${accessors(lexicals)},${accessors(hidden)});`;
  code.appendLeft(afterDirectives(tree.body, 0), `;${COUNTERS}${sharing}`);
  return `${code}`;
}

/** Whether a function was `async` before it was rewritten. @param {string} source */
export const wasAsync = (source) => /^[^{]*(\{return |=>)\$wanderbook\.run\(/.test(source);
