// What every job of a worker needs: a way to tell the page, and a way to paint.

/** @type {Pick<MessagePort, "postMessage">} */
let page = { postMessage: postMessage.bind(self) };

/** In the sandbox, the page is not the one that started the worker. @param {MessagePort} port */
export const tellBy = (port) => void (page = port);

/** @param {import("../messages.js").FromWorker} message @param {Transferable[]} [given] */
export const tell = (message, given = []) => page.postMessage(message, given);

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

let [crash, hasMetScript] = ["", false];

/** The player calls these two. @param {string} message */
export const noteCrash = (message) => void (crash = message);
export const noteScript = () => void (hasMetScript = true);

/** Whether the player has just been given a script that it cannot run. If so, the page is told. */
export function handsOver() {
  if (!hasMetScript) return false;
  hasMetScript = false;
  tell({ type: "isScript" });
  return true;
}

/** @param {(host: import("wanderbook-player").Host) => string | undefined} read It hands over the files, and returns the rest. */
export function tellCode(read) {
  const files = new Map();
  const json = read({ keep: files.set.bind(files), keepText: files.set.bind(files) });
  tell({ type: "code", code: json && { ...JSON.parse(json), files } });
}

/** A trap leaves the player's memory in no known state, so nothing more can be done with it. @param {unknown} error */
export function fail(error) {
  if (handsOver()) return;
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

/** @param {number} side The longest. @param {(host: import("wanderbook-player").Host) => string | void} paint It may return traits. */
export async function tellPicture(side, paint) {
  const whole = new OffscreenCanvas(1, 1);
  const traits = paint({ paint: painter(whole) }) ?? undefined;
  const scale = Math.min(side / Math.max(whole.width, whole.height), 1);
  const small = new OffscreenCanvas(Math.ceil(whole.width * scale), Math.ceil(whole.height * scale));
  const context = Object.assign(Object(small.getContext("2d")), { imageSmoothingQuality: "high" });
  context.drawImage(whole, 0, 0, small.width, small.height);
  const picture = await small.convertToBlob({ type: "image/jpeg", quality: 0.9 });
  tell({ type: "portrait", jpeg: new Uint8Array(await picture.arrayBuffer()), traits });
}
