// What the site's workers make of a take, with no page around them.
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";

/**
 * @typedef {object} Job
 * @property {string} source A link, or a file.
 * @property {string[]} [copies] The files beside it.
 * @property {boolean} [isScript]
 * @property {string[]} [kinds] What to save, each by its name in the panel. A picture is of the last frame.
 *   A video is only played, and its file is the milliseconds that took.
 * @property {number} [shortSide]
 */

/**
 * It runs in a page of the site's.
 * @param {Job & { packed: string[][] }} job
 * @returns {Promise<{ files?: string[], failure?: string }>} Each file in base64.
 */
async function inPage({ source, packed, isScript, kinds = ["trace"], shortSide = 270 }) {
  const [program, code] = isScript ? ["scripts.wasm", "scripts.js"] : ["player.wasm", "worker.js"];
  const kept = /** @type {Record<string, WebAssembly.Module>} */ (/** @type {unknown} */ (globalThis));
  kept[program] ??= await WebAssembly.compile(await (await fetch(program)).arrayBuffer());
  const worker = new Worker(code);
  /** @param {import("../../web/messages.js").ToWorker} message */
  const send = (message) => worker.postMessage(message, "canvas" in message && message.canvas ? [message.canvas] : []);
  const bytesOf = (/** @type {string} */ text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const textOf = (/** @type {Uint8Array} */ bytes) =>
    btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  send({ type: "load", module: kept[program] });
  send({ type: "files", files: new Map(packed.map(([name, text]) => [name, bytesOf(text)])) });
  const toOpen = { source, at: 0, paused: true };
  send({ type: "play", toOpen, room: { width: 16, height: 16 }, canvas: new OffscreenCanvas(16, 16) });
  // A hidden page plays nothing, so the end is only aimed at.
  send({ type: "hidden", isHidden: true });
  send({ type: "command", command: { do: "seek", frames: Number.MAX_SAFE_INTEGER } });
  send({ type: "command", command: { do: "enter", field: { save: "shortSide" }, text: String(shortSide) } });
  /** @type {string[]} */
  const files = [];
  let start = 0;
  const saveNext = () => {
    send({ type: "command", command: { do: "enter", field: { save: "kind" }, text: kinds[files.length] } });
    send({ type: "download" });
  };
  saveNext();
  return new Promise((resolve) => {
    worker.onerror = ({ message }) => resolve({ failure: message });
    worker.onmessage = (/** @type {MessageEvent<import("../../web/messages.js").FromWorker>} */ { data }) => {
      if (data.type === "failed") resolve({ failure: data.message });
      if (data.type === "exported" && files.push(textOf(data.contents)) === kinds.length) resolve({ files });
      else if (data.type === "exported") saveNext();
      if (data.type === "film") {
        start = performance.now();
        send({ type: "nextFrame", unsent: data.frames - 1 });
      }
      if (data.type === "frame") resolve({ files: [btoa(String(performance.now() - start))] });
      if (data.type !== "download") return;
      send({ type: "files", files: data.files });
      send({ type: "export", download: data.download });
    };
  }).finally(() => worker.terminate());
}

/** @param {(expression: string) => Promise<any>} evaluate In a page of the site's. @param {Job} job @returns {Promise<Buffer[]>} */
export async function madeInWorker(evaluate, job) {
  const isFile = existsSync(job.source);
  const paths = isFile ? [job.source, ...(job.copies ?? [])] : [];
  const packed = paths.map((path) => [basename(path), readFileSync(path, "base64")]);
  const given = JSON.stringify({ ...job, source: isFile ? basename(job.source) : job.source, packed });
  const { files, failure } = await evaluate(`(${inPage})(${given})`);
  if (!files) throw new Error(failure);
  return files.map((/** @type {string} */ file) => Buffer.from(file, "base64"));
}
