// The package's commands, beside the native program's.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  BIN,
  NATIVE,
  PACKAGE,
  TARBALL,
  at,
  attempt,
  difference,
  list,
  native,
  packaged,
  printedBy,
  started,
  text,
  tool,
  tried,
  write,
} from "./installed.mjs";

test("it is under 8 MB, with no install script, dependency or native code", () => {
  const manifest = JSON.parse(text("node_modules/wanderbook/package.json"));
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /scripts|dependencies|gypfile/i.test(key)),
    [],
  );
  const names = readdirSync(PACKAGE, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
  assert.deepEqual(
    names.filter((name) => !/\.(js|json|ts|md|txt|(js|html|wasm|ttf|txt)\.br)$/.test(name)),
    [],
  );
  assert.ok(statSync(TARBALL).size < 8e6);
});

test("the manual's commands work, through npx", () => {
  const lines = readFileSync("docs/npm.md", "utf8").split("\n");
  const commands = lines.filter((line) => /^npx wanderbook (?!run)/.test(line)).map((line) => line.split(" #")[0]);
  assert.ok(commands.length > 3);
  for (const command of commands) tool("sh", "-c", command.replace("npx", "npx --offline"));
  assert.match(tool("pdfinfo", "poster.pdf"), /\(A3\)/);
  const streams = tool(
    "ffprobe",
    ..."-v error -show_entries stream=codec_name,duration -of csv=p=0 clip.mp4".split(" "),
  );
  assert.match(streams, /^h264,4\.0\d*\naac,4\.0\d*\n$/);
  assert.match(tool("identify", "-format", "%m", "snake.gif[3]"), /GIF/);
});

test("every sketch has the native trace, and an alike picture", () => {
  for (const name of packaged("list").match(/^\S+/gm) ?? []) {
    const render = `render ${name} --seed 3 --frames 40 --size 200 --force`;
    native(`${render} -o native.jsonl -o native.png`);
    packaged(`${render} -o own.jsonl -o own.png`);
    assert.equal(text("own.jsonl"), text("native.jsonl"), name);
    assert.ok(difference("own.png", "native.png") < 0.002, name);
  }
});

test("stored scripts, and all that is rewritten for the engine, have the native trace", () => {
  cpSync("tests/p5/language", at("language"), { recursive: true });
  const sources = ["language --seed 7 --frames 6"];
  for (const [name, ending] of [
    ["format-2-scripts", ".toml"],
    ["format-3-scripts", ".png"],
  ]) {
    cpSync(`tests/fixtures/${name}`, at(name), { recursive: true });
    const takes = list(name).filter((file) => file.endsWith(ending) && !/^(wanderbook-|random-sort)/.test(file));
    sources.push(...takes.map((file) => `${name}/${file}`));
  }
  assert.ok(sources.length > 55);
  for (const source of sources) {
    native(`render ${source} -o native.jsonl --force`);
    packaged(`render ${source} -o own.jsonl --force`);
    assert.deepEqual({ [source]: text("own.jsonl").split('","') }, { [source]: text("native.jsonl").split('","') });
  }
  assert.match(tried("render format-2-scripts/random-sort.toml -o old.jsonl").stderr, /may play otherwise/);
});

test("it prints what the native program does, and ends with the same code", () => {
  write(
    "slip/sketch.js",
    "function setup() {\n  circle(1, 2);\n}\nfunction draw() {\n  if (frameCount > 2) elipse(1, 1, 1);\n}",
  );
  write(
    "lacks/index.html",
    '<script src="https://cdn.example/npm/matter-js@0.20.0/build/matter.js"></script>\n<script>function setup() { Matter.run(); }</script>',
  );
  write("there.png", "");
  write("dos.js", Buffer.from("\ufefffunction draw() {\r\n  createSlider(0, 9, 3);\r\n  noLoop();\r\n}", "utf16le"));
  for (const line of [
    ...["list", "list chance", "list snake --json", "list dos.js", "--version", "render --help", "sheet --help"],
    ...[
      "link tangle --seed 7 --preset whorls",
      "link p5-start --seed 2",
      "render snek -o a.png",
      "rendr",
      "render snake",
    ],
    ...["render snake --seed 1 -p snakes=x -o a.png", "render snake --seed 1 -o a.bmp", "render none.toml -o a.png"],
    ...[
      "render snake --seed 1 -o there.png",
      "render snake --seed 1 --frames 1 -o lacks --transparent -o b.jpg",
      "new 9 --p5",
    ],
    ...["render snake --seed 1 -o a.png -o ./a.png", "render lacks --seed 1 -o a.png", "render slip --seed 1 -o a.png"],
    "render slip --seed 1 --frames 2 -o a.png --force",
    "render chance --seed 1 --frames 9 --preset single --plot -o a.svg --force",
    "render chance --seed 1 --frames 9 -o a.gcode -o a.hpgl --pens red,teal --preview a.png --dpi 20 --force",
    "render p5-start --seed 1 --frames 9 --paper a6 --dpi 50 --bleed 3 --marks -o a.pdf -o a.tif --force",
    "sheet chance --vary seed=1..2 --frames 3 -o sheet.png --force",
  ]) {
    assert.deepEqual({ line, ...tried(line) }, { line, ...attempt(NATIVE, line.split(" ")) });
  }
  for (const line of ["arena --agent greedy", "train q", "watch", "new drift", "run snake --fullscreen"])
    assert.match(JSON.stringify(tried(line)), /"status":2.*need the native program/, line);
});

