// What passes between the page and the editor, which is a file of its own.

import type { Code } from "../messages.js";
import type { CodeStatus } from "../protocol.js";

/** What the page lends the editor. */
export interface Bench {
  store: typeof import("../page/store.js");
  say: typeof import("../page/notices.js").say;
  saveFile: typeof import("../page/downloads.js").saveFile;
  /** Its outcome comes to `report`, `refuse` or `stop`. A hurried one is given less time for a frame. */
  run(code: Code, edit: number, seed: number | undefined, isHurried: boolean): void;
  /** That of the take that is playing. */
  seed(): number | undefined;
  /** A JPEG of the piece as it is now. */
  portray(): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** Gives the page the address of a stored project. */
  showAs(id: string): void;
  copyLink(): void;
  hide(): void;
}

export interface Editor {
  /** What may have hung the last time, and must not be run unasked. */
  suspect: import("./project.js").Suspect | undefined;
  /** Whether its code is later than the take's. */
  isAhead(): boolean;
  run(): void;
  report(edit: number, status: CodeStatus): void;
  refuse(edit: number, why: string): void;
  /** The worker has ended. Says whether that was while new code was being tried. */
  stop(why: string): boolean;
  focus(): void;
  close(): Promise<void>;
}

/** `source` is some code that is not the user's own yet, or else a stored project's id. */
export type OpenEditor = (pane: HTMLElement, bench: Bench, source: Code | string) => Promise<Editor>;
