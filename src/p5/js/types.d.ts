// What Rust gives our JavaScript: see ../bindings/.

/** A script may pass anything, as it may to p5.js. */
export type Loose = any;

/** It keeps a layer alive. */
export interface Layer {
  handle: number;
}

/** An image, a graphics buffer or a canvas. */
export interface Picture {
  _layer: Layer;
}

export interface Cell {
  x: number;
  y: number;
}

export type Rgba = [number, number, number, number];
export type Matrix = [number, number, number, number, number, number];

/** p5's drawing functions for one layer. Those that begin with `_` are for our own use. */
export interface Methods {
  _rgba(...color: Loose[]): Rgba;
  /** Its place among the spaces. */
  _colorMode(): number;
  _colorMaxes(mode: string): Rgba;
  _colorParts(color: Loose, mode: string): Rgba;
  _mix(from: Loose, to: Loose, amount: number): Rgba;
  _matrix(): Matrix;
  [name: string]: (...given: Loose[]) => Loose;
}

export interface PageElement {
  tag: string;
  attributes: Record<string, string>;
  text: string;
  parent: number | null;
}

export interface Facts {
  windowWidth: number;
  windowHeight: number;
  seed: number;
  entry: string;
  elements: PageElement[];
  query: string;
  displayDensity: number;
  isSecondVersion: boolean;
  /** Whether nothing has said which version it is for. */
  isVersionOpen: boolean;
  /** The take's value for each control that is not at its default. A probe has none. */
  given: Record<string, Loose> | null;
  /** For a take of format 1 or 2: whether a probe may stop as soon as there is a canvas. */
  old: { isPlain: boolean } | null;
}

export type UserEvent =
  | { type: "move" | "wheel"; x: number; y: number }
  | { type: "press" | "release" | "key" | "keyUp"; name: string }
  | { type: "note"; pitch: number; strength: number }
  | { type: "music"; levels: Record<string, number> }
  | { type: "control"; name: string; value: Loose };

export interface Host {
  facts: Facts;
  maths: Record<string, (...given: Loose[]) => Loose>;
  useDegrees(on: boolean): void;
  outline(canvas: Picture, controls: string, description: string): void;
  startAgainAsSecondVersion(): never;
  listenToKeys(): void;
  endFrame(frameCount: number, goesOn: boolean): void;
  print(line: string): void;
  warn(warning: string): void;
  /** Says whether the script may go on. */
  survive(explained: string): boolean;
  /** The script's file and line, what that line says, and the same as far as the call. */
  placeIn(stack: string): [string, string, string];
  readouts(labelsAndTexts: string): void;
  traits(namesAndValues: string): void;

  readText(address: string): string;
  readBytes(address: string): ArrayBuffer;
  decodeText(bytes: Uint8Array): string;
  encodeText(text: string): ArrayBuffer;
  parseXml(text: string): XmlData;
  parseHtml(text: string): PageElement[];
  saveExport(name: string, asked: string): void;
  saveText(name: string, text: string): void;
  savePicture(name: string, picture: Picture): void;

  newCanvas(width: number, height: number): Layer;
  newBuffer(width: number, height: number, like: Picture): Layer;
  newImage(width: number, height: number): Layer;
  methods(picture: Picture): Methods;
  resizeLayer(picture: Picture, width: number, height: number): void;
  /** Its width and height in pixels, and its density. */
  measureLayer(picture: Picture): [number, number, number];
  setDensity(picture: Picture, density: number): void;
  remeasure(picture: Picture, density: number): void;
  /** Its width and height, and each frame's milliseconds. */
  measurePicture(address: string): number[];
  showFrame(picture: Picture, address: string, frame: number): void;
  readPixel(picture: Picture, x: number, y: number): Rgba;
  /** These two are in pixels, and all the rest in units. */
  readPixels(picture: Picture, x: number, y: number, width: number, height: number): ArrayBuffer;
  writePixels(picture: Picture, x: number, y: number, width: number, height: number, pixels: Uint8Array): void;
  png(picture: Picture): ArrayBuffer;
  crop(picture: Picture, x: number, y: number, width: number, height: number): Layer;
  stretched(picture: Picture, width: number, height: number): Layer;
  mask(picture: Picture, mask: Picture): void;
  filter(picture: Picture, name: string, amount?: number): void;

  loadFont(address: string): number;
  fontLike(name: string): number;

  /** Its number, how many samples it has, their rate, and its channels. */
  loadSound(address: string): number[];
  /** Times are in seconds. It goes round from `from` to `to`, if that is later. */
  holdSound(
    id: number,
    sound: number,
    position: number,
    rate: number,
    gain: number,
    pan: number,
    from: number,
    to: number,
    outputs?: string,
  ): void;
  holdWave(id: number, wave: string, frequency: number, gain: number, pan: number, outputs?: string): void;
  setPatch(buses: string): void;
  listen(buses: string): void;
  heardWave(bus: number | undefined, withSong: boolean, count: number): number[];
  heardLevel(bus: number | undefined, withSong: boolean, count: number): number;
  heardSpectrum(bus: number | undefined, withSong: boolean, bins: number): number[];
  hasSong(): boolean;

  describeLaw(mode: number, right: number, left: number, down: number, up: number): number[];
  rollLaw(mode: number, right: number, left: number, down: number, up: number): number;
  newSnake(cols: number, rows: number): number;
  setUpSnake(snake: number, cap: number, appetite: number): void;
  stepSnake(snake: number): string;
  stepSnakeTo(snake: number, x: number, y: number): string;
  reverseSnake(snake: number): void;
  restartSnake(snake: number): void;
  dropApple(snake: number, x: number, y: number): boolean;
  removeApple(snake: number, x: number, y: number): boolean;
  isFreeOfSnake(snake: number, x: number, y: number): boolean;
  snakeBody(snake: number): number[];
  snakeApples(snake: number): number[];
  snakeEaten(snake: number): number;
  newGame(cols: number, rows: number, agent: string, seed: number): number;
  restartGame(game: number, seed: number): void;
  stepGame(game: number, turn?: number): void;
  gameBody(game: number): number[];
  canEnter(game: number, x: number, y: number): boolean;
  describeGame(game: number): { direction: number; safeMoves: number[]; length: number };
}

export interface XmlData {
  name: string;
  attributes: Record<string, string>;
  parts: (XmlData | string)[];
}
