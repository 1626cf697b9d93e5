// Starting a worker with a player in it.

/** @import { Files, FromWorker, ToWorker, Running } from "../messages.js" */
import { asset, assetStream } from "./assets.js";
import { startSandbox } from "./sandbox.js";

/**
 * Only `scripts` can run a p5.js sketch. Outside the sandbox it is for our own, and for jobs that run none.
 * @typedef {keyof typeof KINDS} Kind
 */
const KINDS = {
  player: ["worker.js", "player.wasm"],
  scripts: ["scripts.js", "scripts.wasm"],
  encoder: ["encoder.js"],
};

/** @type {Map<Kind, [Promise<string>, Promise<WebAssembly.Module> | undefined]>} */
const loading = new Map();

/** While it arrives, whatever type its host says that it has. @param {string} name */
const compile = async (name) =>
  WebAssembly.compileStreaming(
    new Response(await assetStream(name), { headers: { "content-type": "application/wasm" } }),
  );

/** The worker's address, and its program. @param {Kind} kind */
function load(kind) {
  const [code, program] = KINDS[kind];
  const loaded = loading.get(kind) ?? [
    asset(code).then((bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }))),
    program ? compile(program) : undefined,
  ];
  loading.set(kind, loaded);
  // The next try starts afresh.
  Promise.all(loaded).catch(() => loading.delete(kind));
  return loaded;
}

/** @param {Kind | "sandbox"} kind @param {(message: FromWorker) => void} hear @returns {Promise<Running>} */
export async function startWorker(kind, hear) {
  if (kind === "sandbox") return startSandbox(hear);
  const [address, compiling] = load(kind);
  // It takes about as long to start as its program does to arrive.
  const worker = new Worker(await address);
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) =>
    hear({ type: "failed", message: event.message || "the player could not start", isFatal: true });
  /** @param {ToWorker} message */
  const send = (message) => worker.postMessage(message, "canvas" in message && message.canvas ? [message.canvas] : []);
  const module = await compiling?.catch((error) => {
    worker.terminate();
    throw error;
  });
  if (module) send({ type: "load", module });
  return { send, end: () => worker.terminate() };
}

/**
 * Has a worker of its own answer one question about some files.
 * @param {Kind | "sandbox"} kind
 * @param {Files} files
 * @param {ToWorker} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<FromWorker>}
 */
export async function askOnce(kind, files, question, signal) {
  /** @type {(answer: FromWorker) => void} */
  let hear = () => {};
  const worker = await startWorker(kind, (answer) => answer.type === "busy" || hear(answer));
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    hear = (answer) => (answer.type === "failed" ? reject(new Error(answer.message)) : resolve(answer));
    worker.send({ type: "files", files });
    worker.send(question);
  }).finally(worker.end);
}
