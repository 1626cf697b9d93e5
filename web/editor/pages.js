// A sketch's index.html: making one, and keeping its scripts in step with the files.

/** @import { Code } from "../messages.js" */
import TEMPLATE from "../../templates/index.html";

const PAGE = "index.html";
const [, P5] = /** @type {RegExpMatchArray} */ (TEMPLATE.match(/src="(https:[^"]*)"/));
const FIRST_P5 = P5.replace(/@[\d.]+/, "@1.11.13");
/** By the version of p5.js. @type {Record<number, { p5: string, sound: string }>} */
const ADDRESSES = {
  1: { p5: FIRST_P5, sound: FIRST_P5.replace("p5.min", "addons/p5.sound.min") },
  2: { p5: P5, sound: P5.replace(/p5@.*/, "p5.sound@0.2/dist/p5.sound.min.js") },
};
const MAKES_SOUND = /\bloadSound\b|\bp5\.(\w*(Osc|Synth)\w*|Envelope|Noise|Amplitude|FFT|AudioIn)\b/;

const escaped = (/** @type {string} */ text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const tagFor = (/** @type {string} */ address) => `<script src="${escaped(address)}"></script>`;
const isPage = (/** @type {string} */ name) => /\.html?$/i.test(name);
const pageOf = (/** @type {Code} */ code) => String(code.files.get(code.entry));

/** @param {Code} code @param {string} name @param {string | Uint8Array<ArrayBuffer>} contents @returns {Code} */
export const withFile = (code, name, contents) => ({ ...code, files: new Map(code.files).set(name, contents) });

/** A script that runs alone gets a page. @param {Code} code @returns {Code} */
export function withPage(code) {
  if (isPage(code.entry)) return code;
  const isModule = /^(import|export) /m.test(pageOf(code));
  const page = TEMPLATE.replace("wanderer", () => escaped(code.name))
    .replace(P5, ADDRESSES[code.version ?? 1].p5)
    .replace(tagFor("sketch.js"), () => tagFor(code.entry).replace(">", isModule ? ' type="module">' : ">"));
  return { ...withFile(code, PAGE, page), entry: PAGE };
}

/** The page runs it before its own last script, unless that is a module, which imports what it needs. @param {Code} code @param {string} name */
export function withScript(code, name) {
  const paged = withPage(code);
  const page = pageOf(paged);
  const last = page.lastIndexOf("<script");
  if (last < 0 || page.includes(tagFor(name)) || /^[^>]*module/.test(page.slice(last))) return paged;
  return withFile(paged, paged.entry, `${page.slice(0, last)}${tagFor(name)}\n    ${page.slice(last)}`);
}

/** @param {Code} code @param {string} name */
export function withoutFile(code, name) {
  const files = new Map([...code.files].filter(([own]) => own !== name));
  const lines = pageOf(code).split("\n");
  return withFile({ ...code, files }, code.entry, lines.filter((line) => line.trim() !== tagFor(name)).join("\n"));
}

/** A browser needs the real p5.js, where wanderbook only reads its version. @param {Code} code */
export function forAnyBrowser(code) {
  const paged = withPage(code);
  const version = /p5@2|p5\.js\/2\./.test(pageOf(paged)) ? 2 : (code.version ?? 1);
  const { p5, sound } = ADDRESSES[version];
  // A take does not carry a sketch's own copy of p5.js.
  let page = pageOf(paged).replace(/src="([^":]*\bp5(\.sound)?(\.min)?\.js)"/g, (whole, name, isSound) =>
    (paged.files.get(name.replace(/^\.?\//, ""))?.length ?? 0) > 1000 ? whole : `src="${isSound ? sound : p5}"`,
  );
  const texts = [...paged.files.values()].filter((contents) => typeof contents === "string");
  if (!page.includes("p5.sound") && texts.some((text) => text.length < 200_000 && MAKES_SOUND.test(text)))
    page = page.replace(/<script[^>]*\bp5(\.min)?\.js[^>]*><\/script>/, (tag) => `${tag}\n    ${tagFor(sound)}`);
  return withFile(paged, paged.entry, page);
}
