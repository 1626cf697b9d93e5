// Each sketch, export and script idiom at one and at ten times its size: node benches/growth.mjs PROGRAM [WORD]
// It needs GNU time, zip and ffmpeg. Times are of the processor, less what starting up takes.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [program, word = ""] = [resolve(process.argv[2]), process.argv[3]];
const scratch = mkdtempSync(join(tmpdir(), "growth-"));
process.chdir(scratch);

/** Each is given a size, makes its files, and returns the arguments of `render`. @type {Map<string, [number, (size: number) => string]>} */
const jobs = new Map();

for (const sketch of ["snake", "chance", "game", "evolve", "worm", "fill", "tangle", "flight", "frost"])
  jobs.set(`frames of ${sketch}`, [600, (frames) => `${sketch} --frames ${frames} -o a.png`]);
for (const [sketch, param, size] of /** @type {const} */ ([
  ["chance", "walkers", 5000],
  ["flight", "walkers", 1000],
  ["snake", "snakes", 50],
]))
  jobs.set(`${param} of ${sketch}`, [size, (count) => `${sketch} -p ${param}=${count} --frames 200 -o a.png`]);
jobs.set("particles of frost", [20_000, (count) => `frost -p particles=${count} --frames done -o a.png`]);
for (const file of ["a.gif", "a.mp4", "a.wav", "a.jsonl", "a.svg", "a.pdf", "a.gcode", "frames/"]) {
  const flags = file === "a.gcode" ? "--paper a4 --plotter grbl-z" : "--size 300";
  jobs.set(`frames to ${file}`, [200, (frames) => `chance --frames ${frames} ${flags} -o ${file}`]);
}
for (const file of ["a.png", "a.jpg", "a.tif"])
  jobs.set(`pixels of ${file}`, [4e6, (area) => `snake --frames 60 --size ${Math.round(area ** 0.5)} -o ${file}`]);
jobs.set("seeds of an edition", [6, (count) => `tangle --seeds ${count} --frames 200 --size 400 -o {seed}.png`]);
jobs.set("minutes of a song", [
  6,
  (minutes) => {
    execFileSync("ffmpeg", `-v error -y -f lavfi -i sine=r=48000 -ac 2 -t ${60 * minutes} song.flac`.split(" "));
    return "chance --song song.flac --frames 60 -o a.wav";
  },
]);

/** What a script does in each of its frames, on a canvas of 600 by 600. */
const IDIOMS = {
  "a buffer's trail": "g.line(...spot(), ...spot()); g.circle(...spot(), 9); background(220); image(g, 0, 0)",
  "a buffer of many marks": "for (let i = 0; i < 20; i++) g.circle(...spot(), 9); background(220); image(g, 0, 0)",
  "a fading buffer": "g.background(0, 9); g.circle(...spot(), 9); background(220); image(g, 0, 0)",
  "a buffer over itself": "g.circle(...spot(), 9); image(g, 0, 0)",
  "a new buffer": "const own = createGraphics(60, 60); own.circle(30, 30, 50); image(own, ...spot())",
  "a long timeout": "setTimeout(() => {}, 1e6)",
  "a timeout that is cleared": "clearTimeout(kept[0]); kept[0] = setTimeout(() => {}, 1e6)",
  "a promise": "kept.push(new Promise(() => {})); Promise.resolve().then(spot)",
  "a listener": "addEventListener('keyup', () => {})",
  "a push with no pop": "push(); circle(...spot(), 9)",
  "a paragraph": "createP(frameCount)",
  "a printed line": "print(frameCount)",
  "new words": "text(`frame ${frameCount}`, ...spot())",
  "a pixel read": "circle(...spot(), 30); get(...spot())",
  "a pixel set": "set(...spot(), 0); updatePixels()",
  "a copy of the canvas": "circle(...spot(), 30); copy(0, 0, 600, 600, -2, -2, 604, 604)",
  "an erased mark": "circle(...spot(), 30); erase(); circle(...spot(), 20); noErase()",
  "a clip": "push(); clip(() => circle(...spot(), 300)); circle(...spot(), 300); pop()",
  "a shadow": "drawingContext.shadowBlur = 9; drawingContext.shadowColor = 'red'; triangle(...spot(), ...spot(), 0, 0)",
  "a wash of a new colour": "background(random(255), 9); circle(...spot(), 30)",
  "a row of a table": "kept[0] ??= new p5.Table(); kept[0].addRow().set(0, frameCount)",
};
/** The same, but once, for `size` things. */
const AT_ONCE = {
  "corners of a shape": "beginShape(); each(() => vertex(...near())); endShape()",
  "points of a curve": "noFill(); beginShape(); each(() => curveVertex(...near())); endShape()",
  "words of a paragraph": "text('word '.repeat(size / 10), 0, 0, 600, 1e7)",
  "timers that are due": "each(() => setTimeout(() => {}, random(10)))",
  "keys of a dictionary": "const all = createNumberDict({}); each(() => all.set(random(), 1)); all.maxKey()",
  "marks in a clip": "clip(() => circle(300, 300, 500)); each(() => circle(...spot(), 9))",
};

