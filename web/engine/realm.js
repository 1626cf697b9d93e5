// One run of a script on the browser's own engine, or Node's, as `src/p5/hosted/` calls it.

/** @import { Facts, Loose } from "../../src/p5/js/types.d.ts" */
/** @import { Parsed } from "./rewriting.js" */
import { standIn } from "wanderbook-player";
import RUNTIME from "wanderbook-runtime";
import { beat, noteFrame } from "wanderbook-surroundings";
import { current, makeHost } from "./calls.js";
import { define, global, takeTurn } from "./globals.js";
import { makeLimits } from "./limits.js";
import { Modules } from "./modules.js";
import { makePromises } from "./promises.js";
import { MARK, addressOf, read, rewriteScript, syntaxError } from "./rewriting.js";

/** @typedef {{ file: string, text: string, firstLine: number, kind: "script" | "module" | "either" }} Code */

const { eval: evaluate } = global;
const OLD_TAKE =
  "this take is from an older wanderbook, whose sorting and `**` only the native program repeats exactly; " +
  "here it may play otherwise. To play it by today's rules, open its code in the site and press run";

/** Code that parses neither way is taken for whichever gets further, since that error is the one to mend. @param {Code} code */
function parsed({ file, text, firstLine, kind }) {
  const whole = "\n".repeat(firstLine - 1) + text;
  try {
    return read(file, whole, kind === "module" ? "module" : "script");
  } catch (/** @type {Loose} */ asScript) {
    if (kind !== "either") return asScript;
    try {
      return read(file, whole, "module");
    } catch (/** @type {Loose} */ asModule) {
      return asModule.line > asScript.line ? asModule : asScript;
    }
  }
}

export class Realm {
  /** While another run has the turn. @type {import("./globals.js").Globals | undefined} */
  globals;
  #promises = makePromises();
  #limits = makeLimits();
  /** Those of all the page's scripts. @type {Set<string>} */
  #lexicals = new Set();
  /** Those of them whose scripts have begun. @type {Set<string>} */
  #declared = new Set();
  /** What `runtime.js` exports. @type {Loose} */
  #main;
  /** @type {Modules | undefined} */
  #modules;

  /** @param {number} run @param {string} facts */
  constructor(run, facts) {
    this.run = run;
    /** @type {Facts} */
    this.facts = JSON.parse(facts);
  }

