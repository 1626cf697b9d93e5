// What passes between the page and its workers. What they pass on to the player, and get from it, is in `protocol.d.ts`.

import type { Command, Download, Link, Listing, Size, Title, ToList, ToOpen } from "./protocol.js";

/** By path. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

/** By path. One with no contents is gone. */
export type Changes = Map<string, Uint8Array<ArrayBuffer> | undefined>;

/** A p5.js sketch. Those of its files that can be edited are texts. */
export interface Code {
  name: string;
  entry: string;
  /** Of p5.js, if it has no page to say. */
  version?: number;
  /** Whether it is one of ours, to start from. */
  isNew?: boolean;
  files: Map<string, string | Uint8Array<ArrayBuffer>>;
}

/** A worker, as the page has it. */
export interface Running {
  send(message: ToWorker): void;
  end(): void;
}

/** The page passes these between the worker that plays a video's frames, and the one that encodes them. */
type Filming =
  | { type: "film"; name: string; width: number; height: number; frames: number }
  | { type: "nextFrame"; unsent?: number }
  | { type: "frame"; pixels: Uint8Array<ArrayBuffer>; samples: Float32Array<ArrayBuffer> };

export type ToWorker =
  | Filming
  /** From the sandbox's frame. */
  | { type: "connect"; port: MessagePort; canvas: OffscreenCanvas }
  | { type: "load"; module: WebAssembly.Module | Uint8Array<ArrayBuffer> }
  | { type: "files"; files: Changes }
  | { type: "titles" }
  | { type: "preview"; name: string; canvas: OffscreenCanvas }
  | { type: "animate"; names: string[]; isStill: boolean }
  | { type: "list"; toList: ToList }
  /** With no path, it is of the open sketch. */
  | { type: "portray"; path?: string; side: number }
  | { type: "portraySeed"; seed: number; lengths: string }
  | { type: "unpack"; source: string }
  | { type: "play"; toOpen: ToOpen; room: Size; canvas?: OffscreenCanvas }
  /** The editor numbers its edits. */
  | { type: "edit"; edit: number; toOpen: ToOpen; room: Size; isHurried: boolean }
  | { type: "command"; command: Command }
  | { type: "hidden"; isHidden: boolean }
  | { type: "link"; site: string }
  | { type: "code" }
  | { type: "download"; isOfStarred?: boolean }
  | { type: "wall" }
  | { type: "close" }
  | { type: "export"; download: Download }
  | { type: "pack"; name: string; paths: string[] };

export type FromWorker =
  | Filming
  | { type: "failed"; message: string; isFatal: boolean }
  /** What it was given is for the sandbox. */
  | { type: "isScript" }
  | { type: "busy" }
  | { type: "titles"; titles: Title[] }
  | { type: "moving" }
  | { type: "listing"; listing: Listing; changes: Changes }
  /** A seed's has its traits, as JSON. */
  | { type: "portrait"; jpeg: Uint8Array<ArrayBuffer>; traits?: string }
  /** All that other workers need to draw the wall. */
  | { type: "wall"; planNumber: number; lengths: string; files: Files }
  /** `json` is a `Report`, `heard` counts the commands so far, and `edit` is the last. The last two are for the benchmark. */
  | { type: "report"; json: string; heard: number; edit: number; busyMs: number; memory: number }
  /** An edit could not even be opened. */
  | { type: "refused"; edit: number; message: string }
  /** A take has none to unpack. */
  | { type: "code"; code: Code | undefined }
  | { type: "sound"; samples: Float32Array<ArrayBuffer> }
  | { type: "store"; changes: Changes }
  | { type: "link"; link: Link }
  | { type: "noLink"; message: string }
  | { type: "download"; download: Download; files: Files }
  | { type: "closed" }
  | { type: "progress"; share: number }
  | { type: "exported"; name: string; contents: Uint8Array<ArrayBuffer>; remarks: string }
  /** The doorkeeper's words for a file that nobody asked for, and for more than a sketch may store. */
  | { type: "offered"; name: string; contents: Uint8Array<ArrayBuffer>; remarks: string }
  | { type: "overfull" };
