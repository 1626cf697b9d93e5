// Starting a worker with the player in it.

/** @import { Files, FromWorker, ToWorker } from "../messages.js" */
import { asset } from "./assets.js";

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let loading;

function load() {
  return (loading ??= Promise.all([
    asset("player.wasm").then((bytes) => WebAssembly.compile(bytes)),
    asset("worker.js").then((code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }))),
  ]).catch((error) => {
    // The next try starts afresh.
    loading = undefined;
    throw error;
  }));
}

/** @param {(message: FromWorker) => void} hear */
export async function startWorker(hear) {
  const [module, address] = await load();
  const worker = new Worker(address);
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) =>
    hear({ type: "failed", message: event.message || "the player could not start", isFatal: true });
  /** @param {ToWorker} message */
  const send = (message) => worker.postMessage(message, "canvas" in message ? [message.canvas] : []);
  send({ type: "load", module });
  return { send, end: () => worker.terminate() };
}

/**
 * Has a worker of its own answer one question about some files.
 * @param {Files} files
 * @param {ToWorker} question
 * @param {AbortSignal} signal
 * @returns {Promise<FromWorker>}
 */
export async function askOnce(files, question, signal) {
  /** @type {(answer: FromWorker) => void} */
  let hear = () => {};
  const worker = await startWorker((answer) => hear(answer));
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    hear = (answer) => (answer.type === "failed" ? reject(new Error(answer.message)) : resolve(answer));
    worker.send({ type: "files", files });
    worker.send(question);
  }).finally(worker.end);
}
