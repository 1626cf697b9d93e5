// A worker for each core, all with the same files, which share a run of questions among them.

/** @import { Files, FromWorker, Running, ToWorker } from "../messages.js" */
import { wordsOf } from "./dom.js";
import { startWorker } from "./workers.js";

/** Each holds a player and a picture, and a phone has more cores than it has memory for. */
const MOST_WORKERS = matchMedia("(pointer: coarse)").matches ? 3 : 16;

/**
 * Ends when `next` has no more. A question that fails takes no other with it.
 * @template T
 * @param {{ isScript: boolean, files: Files, signal: AbortSignal }} job
 * @param {() => T | undefined} next
 * @param {(item: T) => ToWorker} question
 * @param {(item: T, answer: FromWorker) => void} hear
 */
export async function onEveryCore({ isScript, files, signal }, next, question, hear) {
  async function work() {
    /** @type {Running | undefined} */
    let worker;
    /** @type {(answer: FromWorker) => void} */
    let answered = () => {};
    const giveUp = () => answered({ type: "closed" });

    /** @param {T} item @returns {Promise<FromWorker>} */
    async function ask(item) {
      if (!worker) {
        worker = await startWorker(isScript ? "sandbox" : "player", (answer) => {
          if (["portrait", "exported", "failed"].includes(answer.type)) answered(answer);
        });
        worker.send({ type: "files", files });
      }
      if (signal.aborted) return { type: "closed" };
      worker.send(question(item));
      return new Promise((resolve) => (answered = resolve));
    }

    signal.addEventListener("abort", giveUp);
    for (let item; !signal.aborted && (item = next()) !== undefined;) {
      /** @type {FromWorker} */
      const answer = await ask(item).catch((error) => ({ type: "failed", message: wordsOf(error), isFatal: true }));
      if (!signal.aborted) hear(item, answer);
      if (answer.type === "failed" && answer.isFatal) worker = void worker?.end();
    }
    signal.removeEventListener("abort", giveUp);
    worker?.end();
  }
  await Promise.all(Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }, work));
}
