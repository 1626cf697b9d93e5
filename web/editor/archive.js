// The sketch as a zip, which plays with the real p5.js and on the desktop.

import { zipSync } from "fflate";
import { isLibrary } from "./libraries.js";
import { forAnyBrowser } from "./pages.js";

/** @param {import("../messages.js").Code} code */
export function zipOf(code) {
  const files = [...forAnyBrowser(code).files].filter(([name]) => !isLibrary(name));
  const bytesOf = (/** @type {string | Uint8Array} */ own) =>
    typeof own === "string" ? new TextEncoder().encode(own) : own;
  const usesWalkers = files.some(([, contents]) => typeof contents === "string" && /\bwanderbook\.\w/.test(contents));
  return {
    name: `${code.name}.zip`,
    contents: new Uint8Array(zipSync(Object.fromEntries(files.map(([name, contents]) => [name, bytesOf(contents)])))),
    remarks: usesWalkers
      ? "It uses `wanderbook.`, which the real p5.js lacks, so it plays only here and on the desktop."
      : "",
  };
}
