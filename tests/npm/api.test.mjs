// What `import "wanderbook"` gives, to a program in the folder where it is installed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { at, attempt, difference, native, packaged, text, tool, write } from "./installed.mjs";

/** Returns what it prints. It must end by itself. @param {string} code */
function run(code) {
  write("program.mjs", code);
  return tool(process.execPath, "program.mjs");
}

const IMPORTS = 'import { open } from "wanderbook"; import { writeFileSync } from "node:fs";';

test("it steps through the native trace, and renders the frame that it has come to", () => {
  const printed = run(`${IMPORTS}
    const take = await open("snake", { params: { snakes: 2 }, size: "300x200" });
    const traces = await Promise.all([take.step(), take.step(29)]);
    writeFileSync("own.png", await take.render("png", { bare: true }));
    console.log(JSON.stringify({ ...take, traces }));`);
  const { seed, traces, ...about } = JSON.parse(printed);
  assert.deepEqual(about, { sketch: "snake", width: 300, height: 200, frames: 30 });
  native(`render snake --seed ${seed} -p snakes=2 --size 300x200 --frames 30 --bare -o native.png -o native.jsonl`);
  const lines = text("native.jsonl").split("\n");
  assert.deepEqual(traces, [JSON.parse(lines[0]), JSON.parse(lines[29])]);
  assert.ok(difference("own.png", "native.png") < 0.002);
});

test("whatever goes wrong is thrown, in the command line's words", () => {
  write("late.js", "function draw() { if (frameCount > 2) null.x; }");
  const printed = run(`${IMPORTS}
    const say = (error) => console.log(error.message.split("\\n")[0]);
    await open("snek").catch(say);
    await open("snake", { colour: 1 }).catch(say);
    const [take, other] = [await open("late.js"), await open("chance")];
    await take.step(0).catch(say);
    await take.render("bmp").catch(say);
    await take.step(9).catch(say);
    await take.step().catch(say);
    await other.close();
    await other.step().catch(say);`);
  const wanted = [
    /did you mean `snake`/,
    /--colour/,
    /whole number/,
    /cannot tell the format/,
    /late.js:1/,
    /late.js:1/,
    /closed/,
  ];
  assert.deepEqual(
    printed
      .trim()
      .split("\n")
      .map((line, place) => wanted[place].test(line) || line),
    wanted.map(() => true),
  );
});

test("the manual's program runs, and TypeScript checks it", () => {
  const [, code] = readFileSync("docs/npm.md", "utf8").match(/```js\n(.*?)```/s) ?? [];
  packaged("new swirl --p5");
  run(code);
  assert.equal(tool("identify", "-format", "%m %w", "swirl-7.png"), "PNG 2000");
  const flags = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
    "--typeRoots",
    resolve("node_modules/@types"),
  ];
  const errorsIn = (/** @type {string} */ own) => (
    write("typed.mts", own),
    attempt(resolve("node_modules/.bin/tsc"), [...flags, at("typed.mts")]).stdout
  );
  assert.equal(errorsIn(code), "");
  assert.match(errorsIn(code.replace('"png"', '"bmp"')), /not assignable/);
});