/** @param {string} body @param {number} size */
function writeScript(body, size) {
  const helpers = `const size = ${size}, kept = [], at = [300, 300], spot = () => [random(600), random(600)];
    const near = () => at.map((own, axis) => (at[axis] = constrain(own + random(-9, 9), 0, 600)));
    function each(work) { for (let done = 0; done < size; done++) work(); }`;
  const setup = "let g; function setup() { createCanvas(600, 600); g = createGraphics(600, 600); }";
  writeFileSync("sketch.js", `${helpers}\n${setup}\nfunction draw() { ${body}; }`);
}
for (const [name, body] of Object.entries(IDIOMS)) {
  const isLight = !/image|get|set\(|copy|shadow|random\(255/.test(body);
  const frames = (/** @type {number} */ count) => (writeScript(body, 0), `sketch.js --frames ${count} -o a.png`);
  jobs.set(`frames with ${name}`, [isLight ? 2000 : 200, frames]);
}
for (const [name, body] of Object.entries(AT_ONCE))
  jobs.set(name, [20_000, (size) => (writeScript(`${body}; noLoop()`, size), "sketch.js --frames 3 -o a.png")]);
for (const source of ["many", "many.zip"]) {
  jobs.set(`files in ${source === "many" ? "a folder" : "a zip"}`, [
    190,
    (count) => {
      mkdirSync("many");
      for (let file = 0; file < count; file++) writeFileSync(`many/${file}.txt`, `${file}`);
      const loads = `for (let file = 0; file < ${count}; file++) loadStrings(file + ".txt");`;
      writeFileSync("many/sketch.js", `function preload() { ${loads} } function setup() {}`);
      execFileSync("zip", ["-qr", "many.zip", "many"]);
      return `${source} --frames 1 -o a.jsonl`;
    },
  ]);
}

/** In a fresh folder. @param {() => string} prepare */
function measure(prepare) {
  process.chdir(mkdtempSync(join(scratch, "run-")));
  const command = ["-f", "%U %S %M", "-o", "used", program, "render", ...prepare().split(" ")];
  const { status, stderr } = spawnSync("time", command.includes("--seeds") ? command : [...command, "--seed", "1"]);
  if (status !== 0) throw new Error(`${command.join(" ")}: ${stderr}`);
  const [user, system, kilobytes] = readFileSync("used", "utf8").split(" ").map(Number);
  rmSync(process.cwd(), { recursive: true });
  return { seconds: user + system, megabytes: kilobytes / 1024 };
}

const startUp = measure(() => "chance --frames 1 -o a.jsonl").seconds;
/** Less than this cannot be told from noise. */
const LEAST_SECONDS = 0.05;
const rows = [];
for (const [name, [size, prepare]] of [...jobs].filter(([name]) => name.includes(word))) {
  const [one, ten] = [size, 10 * size].map((own) => measure(() => prepare(own)));
  const time = (ten.seconds - startUp) / Math.max(one.seconds - startUp, LEAST_SECONDS);
  const memory = ten.megabytes / one.megabytes;
  const line = `| ${name} | ${size} | ${one.seconds.toFixed(2)}, ${ten.seconds.toFixed(2)} | ${time.toFixed(1)} | ${one.megabytes.toFixed(0)}, ${ten.megabytes.toFixed(0)} | ${memory.toFixed(1)} |`;
  console.error(line);
  rows.push({ time, memory, line });
}
for (const worst of /** @type {const} */ (["time", "memory"])) {
  console.log(`\nThe worst of ${rows.length} by ${worst}:\n\n| Ten times the | From | Seconds | Ratio | MB | Ratio |`);
  rows.sort((one, other) => other[worst] - one[worst]);
  rows.slice(0, 6).forEach(({ line }) => console.log(line));
}
rmSync(scratch, { recursive: true });
