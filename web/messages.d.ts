// What passes between the page and its workers. What they pass on to the player, and get from it, is in `protocol.d.ts`.

import type { Command, Download, Link, Listing, Title, ToList, ToOpen } from "./protocol.js";

/** By path. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

/** By path. One with no contents is gone. */
export type Changes = Map<string, Uint8Array<ArrayBuffer> | undefined>;

export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "files"; files: Files }
  | { type: "titles" }
  | { type: "preview"; name: string; canvas: OffscreenCanvas }
  | { type: "animate"; names: string[]; isStill: boolean }
  | { type: "list"; toList: ToList }
  | { type: "portray"; path: string; side: number }
  | { type: "play"; toOpen: ToOpen; room: { width: number; height: number }; canvas: OffscreenCanvas }
  | { type: "command"; command: Command }
  | { type: "hidden"; isHidden: boolean }
  | { type: "link"; site: string }
  | { type: "download" }
  | { type: "close" }
  | { type: "export"; download: Download };

export type FromWorker =
  | { type: "failed"; message: string; isFatal: boolean }
  | { type: "titles"; titles: Title[] }
  | { type: "moving" }
  | { type: "listing"; listing: Listing; changes: Changes }
  | { type: "portrait"; jpeg: Uint8Array<ArrayBuffer> }
  /** `json` is a `Report`, and `heard` counts the commands so far. The last two are for the benchmark. */
  | { type: "report"; json: string; heard: number; busyMs: number; memory: number }
  | { type: "sound"; samples: Float32Array<ArrayBuffer> }
  | { type: "store"; changes: Changes }
  | { type: "link"; link: Link }
  | { type: "noLink"; message: string }
  | { type: "download"; download: Download; files: Files }
  | { type: "closed" }
  | { type: "progress"; share: number }
  | { type: "exported"; name: string; contents: Uint8Array<ArrayBuffer>; remarks: string };
