// The user's takes, for the gallery.

import { listTakes } from "wanderbook-player";
import { tell } from "./host.js";

/** @param {import("../protocol.js").ToList} toList */
export function tellTakes(toList) {
  const changes = new Map();
  const json = listTakes(JSON.stringify(toList), { keep: (path, contents) => changes.set(path, contents) });
  tell({ type: "listing", listing: JSON.parse(json), changes });
}