  /** @param {string} json @param {() => void} draw */
  load(json, draw) {
    return this.#take(draw, () => {
      /** @type {{ run?: Code, standIn: string }[]} */
      const steps = JSON.parse(json);
      const codes = steps.map(({ run }) => run && parsed(run));
      for (const code of codes)
        if (code?.tree?.sourceType === "script") for (const name of code.lexicals) this.#lexicals.add(name);
      this.#loadOurOwn();
      for (const [place, step] of steps.entries()) {
        try {
          if (step.run) this.#runCode(codes[place], step.run.file);
          else [standIn, this.#main.standIn].forEach((call) => call(step.standIn));
        } catch (error) {
          this.#main.survive(plainly(error));
        }
        this.#settle();
      }
      this.#main.start();
      this.#settle();
    });
  }

  /** @param {number} frame @param {string | undefined} events @param {() => void} draw */
  play(frame, events, draw) {
    return this.#take(draw, () => {
      for (const step of this.#main.frameSteps) {
        step(frame, events);
        this.#settle();
      }
    });
  }

  /** Returns what was thrown, as JSON. @param {() => void} draw @param {() => void} work */
  #take(draw, work) {
    takeTurn(this);
    Object.assign(current, { run: this.run, draw });
    beat();
    const start = performance.now();
    try {
      work();
      noteFrame(performance.now() - start);
      return undefined;
    } catch (/** @type {Loose} */ error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      try {
        return this.#main.explain(plainly(error));
      } catch {
        return JSON.stringify({ message: String(error?.message) });
      }
    }
  }

  #settle() {
    const { jobs, uncaught } = this.#promises;
    if (jobs.length === 0 && uncaught.size === 0) return;
    while (jobs.length > 0) {
      for (const job of jobs.splice(0)) job();
      this.#limits.turn();
    }
    const reasons = [...uncaught.values()];
    uncaught.clear();
    for (const reason of reasons) this.#main.survive(plainly(reason));
  }

  /** The engine must not know it for an earlier run's, or it would compile it for that run's classes too. @param {string} code @param {string} address */
  #evaluate(code, address) {
    return evaluate(`${code}\n// ${this.run}\n//# sourceURL=${address}`);
  }

  #loadOurOwn() {
    const { Promise, jobs, helpers } = this.#promises;
    const { host, standard } = makeHost(this.facts);
    const make = (/** @type {unknown} */ _, /** @type {unknown[]} */ given) => this.#newFunction(given);
    const constructor = new Proxy(Function, { construct: make, apply: (_, self, given) => make(self, given) });
    define(Math, standard);
    define(Function.prototype, { constructor });
    define(global, {
      ...{ Promise, Date: class Date extends global.Date {}, Function: constructor, wanderbookHost: host },
      queueMicrotask: (/** @type {() => void} */ job) => void jobs.push(job),
      $wanderbook: {
        ...helpers,
        ...this.#limits,
        share: this.#share.bind(this),
        importer: (/** @type {string} */ from) => this.#modules?.importer(from),
      },
    });
    this.#main = this.#evaluate(`(()=>{${RUNTIME};return runtime})()`, "wanderbook:runtime.js");
    const { p5 } = global;
    [p5, p5.Vector, p5.Vector.prototype, p5.Vector.prototype.constructor].forEach(quicken);
    if (this.facts.old) warnOfOldWays(host);
    const ours = { "wanderbook:library.js": this.#main.library, "wanderbook:panels.js": this.#main.panels };
    const inFile = (/** @type {string} */ code, /** @type {string} */ file) => this.#evaluate(code, addressOf(file));
    this.#modules = new Modules(ours, inFile, this.#lexicals, helpers);
    // Until its script has run, a name still means the global that it will hide.
    for (const name of this.#lexicals)
      if (name in global) Object.defineProperty(global, name + MARK, { get: () => global[name], configurable: true });
  }

  /** @param {Parsed | Error} code @param {string} file */
  #runCode(code, file) {
    if (code instanceof Error) throw code;
    if (code.tree.sourceType === "module") return this.#modules?.run(code, file);
    const again = code.scope.variables.find((/** @type {Loose} */ { name }) => this.#declared.has(name));
    if (again) throw syntaxError(file, `redeclaration of '${again.name}'`, again.identifiers[0].loc.start);
    code.lexicals.forEach((name) => this.#declared.add(name));
    const others = [...this.#lexicals].filter((name) => !code.scope.set.has(name));
    this.#evaluate(rewriteScript(code, file, new Set(others)), addressOf(file));
  }

  /** Each is an object of accessors. @param {object} lexicals @param {object} globals */
  #share(lexicals, globals) {
    for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(lexicals)))
      Object.defineProperty(global, name + MARK, { ...property, enumerable: false });
    Object.defineProperties(global, Object.getOwnPropertyDescriptors(globals));
  }

  /** `new Function`. @param {unknown[]} given */
  #newFunction(given) {
    const source = `(function anonymous(${given.slice(0, -1)}\n) {\n${given.at(-1) ?? ""}\n})`;
    return this.#evaluate(rewriteScript(read("", source, "script"), "", this.#lexicals), "wanderbook:function");
  }
}

/**
 * V8 makes a slow table of an object that was given many properties, until it sees it used as a prototype.
 * Undoing that for vectors more than doubles the speed of a flock.
 * @param {object} object
 */
function quicken(object) {
  const heir = Object.create(object);
  for (const key in heir) void key;
}

/** Without the marks that its names were given. @param {Loose} error */
function plainly(error) {
  if (error instanceof Error)
    Reflect.set(
      error,
      "message",
      error.message.replace(/\$\$\d*/g, "").replace(/^Can't find variable: (.*)/, "$1 is not defined"),
    );
  return error;
}

/** @param {Loose} host */
function warnOfOldWays(host) {
  const { sort } = Array.prototype;
  define(global, {
    $power: (/** @type {number} */ base, /** @type {number} */ power) => (host.warn(OLD_TAKE), base ** power),
  });
  define(Array.prototype, {
    /** @this {unknown[]} @param {Loose} compare */
    sort(compare) {
      if (compare && new Error().stack?.split("\n").slice(0, 3).join().includes(addressOf(""))) host.warn(OLD_TAKE);
      return sort.call(this, compare);
    },
  });
}