test("an edition is made once, and made again when its sketch changes", () => {
  const made = () =>
    tried("render edition --seeds 2 --frames 2 -o prints/{seed}.png -o films/{seed}/ -o traits.csv --force");
  write("edition/sketch.js", "function setup() { wanderbook.traits({ side: random(['left', 'right']) }); }");
  assert.match(JSON.stringify(made()), /"status":0.*324575.png.*382239.png.*traits.csv/);
  assert.match(JSON.stringify(made()), /"status":0.*0 made, and 2 already there/);
  write("edition/sketch.js", "function setup() { background(0); }");
  assert.match(JSON.stringify(made()), /"status":0.*324575.png.*382239.png/);
});

test("a sketch's files, a zip, a library and a song go into exports that play again", () => {
  write(
    "dot/sketch.js",
    `import { word } from "tiny"; let dot;
    window.setup = async () => { createCanvas(40, 40); dot = await loadImage("art/DOT.png"); };
    window.draw = () => { image(dot, 0, 0); print(word, dot.get(1, 1).join()); };`,
  );
  write(
    "dot/index.html",
    '<script src="https://cdn.example/npm/p5@2.0.5/lib/p5.js"></script><script type="module" src="sketch.js"></script>',
  );
  write("dot/art/dot.png", "");
  tool("convert", "-size", "4x4", "xc:teal", "-strip", "dot/art/dot.png");
  write("store/tiny/package.json", '{ "module": "main.js" }');
  write("store/tiny/main.js", 'export const word = "tiny";');
  symlinkSync(at("store/tiny"), at("node_modules/tiny"));
  tool("zip", "-qr", "dot.zip", "dot");
  cpSync("tests/fixtures/media/wood.mp3", at("wood.mp3"));
  const outputs = ["a.png", "a.toml", "a.html", "a.zip", "a.svg", "frames/", "a.wav", "a.webm"];
  packaged(`render dot --seed 1 --frames 3 --song wood.mp3 ${outputs.map((name) => `-o out/${name}`).join(" ")}`);
  write("out/by-hand.toml", text("out/a.toml").replace(/song = .*/, 'song = "../wood.mp3"'));
  for (const source of ["dot.zip", "out/a.png", "out/a.html", "out/a.zip", "out/by-hand.toml", "out/frames/000002.png"])
    assert.equal(printedBy(`${source} --frames 1`)[0], "tiny 0,128,128,255", source);
  native("render out/a.html -o native.wav");
  assert.equal(statSync(at("out/a.wav")).size, statSync(at("native.wav")).size);
  assert.deepEqual(
    list("out").filter((name) => name.startsWith(".")),
    [],
  );
});

test("Ctrl-C leaves the older file whole and nothing else, and a missing ffmpeg is named", async () => {
  write("kept/a.gif", "older");
  const rendering = started("render chance --seed 1 --frames 100000 -o kept/a.gif -o kept/b.mp4 --force");
  while (list("kept").length < 6 && rendering.exitCode === null) await sleep(50);
  rendering.kill("SIGINT");
  assert.deepEqual([await once(rendering, "close"), list("kept"), text("kept/a.gif")], [[1, null], ["a.gif"], "older"]);
  const { status, stdout, stderr } = tried("render snake --seed 1 --frames 2 -o kept/c.mp4 -o kept/c.png", {
    PATH: at("kept"),
  });
  assert.deepEqual([status, stdout], [1, "kept/c.png\n"]);
  assert.match(stderr, /video needs the program ffmpeg/);
  assert.match(
    tried("render snake --seed 1 --frames 2 -o full.png --force", (symlinkSync("/dev/full", at("full.png")), {}))
      .stderr,
    /No space left/,
  );
});

test("a terminal is shown the progress", () => {
  const shown = tool(
    "script",
    "-qec",
    `"${process.execPath}" "${BIN}" render chance --seed 1 --frames 50 -o bar.png`,
    "/dev/null",
  );
  assert.match(shown, /█+░+ +50% +\d+s left/);
});

test("a new sketch's names are known to TypeScript, as an editor asks it", () => {
  packaged("new known --p5 --from lesson-4");
  const check = () =>
    attempt(resolve("node_modules/.bin/tsc"), [
      "-p",
      "known/jsconfig.json",
      "--checkJs",
      "--strict",
      "false",
      "--skipLibCheck",
      "false",
    ]);
  assert.equal(check().stdout, "");
  write("known/more.js", "elipse(1, 2, 3);");
  assert.match(check().stdout, /Did you mean 'ellipse'/);
});
