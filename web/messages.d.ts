// What passes between the page and its workers. `src/web/` makes and reads the JSON.

export type Value = number | boolean | string | [number, number];

export interface Declaration {
  name: string;
  label: string;
  section: string | null;
  type: "number" | "integer" | "boolean" | "button" | "choice" | "text" | "color" | "point" | "file";
  restarts: boolean;
  min: number;
  max: number;
  slider: [number, number];
  logarithmic: boolean;
  choices: string[];
  endings: string[];
  own_colors?: boolean;
}

export interface Declarations {
  name: string;
  about: string;
  controls: string;
  presets: string[];
  params: Declaration[];
  keys: string[];
  papers: string[];
  shapes: [name: string, size: string][];
  paletteEndings: string[];
}

export interface Setting {
  value: Value;
  applies: boolean;
  help: string;
  motion: string | null;
  colors: string | null;
}

export interface Readout {
  label: string;
  text?: string;
  bars?: [name: string, seen: number, expected: number][];
  curves?: number[][];
  wheel?: string[];
  arrow?: [number, number];
}

export interface Status {
  sketch: string;
  seed: number;
  shape: string;
  params: Setting[];
  song: string | null;
  preset: string | null;
  isAsPreset: boolean;
  readouts: Readout[];
  background: string;
  position: number;
  length: number;
  isSeeking: boolean;
  isPaused: boolean;
  acts: [frame: number, isChange: boolean][];
  file: string;
  news: { text: string; isTrouble: boolean }[];
}

/** As fractions of the canvas. */
export type Place = [number, number];

export type Command =
  | { do: "pointer"; at: Place }
  | { do: "button"; at: Place; right: boolean; down: boolean }
  | { do: "key"; name: string; down: boolean }
  | { do: "wheel"; by: [number, number] }
  | { do: "set"; index: number; value: string }
  | { do: "move"; index: number; motion: string }
  | { do: "recorded"; index: number; path: string }
  | { do: "song"; path: string | null }
  | { do: "open"; path: string }
  | { do: "preset"; name: string | null }
  | { do: "restart"; seed: string | null }
  | { do: "reshape"; size: string }
  | { do: "resize"; width: number; height: number }
  | { do: "seek"; frames: number }
  | { do: "togglePause" | "oneFrame" | "reset" };

/** By path. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export interface Wish {
  source: string;
  preset?: string | null;
  seed?: string | null;
  at: number;
  paused: boolean;
}

export interface Order {
  source: string;
  format: string;
  position: number;
  side: number;
  paper: string | null;
  dpi: number;
  bare: boolean;
  transparent: boolean;
  loops: boolean;
  plot: { pens: number; margin: number; penWidth: number; hatch: number | null } | null;
}

export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "files"; files: Files }
  | { type: "titles" }
  | { type: "preview"; name: string; canvas: OffscreenCanvas }
  | { type: "animate"; names: string[]; isStill: boolean }
  | { type: "play"; wish: Wish & { room: [number, number] }; canvas: OffscreenCanvas }
  | { type: "command"; command: Command }
  | { type: "hidden"; isHidden: boolean }
  | { type: "link"; site: string }
  | { type: "handOver" }
  | { type: "close" }
  | { type: "export"; order: Order };

export type FromWorker =
  | { type: "failed"; message: string; isFatal: boolean }
  | { type: "titles"; titles: { name: string; about: string }[] }
  | { type: "moving" }
  | { type: "declarations"; declarations: Declarations }
  /** `heard` counts the commands that it has had. The last two are for the benchmark. */
  | { type: "status"; status: Status; heard: number; busyMs: number; memory: number }
  | { type: "sound"; samples: Float32Array<ArrayBuffer> }
  | { type: "keep"; path: string; contents: Uint8Array<ArrayBuffer> | undefined }
  | { type: "link"; link: string; isLong: boolean }
  | { type: "noLink"; message: string }
  | { type: "handedOver"; source: string; files: Files }
  | { type: "closed" }
  | { type: "progress"; share: number }
  | { type: "exported"; name: string; contents: Uint8Array<ArrayBuffer>; remarks: string };
