/** Each is the flag of that name. */
export interface OpenOptions {
  seed?: number | string;
  preset?: string;
  /** As with `-p`. */
  params?: Record<string, number | boolean | string>;
  /** As with `--move`. */
  motions?: Record<string, string>;
  song?: string;
  /** The tempo, in beats a minute. */
  bpm?: number;
  /** The canvas's shape, such as `"1920x1080"`, if the source is not a take. */
  size?: number | string;
  p5?: 1 | 2;
  density?: number;
  query?: string;
  hash?: string;
  root?: string;
}

export type Format =
  | "png"
  | "jpg"
  | "tif"
  | "svg"
  | "pdf"
  | "gif"
  | "mp4"
  | "webm"
  | "wav"
  | "mid"
  | "gcode"
  | "hpgl"
  | "html"
  | "toml"
  | "zip"
  | "jsonl"
  | "csv";

/** Each is the flag of `render` with that name. */
export interface RenderOptions {
  /** By default, the frames that have been stepped through, or if there are none, as many as `render` takes. */
  frames?: number | string;
  size?: number | string;
  fps?: number;
  paper?: string;
  dpi?: number;
  bleed?: number;
  marks?: boolean;
  bare?: boolean;
  transparent?: boolean;
  loop?: boolean;
  plot?: boolean;
  /** How many, or their colours. */
  pens?: number | string;
  margin?: number;
  penWidth?: number;
  hatch?: boolean | number;
  split?: number;
  singleStroke?: boolean;
  plotter?: string;
  /** It is told of each warning. By default, they are Node's own. */
  onWarning?: (warning: string) => void;
}

/** A line of the trace. The other keys depend on the sketch. */
export interface Trace {
  frame: number;
  /** What a p5.js sketch has printed in this frame. */
  printed?: string[];
  [key: string]: unknown;
}

export interface Take {
  readonly sketch: string;
  readonly seed: number;
  /** The canvas's own. */
  readonly width: number;
  readonly height: number;
  /** How many frames have been stepped through. */
  readonly frames: number;
  /** Plays some frames, and gives the last one's trace. */
  step(frames?: number): Promise<Trace>;
  /** Gives the file that `render` would write. */
  render(format: Format, options?: RenderOptions): Promise<Uint8Array>;
  /** Frees its memory. A program can end without this. */
  close(): Promise<void>;
}

/** `source` is whatever `render` takes: a sketch's name, a p5.js sketch, a take, a link, or a file with a take inside. */
export function open(source: string, options?: OpenOptions): Promise<Take>;
