// A script is kept in by three things. Each is tried here as if those before it had given way.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { afterEach, test } from "node:test";
import { at, list, printedBy, text, tried, write } from "./installed.mjs";

const [GUEST, CELL] = ["guest.js", "cell.js"].map((name) => `node_modules/wanderbook/lib/${name}`);
const whole = [GUEST, CELL].map((name) => ({ name, code: text(name) }));
afterEach(() => whole.forEach(({ name, code }) => write(name, code)));

write("secret.txt", "secret");
write("piece/.hidden", "secret");
write("piece/own.txt", "own");
symlinkSync(at("secret.txt"), at("piece/link.txt"));

/** @param {string} code */
function printedIn(code) {
  write("piece/sketch.js", `function setup() { ${code} }`);
  return printedBy("piece --seed 1 --frames 1");
}

/** @param {string} code @param {NodeJS.ProcessEnv} [variables] */
function failureOf(code, variables) {
  write("piece/sketch.js", `function setup() {\n${code}\n}`);
  const { status, stderr } = tried("render piece --seed 1 --frames 2 -o failed/a.png", variables);
  assert.deepEqual([status, list("failed")], [1, []], stderr);
  return stderr;
}

test("a script reads only its own folder", () => {
  for (const [address, said] of [
    ["../secret.txt", /outside/],
    [".hidden", /hidden/],
    ["link.txt", /link to outside/],
  ])
    assert.match(failureOf(`loadStrings("${address}");`), RegExp(said));
});

test("no object of Node's is in reach, by any of the known ways", () => {
  const code = `
    const isForeign = (one) => {
      for (let next; (next = Object.getPrototypeOf(one)); ) one = next;
      return one !== Object.prototype && Object.hasOwn(one, "hasOwnProperty");
    };
    const found = [globalThis, this];
    Error.stackTraceLimit = 100;
    Error.prepareStackTrace = (error, sites) => (found.push(error, sites, ...sites.flatMap((site) => [site, site.getThis(), site.getFunction()])), "");
    new Error().stack;
    Error.prepareStackTrace = undefined;
    for (const way of [() => eval("import('node:fs')"), () => setup.caller, () => atob(Symbol()), () => atob("%"), () => performance.now.call(1)])
      try { found.push(way()); } catch (error) { found.push(error); }
    // At the end of the stack, a call to one of Node's functions fails inside it.
    eval("(function dive() { try { dive(); } catch { btoa('a'); } })")();
    eval("(function dive() { try { dive(); } catch {} try { btoa('a'); } catch (error) { found.push(error); } })")();
    const all = new Set(found);
    for (const one of all) {
      if (Object(one) !== one) continue;
      all.add(Object.getPrototypeOf(one));
      for (const key of Reflect.ownKeys(one)) Object.values(Object.getOwnPropertyDescriptor(one, key) ?? {}).forEach((part) => all.add(part));
    }
    const objects = [...all].filter((one) => Object(one) === one);
    print(objects.length > 1000, found.some((one) => one instanceof RangeError), objects.filter(isForeign).length);
    print(eval("[typeof process, typeof require, typeof gc, typeof wanderbookSystem]").join());`;
  const absent = Array(4).fill("undefined").join();
  assert.deepEqual(printedIn(code), ["true true 0", absent]);
  // The search does find one that is there.
  write(CELL, text(CELL).replace('  run("guest.js")', "  context.Object.leak = {};\n$&"));
  assert.match(printedIn(code)[0], /^true true [1-9]/);
});

test("the error that Node makes when a stack is read at the stack's end leads nowhere", () => {
  const code = `
    const errors = [];
    eval("(function dive() { const early = new Error(); try { dive(); } catch {} try { early.stack; } catch (error) { errors.push(error); } })")();
    for (const error of errors.filter((one) => !(one instanceof Error)).slice(0, 1)) {
      const root = Object.getPrototypeOf(Object.getPrototypeOf(Object.getPrototypeOf(error)));
      try { print(typeof error.constructor.constructor("return process")()); } catch {}
      if (Reflect.set(root, "changed", true)) print("changed");
    }
    print("done");`;
  assert.deepEqual(printedIn(code), ["done"]);
});

