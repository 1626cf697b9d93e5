// Loading from the sketch's folder, and saving.

/** @import { Loose } from "./types.d.ts" */
import { fromThePage } from "./address.js";
import { facts, global, host, isOld, lack, running } from "./host.js";
import { Image } from "./image.js";
import { Blob } from "./saving.js";
import { survive } from "./slips.js";
import { Table } from "./table.js";
import { Font } from "./text.js";
import { XML } from "./xml.js";

/**
 * A file is there at once, but its callbacks wait until the code that asked has returned, as they would in a browser.
 * @template T
 * @param {(address: string, options: Loose[]) => T} read
 * @param {() => unknown} empty what p5.js 1 is left with if it fails
 * @returns {(address: Loose, ...rest: Loose[]) => Loose}
 */
export const loader =
  (read, empty = () => ({})) =>
  (address, ...rest) => {
    const [succeeded, failed] = rest.filter((given) => typeof given === "function");
    const promises = facts.isSecondVersion && !running.owner.preload;
    try {
      const loaded = read(Array.isArray(address) || isOld ? address : fromThePage(address), rest);
      if (promises) return Promise.resolve(loaded).then((own) => succeeded?.(own) ?? own);
      if (succeeded) Promise.resolve(loaded).then(succeeded);
      return loaded;
    } catch (error) {
      if (failed) {
        host.warn(/** @type {Error} */ (error).message);
        const told = Promise.resolve(error).then(failed);
        return isOld ? undefined : promises ? told : empty();
      }
      if (promises && !isOld) return Promise.reject(error);
      // A browser would say "Loading…" for ever.
      if (running.isPreloading) throw error;
      survive(error);
      return empty();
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

export const fileFunctions = {
  loadImage: loader(Image._load, () => new Image()),
  loadFont: loader(
    (address) => new Font(address),
    () => "sans-serif",
  ),
  loadJSON: loader(readJson),
  loadStrings: loader(
    (address) => host.readText(address).split("\n"),
    () => [],
  ),
  loadTable: loader(readTable, () => new Table()),
  loadXML: loader((address) => new XML(host.parseXml(host.readText(address)))),
  loadBlob: loader((address) => new Blob([host.readText(address)])),
  loadBytes: loader((address) => {
    const bytes = new Uint8Array(host.readBytes(address));
    return facts.isSecondVersion ? bytes : { bytes };
  }),
};

global.fetch = async (/** @type {unknown} */ wanted, /** @type {{ method?: string }=} */ options) => {
  const address = isOld ? String(wanted) : fromThePage(wanted);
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
