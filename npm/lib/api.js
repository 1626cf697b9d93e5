// What `import "wanderbook"` gives. `index.d.ts` describes it.

/** @import * as api from "../index.js" */
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "./command.js";

/** @param {api.OpenOptions & Omit<api.RenderOptions, "onWarning">} options */
function flagsOf({ params = {}, motions = {}, ...rest }) {
  const pairs = (/** @type {string} */ flag, /** @type {object} */ all) =>
    Object.entries(all).map(([name, value]) => `${flag}=${name}=${value}`);
  const given = Object.entries(rest).filter(([, value]) => value !== undefined && value !== false);
  const plain = given.map(
    ([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}${value === true ? "" : `=${value}`}`,
  );
  return [...plain, ...pairs("--param", params), ...pairs("--move", motions)];
}

/** A command whose error is thrown. @param {string[]} words @param {import("./command.js").Giver} giver @param {(warning: string) => void} warn */
function start(words, giver, warn) {
  let error = "this take has been closed";
  /** @param {{ text: string }} said */
  function tell({ text }) {
    if (text.startsWith("warning: ")) warn(text.slice("warning: ".length));
    if (text.startsWith("error: ")) error = text.slice("error: ".length).split("\n\n")[0];
  }
  const command = new Command(words, { print() {}, progress() {}, tell, ...giver });
  const done = command.ended.then((code) => (code === 0 ? undefined : Promise.reject(new Error(error))));
  return { command, done };
}

const warnAsNode = (/** @type {string} */ warning) => process.emitWarning(warning);

/** @type {typeof api.open} */
export async function open(source, options = {}) {
  /** @type {(state: object) => void} */
  let hear;
  /** @type {(frames: number) => void} */
  let playOn;
  /** @type {import("./command.js").Giver["stepped"]} */
  const stepped = ({ state }) => new Promise((resolve) => ((playOn = resolve), hear(state)));
  const { command, done } = start(["step", ...flagsOf(options), "--", source], { stepped }, warnAsNode);
  /** @type {(error: unknown) => void} */
  let fail;
  let hasEnded = false;
  done.catch((error) => ((hasEnded = true), fail(error)));

  /** @returns {Promise<object>} */
  async function nextState() {
    if (hasEnded) await done;
    command.setAwaited(true);
    return new Promise((resolve, reject) => ([hear, fail] = [resolve, reject])).finally(
      () => hasEnded || command.setAwaited(false),
    );
  }

  const about = /** @type {Pick<api.Take, "sketch" | "seed" | "width" | "height">} */ (await nextState());
  let played = 0;
  /** @type {Promise<unknown>} */
  let stepping = Promise.resolve();

  return {
    ...about,
    get frames() {
      return played;
    },
    step(frames = 1) {
      const trace = stepping.then(async () => {
        if (!Number.isSafeInteger(frames) || frames < 1) throw new RangeError("give a whole number of frames, from 1");
        playOn(frames);
        const state = await nextState();
        played += frames;
        return /** @type {api.Trace} */ (state);
      });
      stepping = trace.catch(() => {});
      return trace;
    },
    async render(format, { onWarning = warnAsNode, ...own } = {}) {
      if (!/^\w+$/.test(format)) throw new Error("a format is a file's ending without its dot, such as png");
      await stepping;
      const size = own.paper ? undefined : options.size;
      const flags = flagsOf({ ...options, size, seed: about.seed, frames: played || undefined, ...own });
      const folder = await mkdtemp(join(tmpdir(), "wanderbook-"));
      try {
        const path = join(folder, `piece.${format}`);
        await start(["render", ...flags, "-o", path, "--", source], {}, onWarning).done;
        return await readFile(path);
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
    async close() {
      if (!hasEnded) command.setAwaited(true);
      command.stop();
      playOn(0);
      await command.ended;
    },
  };
}
