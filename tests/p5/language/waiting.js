class Base {
  async greet(name) {
    return `hello ${name}`;
  }
}
class Derived extends Base {
  field = async (x) => [this.constructor.name, await x];
  async greet(name) {
    return `${await super.greet(name)}!`;
  }
  static async *[Symbol.asyncIterator]() {
    yield 1;
    yield* [Promise.resolve(2), 3];
  }
}

async function order() {
  const log = [];
  const note = (word) => () => log.push(word);
  const chain = async (name) => {
    log.push(`${name} 0`);
    await null;
    log.push(`${name} 1`);
    return Promise.resolve();
  };
  chain("a").then(note("a done"));
  let ticks = Promise.resolve();
  for (let tick = 0; tick < 7; tick++) ticks = ticks.then(note(tick));
  Promise.all([1, Promise.resolve(2)]).then(note("all"));
  Promise.race([Promise.resolve(1)]).finally(note("race")).then(note("finally"));
  Promise.any([Promise.reject(1), 2]).then(note("any"));
  Promise.resolve({ then: (give) => give(1) }).then(note("thenable"));
  queueMicrotask(note("microtask"));
  await ticks
  await
    ticks;
  return log;
}

async function waiting(given) {
  var given = given ?? "kept";
  const each = [];
  for await (const one of Derived) each.push(one);
  for await (var { length } of ["ab", Promise.resolve("c"), "never"]) if (each.push(length) > 4) break;
  const caught = await (async () => {
    try {
      await Promise.reject(new RangeError("no"));
    } catch ({ name }) {
      return name;
    }
  })();
  const methods = { async *one() {}, two: async x => x + 1, async three() { return arguments.length; } };
  say(given, each, caught, await methods.two(1), await methods.three(1, 2), await new Derived().field(4));
  say(await new Derived().greet("you"), await order(), await Promise.allSettled([1, Promise.reject(2)]));
  say(waiting[Symbol.toStringTag], String(usesLater[Symbol.toStringTag]), waiting.name);
  await new Promise((wake) => setTimeout(wake, 30));
  say(millis());
}
