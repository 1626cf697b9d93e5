// Starting a worker with the player in it.

import { asset } from "./assets.js";

/** @typedef {import("../messages.js").FromWorker} FromWorker */

const loading = Promise.all([
  asset("player.wasm").then((bytes) => WebAssembly.compile(bytes)),
  asset("worker.js").then((code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }))),
]);

/** @typedef {Awaited<ReturnType<typeof startWorker>>} Helper */

/** @param {(message: FromWorker) => void} hear */
export async function startWorker(hear) {
  const [module, address] = await loading;
  const worker = new Worker(address);
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) =>
    hear({ type: "failed", message: event.message || "the player could not start", isFatal: true });
  /** @param {import("../messages.js").ToWorker} message */
  const send = (message) => worker.postMessage(message, "canvas" in message ? [message.canvas] : []);
  send({ type: "load", module });
  return { send, end: () => worker.terminate() };
}
