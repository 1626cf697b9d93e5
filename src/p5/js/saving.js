// What a sketch saves. Its pictures and films are our own exports, of the take so far.

/** @import { Loose } from "./types.d.ts" */
import { clock, setTimer } from "./clock.js";
import { api, host, isOld, running } from "./host.js";
import { Table } from "./table.js";

/** Whether the canvas is one of p5.js-svg's. */
export const saving = { isSvg: false };

const frameNumber = () => Math.round((clock.now * 60) / 1000);

/** @type {(name: string, asked: object) => void} */
export function saveExport(name, asked) {
  const all = { hasDrawn: running.hasDrawn, density: api.pixelDensity(), ...asked };
  host.saveExport(String(name), JSON.stringify(all));
}

/** Frames of the take from now on. */
export class Recording {
  /**
   * @param {string} name
   * @param {string} format
   * @param {number} draws how many it lasts
   */
  constructor(name, format, draws) {
    this._name = name;
    this._kind = format.match(/gif|mp4|webm/)?.[0] ?? "frames";
    this._left = draws;
    this._first = frameNumber();
    this.isOn = true;
  }

  /** Call after each draw. */
  count() {
    if (--this._left <= 0) this.stop();
  }

  stop(fps = api.frameRate()) {
    const frames = frameNumber() - this._first + Number(running.hasDrawn);
    if (this.isOn) saveExport(this._name, { kind: this._kind, frames, fps: Math.ceil(fps), density: 1 });
    this.isOn = false;
  }
}

/** @param {number} seconds */
const after = (seconds) => new Promise((done) => setTimer(() => done(undefined), 1000 * seconds));

/** @type {(name: string, format: string, seconds: number, fps?: number) => Promise<void>} */
async function record(name, format, seconds, fps) {
  const recording = new Recording(name, format, Infinity);
  await after(seconds);
  recording.stop(fps);
}

/** @type {(name?: string, length?: number, options?: { delay?: number, units?: string }) => Promise<void>} */
async function saveGif(name = "untitled", length = 3, { delay = 0, units = "seconds" } = {}) {
  const unit = units === "frames" ? 1 / api.frameRate() : 1;
  if (delay > 0) await after(delay * unit);
  await record(name, "gif", length * unit);
}

/** @type {(name?: string, ending?: string, seconds?: number, fps?: number, callback?: unknown) => void} */
function saveFrames(name = "untitled", ending = "png", seconds = 3, fps = 15, callback = undefined) {
  if (callback) host.warn("`saveFrames` saves its frames as files here, and never calls its function with them");
  if (ending !== "png") host.warn("`saveFrames` saves only PNGs here");
  void record(name, "png", Math.min(seconds || 3, 15), Math.min(fps || 15, 22));
}

/** @type {(name: string | undefined, ending: string) => string} */
const named = (name = "untitled", ending) => (/\.\w+$/.test(name) ? name : `${name}.${ending}`);

export class PrintWriter {
  /** @param {string} name */
  constructor(name, ending = "txt") {
    this.name = named(name, ending);
    this.content = "";
  }

  /** @param {unknown} text */
  write(text) {
    this.content += text;
  }

  /** @param {unknown} text */
  print(text) {
    this.content += `${text}\n`;
  }

  clear() {
    this.content = "";
  }

  close() {
    host.saveText(this.name, this.content);
    this.clear();
  }
}

/** @param {Loose[]} given */
export function saveCanvas(...given) {
  const [picture, name = "untitled", ending] = given[0]?._layer ? given : [running.canvas, ...given];
  const isCanvas = picture._layer === running.canvas?._layer;
  const whole = ending ? `${name}.${ending}` : named(name, (isCanvas ? saving.isSvg : picture._isSvg) ? "svg" : "png");
  const kind = /\.svg$/i.test(whole) ? "svg" : "png";
  if (!isCanvas && kind !== "svg") return host.savePicture(whole, picture);
  if (!isCanvas) host.warn("only the canvas can be saved as an SVG, so draw this buffer on it with `image`");
  saveExport(whole, { kind });
}

/** @type {(lines: unknown[], name?: string, ending?: string) => void} */
const saveStrings = (lines, name, ending = "txt") =>
  host.saveText(named(name, ending), lines.map((line) => `${line}\n`).join(""));
/** @type {(data: unknown, name?: string, isCompact?: boolean) => void} */
const saveJSON = (data, name, isCompact) =>
  host.saveText(named(name, "json"), JSON.stringify(data, undefined, isCompact ? undefined : 2));
/** @type {(table: Table, name?: string, ending?: string) => void} */
const saveTable = (table, name, ending = "csv") =>
  host.saveText(named(name, ending), table._text(named(name, ending).endsWith("tsv") ? "\t" : ","));

/** It holds only text. */
export class Blob {
  /** @param {unknown[]} parts */
  constructor(parts = [], { type = "" } = {}) {
    this._text = parts.join("");
    this.size = this._text.length;
    this.type = type;
  }

  async text() {
    return this._text;
  }
}

export const objectAddress = (/** @type {Blob} */ blob) => `data:${blob.type},${encodeURIComponent(blob._text)}`;

/**
 * What a click on a link would, if it is to something that the sketch has made.
 * @param {Loose} link
 */
export function download(link) {
  const [name, address] = ["download", "href"].map((key) => link[key] ?? link.getAttribute(key));
  if (!name || !address?.startsWith("data:")) return;
  if (address.startsWith("data:image/png")) host.savePicture(name, api.createImg(address));
  else host.saveText(name, host.readText(address));
}

export const savingFunctions = {
  ...{ saveCanvas, saveStrings, saveJSON, saveJSONObject: saveJSON, saveJSONArray: saveJSON, saveTable },
  ...{ saveGif, saveFrames },
  ...(isOld
    ? {}
    : { saveSVG: (/** @type {unknown} */ name) => saveCanvas(typeof name === "string" ? name : "drawing", "svg") }),
  /** @type {(name: string, ending?: string) => PrintWriter} */
  createWriter: (name, ending) => new PrintWriter(name, ending),
  /** @type {(parts: unknown[], name?: string, ending?: string) => void} */
  writeFile: (parts, name, ending = "txt") => host.saveText(named(name, ending), [parts].flat().join("")),
  /** @type {(what?: Loose, name?: string, option?: Loose) => void} */
  save(what, name, option) {
    if (what === undefined || what?._layer || (typeof what === "string" && name === undefined))
      return saveCanvas(what, name);
    if (what instanceof Table) return saveTable(what, name, option);
    return /\.json$/i.test(name ?? "") || !Array.isArray(what)
      ? saveJSON(what, name, option)
      : saveStrings(what, name, option);
  },
};
