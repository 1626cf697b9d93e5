// What every job of a worker needs: a way to tell the page, and a way to paint.

/** @param {import("../messages.js").FromWorker} message @param {Transferable[]} [given] */
export const tell = (message, given = []) => postMessage(message, given);

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

let crash = "";
Object.assign(globalThis, { noteCrash: (/** @type {string} */ message) => (crash = message) });

/** A trap leaves the player's memory in no known state, so nothing more can be done with it. @param {unknown} error */
export function fail(error) {
  const isFatal = error instanceof WebAssembly.RuntimeError;
  const message = isFatal
    ? `it has crashed: ${crash || "it ran out of memory, or met a damaged file"}`
    : wordsOf(error);
  tell({ type: "failed", message, isFatal });
  if (isFatal) close();
}

/** @param {OffscreenCanvas} canvas @returns {NonNullable<import("wanderbook-player").Host["paint"]>} */
export function painter(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  return (pixels, width, height) => {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context?.putImageData(
      new ImageData(new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length), width),
      0,
      0,
    );
  };
}
