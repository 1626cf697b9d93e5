// The user's takes, for the gallery.

import { listTakes, portray } from "wanderbook-player";
import { painter, tell } from "./host.js";

/** @param {import("../protocol.js").ToList} toList */
export function tellTakes(toList) {
  const changes = new Map();
  const json = listTakes(JSON.stringify(toList), { keep: (path, contents) => changes.set(path, contents) });
  tell({ type: "listing", listing: JSON.parse(json), changes });
}

/** @param {string} path @param {number} side */
export async function tellPortrait(path, side) {
  const canvas = new OffscreenCanvas(side, side);
  portray(path, side, { paint: painter(canvas) });
  const picture = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
  tell({ type: "portrait", jpeg: new Uint8Array(await picture.arrayBuffer()) });
}
