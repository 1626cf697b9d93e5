// A worker has one job: the gallery's pictures, its list of takes, an open sketch, or a download. The page ends it when that is over.

/** @import { ToWorker } from "../messages.js" */
import { WallPainter, initSync, portray, putFile, readCode, removeFile, titles } from "wanderbook-player";
import { exportFile, tellFrame, tellPacked } from "./exporting.js";
import { fail, tell, tellBy, tellCode, tellPicture } from "./host.js";
import { addPreview, animate } from "./previews.js";
import { tellTakes } from "./shelf.js";
import { Ticker } from "./sketch.js";
import { allowForADownload } from "./surroundings.js";

/** @type {WebAssembly.Memory} */
let memory;
/** The sandbox's own. @type {OffscreenCanvas} */
let frameCanvas;
/** @type {Ticker | undefined} */
let ticker;
/** @type {WallPainter | undefined} */
let wallPainter;

/** @param {ToWorker} message */
async function obey(message) {
  switch (message.type) {
    case "connect":
      frameCanvas = message.canvas;
      message.port.onmessage = hear;
      return tellBy(message.port);
    case "load":
      memory = initSync({ module: message.module }).memory;
      return tell({ type: "busy" });
    case "files":
      return message.files.forEach((bytes, path) => (bytes ? putFile(path, bytes) : removeFile(path)));
    case "titles":
      return tell({ type: "titles", titles: JSON.parse(titles()) });
    case "preview":
      return addPreview(message.name, message.canvas);
    case "animate":
      return animate(message.names, message.isStill);
    case "list":
      return tellTakes(message.toList);
    case "portray":
      return tellPicture(message.side, (host) =>
        message.path ? portray(message.path, message.side, host) : ticker?.sketch.portray(host),
      );
    case "portraySeed":
      allowForADownload();
      return tellPicture(Infinity, (host) =>
        (wallPainter ??= new WallPainter(message.lengths)).portray(message.seed, host),
      );
    case "unpack":
      return tellCode((host) => readCode(message.source, host));
    case "export":
      return exportFile(message.download);
    case "nextFrame":
      return tellFrame(message.unsent);
    case "pack":
      return tellPacked(message.name, message.paths);
    case "play":
      ticker = new Ticker(message, message.canvas ?? frameCanvas, memory);
      return;
    case "edit":
      // Until some version has opened, there is nothing for it to take over from.
      if (ticker) return ticker.edit(message);
      ticker = Ticker.ofFirstEdit(message, frameCanvas, memory);
      return;
    default:
      return ticker?.obey(message);
  }
}

/** @param {MessageEvent<ToWorker>} event */
const hear = ({ data }) => obey(data).catch(fail);
addEventListener("message", hear);
