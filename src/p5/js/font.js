// p5.Font.

/** @import { Picture } from "./types.d.ts" */
import { host, lack, running } from "./host.js";

const canvas = () => /** @type {Picture} */ (running.canvas);

export class Font {
  /** @param {string} address */
  constructor(address) {
    this._number = host.loadFont(address);
  }

  /** @type {(text: string, x?: number, y?: number, size?: number) => Record<string, number>} */
  textBounds(text, left = 0, baseline = 0, size = undefined) {
    const [x, y, w, h] = host.textBounds(canvas(), this._number, text, left, baseline, size);
    return { x, y, h, w, advance: x - left };
  }

  textToContours() {
    lack("`textToContours`; there is `textToPoints`");
  }

  /**
   * p5.js 2 has no `size` before the options.
   * @type {(text: string, x?: number, y?: number, size?: number, options?: { sampleFactor?: number }) => object[]}
   */
  textToPoints(text, x = 0, y = 0, size = undefined, options = undefined) {
    if (typeof size === "object") return this.textToPoints(text, x, y, undefined, size);
    const flat = host.textPoints(canvas(), this._number, text, x, y, size, options?.sampleFactor || 0.1);
    return Array.from({ length: flat.length / 3 }, (_, index) => ({
      x: flat[3 * index],
      y: flat[3 * index + 1],
      alpha: flat[3 * index + 2],
    }));
  }
}
