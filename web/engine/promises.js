// Promises whose turns a run takes for itself. The browser would settle its own only after our WebAssembly had returned.
//
// They take their turns in the order that the language lays down, so a sketch cannot tell.

/** @import { Loose } from "../../src/p5/js/types.d.ts" */

/** What an `await` yields. */
class Wait {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

export function makePromises() {
  /** @type {(() => void)[]} */
  const jobs = [];
  /** Those that have failed, and that nothing has caught yet, with their reasons. @type {Map<object, unknown>} */
  const uncaught = new Map();

  class Promise {
    /** @type {"pending" | "fulfilled" | "rejected"} */
    #state = "pending";
    /** @type {unknown} */
    #value;
    /** @type {(() => void)[]} */
    #reactions = [];

    /** @param {(resolve: (value?: Loose) => void, reject: (reason: unknown) => void) => void} start */
    constructor(start) {
      if (typeof start !== "function") throw new TypeError("a promise needs a function");
      this.#follow(start);
    }

    /** @param {ConstructorParameters<typeof Promise>[0]} start */
    #follow(start) {
      let isCalled = false;
      const once = (/** @type {(value: unknown) => void} */ act) => (/** @type {unknown} */ value) => {
        if (isCalled) return;
        isCalled = true;
        act(value);
      };
      const reject = once((reason) => this.#settle("rejected", reason));
      const resolve = once((value) => this.#resolve(value));
      try {
        start(resolve, reject);
      } catch (error) {
        reject(error);
      }
    }

    /** @param {Loose} value */
    #resolve(value) {
      try {
        if (value === this) throw new TypeError("a promise cannot wait for itself");
        const then = Object(value) === value && value.then;
        if (typeof then === "function") jobs.push(() => this.#follow((...both) => then.apply(value, both)));
        else this.#settle("fulfilled", value);
      } catch (error) {
        this.#settle("rejected", error);
      }
    }

    /** @param {"fulfilled" | "rejected"} state @param {unknown} value */
    #settle(state, value) {
      [this.#state, this.#value] = [state, value];
      if (state === "rejected" && this.#reactions.length === 0) uncaught.set(this, value);
      for (const reaction of this.#reactions.splice(0)) jobs.push(reaction);
    }

    /** @param {Loose} [fulfilled] @param {Loose} [rejected] @returns {Promise} */
    then(fulfilled, rejected) {
      return new /** @type {typeof Promise} */ (this.constructor)((resolve, reject) => {
        uncaught.delete(this);
        (this.#state === "pending" ? this.#reactions : jobs).push(() => {
          const [handler, pass] = this.#state === "fulfilled" ? [fulfilled, resolve] : [rejected, reject];
          try {
            if (typeof handler === "function") resolve(handler(this.#value));
            else pass(this.#value);
          } catch (error) {
            reject(error);
          }
        });
      });
    }

    /** @param {Loose} rejected */
    catch(rejected) {
      return this.then(undefined, rejected);
    }

    /** @param {Loose} last */
    finally(last) {
      if (typeof last !== "function") return this.then(last, last);
      const fail = (/** @type {unknown} */ reason) => {
        throw reason;
      };
      return this.then(
        (/** @type {unknown} */ value) => Promise.resolve(last()).then(() => value),
        (/** @type {unknown} */ reason) => Promise.resolve(last()).then(() => fail(reason)),
      );
    }

    get [Symbol.toStringTag]() {
      return "Promise";
    }

    /** @param {unknown} [value] @returns {Promise} */
    static resolve(value) {
      return value instanceof Promise ? value : new Promise((resolve) => resolve(value));
    }

    /** @param {unknown} reason */
    static reject(reason) {
      return new Promise((_, reject) => reject(reason));
    }

    /** @param {Function} work @param {unknown[]} given */
    static try(work, ...given) {
      return new Promise((resolve) => resolve(work(...given)));
    }

    static withResolvers() {
      const ways = {};
      return { promise: new Promise((resolve, reject) => Object.assign(ways, { resolve, reject })), ...ways };
    }

    /** @param {Iterable<unknown>} all */
    static all(all) {
      return new Promise((resolve, reject) => gather(all, resolve, (one, note) => one.then(note, reject)));
    }

    /** @param {Iterable<unknown>} all */
    static allSettled(all) {
      return new Promise((resolve) =>
        gather(all, resolve, (one, note) =>
          one.then(
            (/** @type {unknown} */ value) => note({ status: "fulfilled", value }),
            (/** @type {unknown} */ reason) => note({ status: "rejected", reason }),
          ),
        ),
      );
    }

    /** @param {Iterable<unknown>} all */
    static any(all) {
      return new Promise((resolve, reject) => {
        const fail = (/** @type {unknown[]} */ reasons) => reject(new AggregateError(reasons));
        gather(all, fail, (one, note) => one.then(resolve, note));
      });
    }

    /** @param {Iterable<unknown>} all */
    static race(all) {
      return new Promise((resolve, reject) => [...all].forEach((one) => Promise.resolve(one).then(resolve, reject)));
    }
  }

  /**
   * Calls `done` once each has noted something.
   * @type {(all: Iterable<unknown>, done: (noted: unknown[]) => void, follow: (one: Promise, note: (value: unknown) => void) => void) => void}
   */
  function gather(all, done, follow) {
    const noted = [...all];
    let left = noted.length;
    if (left === 0) done(noted);
    for (const [place, one] of noted.entries()) {
      follow(Promise.resolve(one), (value) => {
        noted[place] = value;
        if (--left === 0) done(noted);
      });
    }
  }

  /**
   * Has a generator go on, through any `await`, as far as its next `yield` or its end.
   * @type {(generator: Loose, way: string, given: unknown, done: (step: IteratorResult<unknown>) => void, fail: (error: unknown) => void) => void}
   */
  function drive(generator, way, given, done, fail) {
    let step;
    try {
      step = generator[way](given);
    } catch (error) {
      return fail(error);
    }
    if (!(step.value instanceof Wait)) return done(step);
    const goOn = (/** @type {string} */ way) => (/** @type {unknown} */ value) =>
      drive(generator, way, value, done, fail);
    Promise.resolve(step.value.value).then(goOn("next"), goOn("throw"));
  }

  /** The steps of a `for await`, each to be waited for. @param {Loose} source */
  function* steps(source) {
    const isAsync = Symbol.asyncIterator in Object(source);
    const iterator = source[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
    try {
      for (;;) {
        const step = iterator.next();
        yield isAsync ? step : Promise.resolve(step.value).then((/** @type {unknown} */ value) => ({ ...step, value }));
      }
    } finally {
      iterator.return?.();
    }
  }

  /** What `rewriting.js` calls. */
  const helpers = {
    steps,
    wait: (/** @type {unknown} */ value) => new Wait(value),
    kept: (/** @type {unknown} */ value) => value,
    inherited: (/** @type {(name: PropertyKey) => unknown} */ find) => new Proxy({}, { get: (_, name) => find(name) }),
    /** An `async function`. @type {(self: unknown, given: ArrayLike<unknown>, body: Function) => Promise} */
    run: (self, given, body) =>
      new Promise((resolve, reject) =>
        drive(Reflect.apply(body, self, given), "next", undefined, ({ value }) => resolve(value), reject),
      ),
    /** An `async function*`. @type {(self: unknown, given: ArrayLike<unknown>, body: Function) => object} */
    iterate(self, given, body) {
      const generator = Reflect.apply(body, self, given);
      /** @type {(() => void)[]} */
      const asked = [];
      const ask = (/** @type {string} */ way) => (/** @type {unknown} */ value) =>
        new Promise((resolve, reject) => {
          const answer = (/** @type {Function} */ give) => (/** @type {unknown} */ outcome) => {
            give(outcome);
            asked.shift();
            asked[0]?.();
          };
          const settle = (/** @type {IteratorResult<unknown>} */ { value, done }) => {
            const give = (/** @type {unknown} */ value) => answer(resolve)({ value, done });
            if (done && value === undefined) give(value);
            else Promise.resolve(value).then(give, answer(reject));
          };
          if (asked.push(() => drive(generator, way, value, settle, answer(reject))) === 1) asked[0]();
        });
      const iterator = { next: ask("next"), return: ask("return"), throw: ask("throw") };
      return Object.assign(iterator, { [Symbol.asyncIterator]: () => iterator });
    },
    /** What a `yield*` is given in one of those. @param {unknown} source @returns {Generator<unknown, unknown, Loose>} */
    *each(source) {
      for (const step of steps(source)) {
        const { value, done } = yield new Wait(step);
        if (done) return value;
        yield value;
      }
    },
  };

  return { Promise, jobs, uncaught, helpers };
}
