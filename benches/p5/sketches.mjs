// Finding other people's sketches to measure.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";

/**
 * @param {string} source
 * @returns {string[][]} each sketch's folder and page
 */
export function sketchesIn(source) {
  if (statSync(source).isFile())
    return readFileSync(source, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"));
  return readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".html") && !file.includes("node_modules"))
    .map((file) => [resolve(source), resolve(source, file)])
    .filter(([, page]) => /<script[^>]+p5/.test(readFileSync(page, "utf8")))
    .sort();
}
