// The package that `scripts/pack` has made, installed from its file in an empty folder, with no Rust on the PATH.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

const built = resolve(process.env.CARGO_TARGET_DIR ?? "target");
const { version } = JSON.parse(fs.readFileSync(join(built, "package/package.json"), "utf8"));
export const TARBALL = join(built, `wanderbook-${version}.tgz`);
export const NATIVE = join(built, "release/wanderbook");
export const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "wanderbook, é ")));
export const PACKAGE = join(folder, "node_modules/wanderbook");
export const BIN = join(PACKAGE, "bin.js");
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const withoutRust = String(process.env.PATH)
  .split(delimiter)
  .filter((own) => !fs.existsSync(join(own, "cargo")));
export const env = {
  ...process.env,
  ...{ PATH: [dirname(process.execPath), ...withoutRust].join(delimiter), NODE_TEST_CONTEXT: undefined },
  ...{ XDG_DATA_HOME: join(folder, "data"), BROWSER: "none", WANDERBOOK_PLAYER: undefined },
};

/** @param {string} program @param {string[]} words @param {NodeJS.ProcessEnv} [variables] */
export function attempt(program, words, variables) {
  const options = { cwd: folder, env: { ...env, ...variables }, maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(program, words, { ...options, encoding: "utf8" });
  return { status, stdout, stderr };
}

/** @param {string} program @param {string[]} words */
export function tool(program, ...words) {
  const { status, stdout, stderr } = attempt(program, words);
  assert.equal(status, 0, `${words}: ${stderr}`);
  return stdout;
}

/** @param {string} line Its words have spaces between them. @param {NodeJS.ProcessEnv} [variables] */
export const tried = (line, variables) => attempt(process.execPath, [BIN, ...line.split(" ")], variables);
export const packaged = (/** @type {string} */ line) => tool(process.execPath, BIN, ...line.split(" "));
export const native = (/** @type {string} */ line) => tool(NATIVE, ...line.split(" "));
export const started = (/** @type {string} */ line) =>
  spawn(process.execPath, [BIN, ...line.split(" ")], { cwd: folder, env });

export const at = (/** @type {string} */ name) => join(folder, name);
export const text = (/** @type {string} */ name) => fs.readFileSync(at(name), "utf8");
export const list = (/** @type {string} */ name) => (fs.existsSync(at(name)) ? fs.readdirSync(at(name)).sort() : []);

/** @param {string} name @param {string | Uint8Array} contents */
export function write(name, contents) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), contents);
}

/** The lines that a source prints. @param {string} source With any flags. @returns {string[]} */
export function printedBy(source) {
  packaged(`render ${source} -o printed.jsonl --force`);
  return text("printed.jsonl")
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).printed);
}

/** The mean difference of two pictures, from 0 to 1. @param {string} one @param {string} other */
export const difference = (one, other) =>
  Number(
    tool(
      "convert",
      one,
      other,
      "-alpha",
      "off",
      "-compose",
      "difference",
      "-composite",
      "-format",
      "%[fx:mean]",
      "info:",
    ),
  );

write("package.json", "{}");
tool("npm", "install", "--offline", "--no-audit", "--no-fund", TARBALL);
