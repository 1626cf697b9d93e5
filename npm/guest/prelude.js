// The first code in the cell's context, which has only the language. It makes what else the player needs out of what `lib/cell.js` lends.
//
// No object of Node's may come within a script's reach. So each lent function is hidden in one of ours, which lets out no error.

/**
 * Each takes and gives only plain values, and bytes of ours.
 * @typedef {object} Lent
 * @property {(request: string, bytes: Uint8Array, wantsAnswer: boolean) => number} ask
 * @property {(text: string) => number} encode
 * @property {(into: Uint8Array) => void} take Those bytes whose count one of the last two has given.
 * @property {(bytes: Uint8Array) => string} decode
 * @property {(text: string, isToBase64: boolean) => string | undefined} base64
 * @property {() => number} now
 * @property {() => void} checkMemory
 * @property {() => void} collect
 */

/** @typedef {Pick<Lent, "checkMemory" | "collect"> & { ask(...given: Parameters<Lent["ask"]>): Uint8Array }} System */

/** @template {Function} Own @param {Own} lent @returns {Own} */
function hidden(lent) {
  /** @type {Function} */
  const own = (/** @type {unknown} */ first, /** @type {unknown} */ second, /** @type {unknown} */ third) => {
    try {
      return lent(first, second, third);
    } catch {
      throw new RangeError("Maximum call stack size exceeded");
    }
  };
  return /** @type {Own} */ (own);
}

/** @param {Lent} lent */
export function furnish(lent) {
  const [ask, encode, take, decode] = [hidden(lent.ask), hidden(lent.encode), hidden(lent.take), hidden(lent.decode)];
  const base64 = hidden(lent.base64);
  const Bytes = Uint8Array;

  /** @param {number} count */
  function taken(count) {
    const bytes = new Bytes(count);
    take(bytes);
    return bytes;
  }

  class DOMException extends Error {
    constructor(message = "", name = "Error") {
      super(message);
      this.name = name;
    }
  }

  /** @param {unknown} text @param {boolean} isToBase64 */
  function converted(text, isToBase64) {
    const other = base64(`${text}`, isToBase64);
    if (other === undefined) throw new DOMException("invalid character found", "InvalidCharacterError");
    return other;
  }

  /** @type {System} */
  const wanderbookSystem = {
    ask: (request, bytes, wantsAnswer) => taken(ask(request, bytes, wantsAnswer)),
    checkMemory: hidden(lent.checkMemory),
    collect: hidden(lent.collect),
  };
  Object.assign(globalThis, {
    ...{ wanderbookSystem, DOMException, performance: { now: hidden(lent.now) } },
    atob: (/** @type {unknown} */ text) => converted(text, false),
    btoa: (/** @type {unknown} */ text) => converted(text, true),
    TextDecoder: class {
      decode = (bytes = new Bytes()) => decode(bytes);
    },
    TextEncoder: class {
      encode = (text = "") => taken(encode(text));
    },
  });
}
