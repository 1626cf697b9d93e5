// What passes between the page and its workers. What they pass on to the player, and get from it, is in `protocol.d.ts`.

import type { Command, Download, Link, Title, ToOpen } from "./protocol.js";

/** By path. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "files"; files: Files }
  | { type: "titles" }
  | { type: "preview"; name: string; canvas: OffscreenCanvas }
  | { type: "animate"; names: string[]; isStill: boolean }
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
  /** `json` is a `Report`, and `heard` counts the commands so far. The last two are for the benchmark. */
  | { type: "report"; json: string; heard: number; busyMs: number; memory: number }
  | { type: "sound"; samples: Float32Array<ArrayBuffer> }
  | { type: "keep"; path: string; contents: Uint8Array<ArrayBuffer> | undefined }
  | { type: "link"; link: Link }
  | { type: "noLink"; message: string }
  | { type: "download"; download: Download; files: Files }
  | { type: "closed" }
  | { type: "progress"; share: number }
  | { type: "exported"; name: string; contents: Uint8Array<ArrayBuffer>; remarks: string };
