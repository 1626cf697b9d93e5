// The site's files, which the package has compressed. Its larger player is also the command line's.

import { existsSync, readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";

/** The folder that the Rust is told they are in. */
export const SITE = "/wanderbook's own site";

/** @type {Map<string, Buffer>} */
const unpacked = new Map();

/** @param {string} name */
export function siteFile(name) {
  const path = new URL(`../site/${name}.br`, import.meta.url);
  if (!/^[\w-]+\.\w+$/.test(name) || !existsSync(path)) return undefined;
  if (!unpacked.has(name)) unpacked.set(name, brotliDecompressSync(readFileSync(path), { chunkSize: 1 << 22 }));
  return unpacked.get(name);
}