test("one that has taken over its player gets only what the command line has named", () => {
  write(GUEST, `Object.system = wanderbookSystem;${text(GUEST)}`);
  const refused = [
    ...["secret.txt", "piece/.hidden", "piece/link.txt", "piece/../secret.txt"].map((path) => ({ do: "open", path })),
    { do: "list", folder: "." },
    ...["secret.txt", "new.txt", "piece/sketch.js"].map((path) => ({ do: "create", path, replaces: true })),
    { do: "scratch", beside: "piece/a" },
    { do: "ffmpeg", parts: [["-f mp4 -i", "secret.txt"]] },
  ];
  const code = `
    const ask = (request) => Object.system.ask(JSON.stringify(request), new Uint8Array(), true);
    const answer = (request) => JSON.parse(String.fromCharCode(...ask(request).slice(1)));
    for (const leave of [{ of: "file", path: "secret.txt" }, { of: "output", path: "new.txt", replaces: true }]) ask({ do: "allow", leave });
    const [, scratch] = answer({ do: "scratch", beside: "printed.jsonl" });
    const ffmpeg = (options) => ask({ do: "ffmpeg", parts: [[options, scratch.replace(/.*\\//, "")]] })[0];
    const handle = answer({ do: "create", path: "wanderbook-0123456789abcdef.png", replaces: true });
    print(ask({ do: "open", path: "piece/own.txt" })[0], ffmpeg("-f mp4 -i"));
    print(${JSON.stringify(refused)}.map((request) => ask(request)[0]).join(""), ask({ do: "finish", handle })[0]);
    print(["-i", "-f concat -i", "-f mp4 -i secret.txt -f mp4", "-vf movie=secret.txt -f mp4", "-f mp4 new.txt -f mp4"].map(ffmpeg).join(""));
    print(answer({ do: "variable", name: "PATH" }));`;
  assert.deepEqual(printedIn(code), ["0 0", `${"1".repeat(refused.length)} 1`, "11111", "null"]);
  assert.deepEqual(
    list(".").filter((name) => /^(\.wanderbook|wanderbook-|new)/.test(name)),
    [],
  );
});

test("and its process can open no file, start no other, and see no variable", () => {
  const code = `
    import fs from "node:fs"; import { spawnSync } from "node:child_process"; import { Worker } from "node:worker_threads";
    const ways = [() => fs.readFileSync("secret.txt"), () => fs.writeFileSync("new.txt", ""), () => spawnSync("true"), () => new Worker("", { eval: true })];
    const codeOf = (way) => { try { way(); } catch (error) { return error.code; } };
    fs.writeSync(2, [...ways.map(codeOf), process.env.SECRET].join());`;
  write(CELL, code);
  assert.match(tried("list", { SECRET: "secret" }).stderr, / (ERR_ACCESS_DENIED,){4}\n/);
});

test("the desktop's limits hold", () => {
  const soon = { WANDERBOOK_FRAME_SECONDS: "0.5" };
  assert.match(
    failureOf("for (;;) try { while (true); } catch {}", soon),
    /sketch.js:2: this frame has run for 0.5 seconds/,
  );
  assert.match(failureOf("/^(a+)+$/.test('a'.repeat(99) + 'b');", soon), /this frame has run for 0.5 seconds/);
  assert.match(failureOf("(function again() { again(); })();"), /sketch.js:2: too much recursion/);
  for (const part of ["Array(1e6).fill(1.5)", "new Uint8Array(1e7).fill(1)"])
    assert.match(failureOf(`const all = []; for (;;) all.push(${part});`), /out of memory: the limit is 512 MB/);
  assert.match(failureOf("const all = []; for (;;) all.push(createImage(4000, 4000));"), /out of memory for pictures/);
  const deep = "const depth = (left) => (left ? 1 + depth(left - 1) : 0); print(depth(20000));";
  assert.deepEqual(printedIn(`for (let count = 0; count < 40; count++) createImage(4000, 4000); ${deep}`), ["20000"]);
});
