// A run's modules. Each becomes a generator, which first hands over its exports, and goes on once its imports have run.

/** @import { Loose } from "../../src/p5/js/types.d.ts" */
/** @import { Parsed } from "./rewriting.js" */
import { findModule, readModule, scriptAsModule } from "wanderbook-player";
import { global } from "./globals.js";
import { COUNTERS, MARK, Rewriting, nameOf, read, syntaxError } from "./rewriting.js";

/**
 * @typedef {object} Module
 * @property {Map<string, () => unknown>} exports
 * @property {Module[]} passedOn Those whose exports are its own too.
 * @property {Module[]} needs
 * @property {Generator} [body] Until it has begun.
 * @property {unknown} [running] A promise, while it waits or if it has failed.
 * @property {object} [namespace]
 */

/** @type {(exports?: [string, () => unknown][]) => Module} */
const newModule = (exports = []) => ({ exports: new Map(exports), passedOn: [], needs: [] });

/** @param {Module} module @returns {Map<string, () => unknown>} */
function exportsOf(module, seen = new Set()) {
  seen.add(module);
  const others = module.passedOn.filter((other) => !seen.has(other)).flatMap((other) => [...exportsOf(other, seen)]);
  return new Map([...others.filter(([name]) => name !== "default"), ...module.exports]);
}

/** @param {Module} module */
function namespaceOf(module) {
  const all = () => [...exportsOf(module)].sort(([one], [other]) => (one < other ? -1 : 1));
  const properties = () => Object.fromEntries(all().map(([name, get]) => [name, { get, enumerable: true }]));
  return (module.namespace ??= Object.create(null, properties()));
}

export class Modules {
  /** @type {Map<string, Module>} */
  #known = new Map();
  /** What is left to do once every module that is needed has been read. @type {(() => void)[]} */
  #links = [];
  #count = 0;

  /**
   * @param {Record<string, object>} ours By name.
   * @param {(code: string, file: string) => Loose} evaluate
   * @param {Set<string>} lexicals Of the page's scripts.
   * @param {ReturnType<typeof import("./promises.js").makePromises>["helpers"]} promises
   */
  constructor(ours, evaluate, lexicals, promises) {
    for (const [name, own] of Object.entries(ours))
      this.#known.set(name, newModule(Object.entries(own).map(([key, value]) => [key, () => value])));
    this.evaluate = evaluate;
    this.lexicals = lexicals;
    this.promises = promises;
  }

  /** One that the page names. @param {Parsed} parsed @param {string} file */
  run(parsed, file) {
    this.#start(this.#linked(() => this.#declare(parsed, file)));
  }

  /** `import()`, for this file. @param {string} from */
  importer(from) {
    const modules = this;
    return (/** @type {unknown} */ name) =>
      this.promises.run(undefined, [], function* () {
        yield modules.promises.wait(undefined);
        const module = modules.#linked(() => modules.#find(from, String(name)));
        yield modules.promises.wait(modules.#start(module));
        return namespaceOf(module);
      });
  }

  /** @param {() => Module} load */
  #linked(load) {
    this.#links = [];
    const module = load();
    this.#links.forEach((link) => link());
    return module;
  }

  /** @param {string} from @param {string} name @returns {Module} */
  #find(from, name) {
    const file = findModule(from, name);
    const known = this.#known.get(file);
    if (known) return known;
    const text = readModule(file);
    const wrapped = scriptAsModule(file, text);
    try {
      // Only a module has `import` or `export`.
      if (wrapped) read(file, text, "script");
    } catch {
      return this.#declare(read(file, text, "module"), file);
    }
    return this.#declare(read(file, wrapped ?? text, "module"), file);
  }

  /** @param {Parsed} parsed @param {string} file */
  #declare(parsed, file) {
    const [module, code, mark] = [newModule(), new Rewriting(parsed, file, this.lexicals), MARK + this.#count++];
    this.#known.set(file, module);
    const isImport = (/** @type {Loose} */ variable) => variable.defs[0]?.type === "ImportBinding";
    for (const { references } of parsed.scope.variables.filter(isImport))
      for (const { identifier } of references) code.mark(identifier, mark);
    code.visit(parsed.tree);

    /** Each export of its own, with the name that it has inside. @type {[string, string][]} */
    const own = [];
    for (const node of parsed.tree.body.filter((/** @type {Loose} */ node) => /^(Import|Export)/.test(node.type))) {
      if (node.declaration) {
        own.push(...exported(node, code));
        continue;
      }
      code.overwrite(node.start, node.end, `;${"\n".repeat(node.loc.end.line - node.loc.start.line)}`);
      if (node.source) this.#import(module, node, file, mark);
      for (const { local, exported } of node.source ? [] : node.specifiers)
        own.push([nameOf(exported), local.name + (isImport(parsed.scope.set.get(local.name)) ? mark : "")]);
    }
    const getters = own.map(([name, inside]) => `[${JSON.stringify(name)},()=>${inside}]`);
    const body = this.evaluate(`(function*(){"use strict";${COUNTERS}yield[${getters}];${code}\n})`, file)();
    for (const [name, get] of body.next().value) module.exports.set(name, get);
    return Object.assign(module, { body });
  }

  /** @param {Module} module @param {Loose} node An `import` or an `export`, from another. @param {string} file @param {string} mark */
  #import(module, node, file, mark) {
    const other = this.#find(file, node.source.value);
    module.needs.push(other);
    if (node.exported) module.exports.set(nameOf(node.exported), () => namespaceOf(other));
    else if (node.type === "ExportAllDeclaration") module.passedOn.push(other);
    for (const { type, local, imported, exported, loc } of node.specifiers ?? []) {
      const name = type === "ImportDefaultSpecifier" ? "default" : nameOf(imported ?? local);
      const find = () => {
        const get = type === "ImportNamespaceSpecifier" ? () => namespaceOf(other) : exportsOf(other).get(name);
        if (!get) throw syntaxError(file, `${node.source.value} has no export \`${name}\``, loc.start);
        return get;
      };
      if (exported) module.exports.set(nameOf(exported), () => find()());
      else
        this.#links.push(() => Object.defineProperty(global, local.name + mark, { get: find(), configurable: true }));
    }
  }

  /** Returns a promise, unless it has run to its end. @param {Module} module @returns {unknown} */
  #start(module) {
    const [modules, { body }] = [this, module];
    if (!body) return module.running;
    module.body = undefined;
    let isDone = false;
    const running = this.promises.run(undefined, [], function* () {
      for (const waiting of module.needs.map((other) => modules.#start(other)))
        if (waiting) yield modules.promises.wait(waiting);
      yield* body;
      [isDone, module.running] = [true, undefined];
    });
    return isDone ? undefined : (module.running = running);
  }
}

/** Takes the `export` from a declaration. @param {Loose} node @param {Rewriting} code @returns {[string, string][]} */
function exported(node, code) {
  const { declaration } = node;
  const isDefault = node.type === "ExportDefaultDeclaration";
  if (isDefault && !(declaration.id && /Declaration$/.test(declaration.type))) {
    code.put(node.start, declaration.start, "const $default=");
    code.appendLeft(node.end, ";");
    return [["default", "$default"]];
  }
  code.put(node.start, declaration.start, ";");
  const isHere = (/** @type {Loose} */ { name }) => name.start >= node.start && name.end <= node.end;
  const variables = code.parsed.scope.variables.filter((/** @type {Loose} */ own) => own.defs.some(isHere));
  return variables.map((/** @type {Loose} */ { name }) => [isDefault ? "default" : name, name]);
}
