// Loading from the sketch's folder, and saving.

/** @import { Loose } from "./types.d.ts" */
import { Font } from "./font.js";
import { facts, global, host, lack, running } from "./host.js";
import { Image } from "./image.js";
import { Table } from "./table.js";
import { XML } from "./xml.js";

/**
 * A file is there at once, but its callbacks wait until the code that asked has returned, as they would in a browser.
 * @template T
 * @param {(address: string, options: Loose[]) => T} read
 * @returns {(address: Loose, ...rest: Loose[]) => T | Promise<unknown> | undefined}
 */
export const loader =
  (read) =>
  (address, ...rest) => {
    const [succeeded, failed] = rest.filter((given) => typeof given === "function");
    try {
      const loaded = read(address, rest);
      if (facts.isSecondVersion && !running.owner.preload)
        return Promise.resolve(loaded).then((own) => succeeded?.(own) ?? own);
      if (succeeded) Promise.resolve(loaded).then(succeeded);
      return loaded;
    } catch (error) {
      if (!failed) throw error;
      host.warn(/** @type {Error} */ (error).message);
      Promise.resolve(error).then(failed);
      return undefined;
    }
  };

/** @param {string} address */
function readJson(address) {
  const text = host.readText(address);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${address} is not JSON: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/** @type {(address: string, options: Loose[]) => Table} */
function readTable(address, options) {
  const separator = options.includes("ssv")
    ? ";"
    : options.includes("tsv") || (/\.tsv$/i.test(address) && !options.includes("csv"))
      ? "\t"
      : ",";
  const own = options.find((option) => typeof option === "string" && /^[,;|\t]$/.test(option));
  return Table._parse(
    host.readText(address),
    own === "|" ? "\\|" : (own ?? separator),
    options.includes("header") || options.includes(true),
  );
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
function saveCanvas(...given) {
  const [picture, name = "untitled"] = given[0]?._layer ? given : [running.canvas, ...given];
  if (picture._layer === running.canvas?._layer) host.saveCanvas(name, running.hasDrawn);
  else host.savePicture(name, picture);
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

/** @type {(what: string) => () => void} */
const recordInstead = (what) => () =>
  host.warn(`\`${what}\` saves nothing here; press V to record, or use \`wanderbook render\``);

export const fileFunctions = {
  ...{ saveCanvas, saveStrings, saveJSON, saveJSONObject: saveJSON, saveJSONArray: saveJSON, saveTable },
  ...{ saveGif: recordInstead("saveGif"), saveFrames: recordInstead("saveFrames") },
  loadImage: loader(Image._load),
  loadFont: loader((address) => new Font(address)),
  loadJSON: loader(readJson),
  loadStrings: loader((address) => host.readText(address).split("\n")),
  loadTable: loader(readTable),
  loadXML: loader((address) => new XML(host.parseXml(host.readText(address)))),
  loadBytes: loader((address) => {
    const bytes = new Uint8Array(host.readBytes(address));
    return facts.isSecondVersion ? bytes : { bytes };
  }),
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

global.fetch = async (/** @type {unknown} */ wanted, /** @type {{ method?: string }=} */ options) => {
  const address = String(wanted);
  if ((options?.method ?? "GET").toUpperCase() !== "GET") lack("the network");
  const bytes = host.readBytes(address);
  return {
    ok: true,
    status: 200,
    text: async () => host.readText(address),
    json: async () => readJson(address),
    arrayBuffer: async () => bytes,
  };
};
