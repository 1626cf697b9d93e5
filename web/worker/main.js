// A worker has one job: the gallery's pictures, its list of takes, an open sketch, or a download. The page ends it when that is over.

import { initSync, putFile, titles } from "wanderbook-player";
import { exportFile } from "./exporting.js";
import { fail, tell } from "./host.js";
import { addPreview, animate } from "./previews.js";
import { tellPortrait, tellTakes } from "./shelf.js";
import { Ticker } from "./sketch.js";

/** @type {WebAssembly.Memory} */
let memory;
/** @type {Ticker | undefined} */
let ticker;

/** @param {import("../messages.js").ToWorker} message */
async function obey(message) {
  switch (message.type) {
    case "load":
      memory = initSync({ module: message.module }).memory;
      return;
    case "files":
      return message.files.forEach((bytes, path) => putFile(path, bytes));
    case "titles":
      return tell({ type: "titles", titles: JSON.parse(titles()) });
    case "preview":
      return addPreview(message.name, message.canvas);
    case "animate":
      return animate(message.names, message.isStill);
    case "list":
      return tellTakes(message.toList);
    case "portray":
      return tellPortrait(message.path, message.side);
    case "export":
      return exportFile(message.download);
    case "play":
      ticker = new Ticker(message, memory);
      return;
    default:
      return ticker?.obey(message);
  }
}

addEventListener("message", (event) => obey(event.data).catch(fail));
