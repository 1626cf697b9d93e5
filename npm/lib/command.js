// One command. Its Rust runs in `cell.js`, and this does what that asks for, as far as it may be done.

/** @import { Request } from "../../web/protocol.js" */
import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { Files } from "./files.js";
import { SITE, siteFile } from "./site.js";
import { wordsOf } from "./trouble.js";
import { messagesIn, packed } from "./wire.js";

/**
 * Whoever has given the command. Those requests that it has no method for are refused.
 * @typedef {{ [Name in "print" | "tell" | "progress" | "give" | "serve" | "stepped"]?: (request: Extract<Request, { do: Name }>, bytes: Buffer) => unknown }} Giver
 * @typedef {Request | { do: "program" } | { do: "exit", code: number }} Asked
 */

/** In megabytes. */
const MOST_MEMORY = 512;
const FOLDER = realpathSync(fileURLToPath(new URL(".", import.meta.url)));
const CELL = [
  process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
  `--allow-fs-read=${FOLDER}`,
  ...["--disallow-code-generation-from-strings", "--frozen-intrinsics", "--no-addons", "--no-warnings"],
  ...["--stack-size=3900", `--max-old-space-size=${2 * MOST_MEMORY}`],
  ...[`${FOLDER}/cell.js`, String(MOST_MEMORY)],
];
/** The cell gets no others. */
const VARIABLES = ["TZ", "SystemRoot", "LD_LIBRARY_PATH"];

export class Command {
  files = new Files();
  #cell;
  #complaints = "";
  /** Set when a script first runs. @type {Extract<Request, { do: "seal" }> | undefined} */
  #limit;
  /** @type {NodeJS.Timeout | undefined} */
  #watchdog;
  /** @type {number | undefined} */
  #code;

  /** @param {string[]} words @param {Giver} giver */
  constructor(words, giver) {
    if (!vm.constants?.DONT_CONTEXTIFY)
      throw new Error(`wanderbook needs Node.js 20.18, or 22.8 or later, and this is ${process.version}`);
    // The Rust knows only `/` between a path's parts.
    const isPath = (/** @type {string} */ word) => process.platform === "win32" && !/^(-p|--param=)?\w+=/.test(word);
    this.words = ["wanderbook", ...words.map((word) => (isPath(word) ? word.replaceAll("\\", "/") : word))];
    this.giver = giver;
    const env = Object.fromEntries(VARIABLES.map((name) => [name, process.env[name]]));
    this.#cell = spawn(process.execPath, CELL, { env, windowsHide: true });
    this.#cell.stdin.on("error", () => {});
    this.#cell.stderr.on("data", (text) => (this.#complaints = (this.#complaints + text).slice(0, 4000)));
    /** Gives the exit code, once nothing is left open or half written. */
    this.ended = this.#attend();
  }

  /** @param {string} [why] */
  stop(why) {
    if (this.#code === undefined && why) this.giver.tell?.({ do: "tell", text: `error: ${why}` }, Buffer.of());
    this.#code ??= 1;
    this.#cell.kill("SIGKILL");
    this.files.closeAll();
  }

  /** Whether the program that gave it must wait for it. @param {boolean} isAwaited */
  setAwaited(isAwaited) {
    const { stdin, stdout, stderr } = this.#cell;
    for (const part of [this.#cell, stdin, stdout, stderr]) Object(part)[isAwaited ? "ref" : "unref"]();
  }

  async #attend() {
    const closed = new Promise((resolve) => this.#cell.on("exit", resolve).on("error", resolve));
    const hasComplained = new Promise((resolve) => this.#cell.stderr.on("close", resolve));
    try {
      for await (const [json, bytes] of messagesIn(this.#cell.stdout)) {
        const answer = await this.#answer(JSON.parse(json.slice(1)), bytes);
        if (this.#code !== undefined) break;
        if (json[0] === "?") this.#cell.stdin.write(packed("", answer));
      }
    } catch {
      this.stop("the sketch was stopped, since it has tampered with its player");
    }
    if (this.#code === undefined) await Promise.all([closed, hasComplained]);
    // A terminal gives Ctrl-C to the cell too.
    if (this.#cell.signalCode === "SIGINT") this.stop("cancelled");
    const isFull = /out of memory|invalid size error|invalid table size/i.test(this.#complaints);
    this.stop(
      isFull
        ? `the sketch has run out of memory: the limit is ${MOST_MEMORY} MB`
        : `Node.js has stopped unexpectedly. ${this.#complaints}`,
    );
    clearTimeout(this.#watchdog);
    await closed;
    return this.#code ?? 1;
  }

  /** As `src/io/node/` reads it. @param {Asked} request @param {Buffer} bytes */
  async #answer(request, bytes) {
    try {
      const given = this.#code === undefined ? await this.#obey(request, bytes) : undefined;
      return Buffer.concat([
        Buffer.of(0),
        given instanceof Uint8Array ? given : Buffer.from(JSON.stringify(given ?? null)),
      ]);
    } catch (error) {
      return Buffer.from(`\x01${JSON.stringify({ code: Object(error).code, message: wordsOf(error) })}`);
    }
  }

  /** @param {Asked} request @param {Buffer} bytes */
  #obey(request, bytes) {
    switch (request.do) {
      case "program":
        return siteFile("scripts.wasm");
      case "words":
        return this.words;
      case "variable":
        if (request.name === "WANDERBOOK_PLAYER") return SITE;
        return request.name.startsWith("WANDERBOOK_") ? process.env[request.name] : undefined;
      case "seal":
        this.#limit ??= request;
        return this.files.leave.seal();
      case "frame":
        clearTimeout(this.#watchdog);
        if (request.isUnderWay)
          this.#watchdog = setTimeout(() => this.stop(this.#limit?.tooSlow), 1000 * Number(this.#limit?.seconds));
        return;
      case "exit":
        return void (this.#code = [0, 2].includes(request.code) ? request.code : 1);
      case "print":
      case "tell":
      case "progress":
      case "give":
      case "serve":
      case "stepped":
        return /** @type {Function} */ (this.giver[request.do])(request, bytes);
      default:
        return this.files.obey(request, bytes);
    }
  }
}
