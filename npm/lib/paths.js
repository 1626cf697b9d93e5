// Paths, and where their links lead.

import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";

/** As many as Linux follows. */
const MOST_LINKS = 40;
const isWindows = process.platform === "win32";

/** The Rust takes a path for whole only if it starts with `/`. @param {string} path */
export const forRust = (path) => (isWindows ? path.replaceAll("\\", "/").replace(/^(?=[a-z]:)/i, "/") : path);
export const fromRust = (/** @type {string} */ path) => (isWindows ? path.replace(/^\/(?=[a-z]:)/i, "") : path);

/** @template T @param {() => T} look */
export function ifPossible(look) {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Where a link leads, whether or not a file is there. @param {string} path */
export function target(path) {
  for (let count = 0, next; count < MOST_LINKS && (next = ifPossible(() => readlinkSync(path))); count++)
    path = isAbsolute(next) ? next : `${dirname(path)}${sep}${next}`;
  return path;
}

/** The whole path, with no link in it. Its end may not be there yet. @param {string} path @returns {string} */
export function real(path) {
  const own = target(path);
  const found = ifPossible(() => realpathSync.native(own));
  return found ?? (dirname(own) === own ? resolve(own) : join(real(dirname(own)), basename(own)));
}

/** The names from `folder` down to `path`, if it is inside. @param {string} folder @param {string} path */
export function partsWithin(folder, path) {
  const way = relative(folder, path);
  return isAbsolute(way) || way.split(sep)[0] === ".." ? undefined : way.split(sep);
}

/** `path` if nothing is there, or else that with a number. @param {string} path */
export function unused(path) {
  const { dir, name, ext } = parse(path);
  for (let number = 2; ifPossible(() => lstatSync(path)); number++) path = join(dir, `${name}-${number}${ext}`);
  return path;
}
