// Prints the places that some G-code goes to, as CNCjs reads it: x, y, z, and 1 if the spindle's pin is on.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const Toolpath = createRequire(import.meta.url)("gcode-toolpath");
const places = [];
const addLine = (modal, _, { x, y, z }) => places.push([x, y, z, Number(modal.spindle === "M3")]);
new Toolpath({ addLine }).loadFromStringSync(readFileSync(process.argv[2], "utf8"));
process.stdout.write(JSON.stringify(places));
