// What Rust gives our JavaScript: see ../natives.rs and ../layer/.

/** A script may pass anything, as it may to p5.js. */
export type Loose = any;

/** It keeps a layer alive. */
export type Layer = () => void;

/** An image, a graphics buffer or a canvas. */
export interface Picture {
  _layer: Layer;
}

export type Rgba = [number, number, number, number];

/** p5's drawing functions for one layer. Those that begin with `_` are for our own use. */
export interface Methods {
  _rgba(...color: Loose[]): Rgba;
  /** Its place among RGB, HSB and HSL. */
  _colorMode(): number;
  _colorMaxes(mode: string): Rgba;
  _colorParts(color: Loose, mode: string): Rgba;
  _mix(from: Loose, to: Loose, amount: number): Rgba;
  _matrix(): [number, number, number, number, number, number];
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
  entry: string;
  elements: PageElement[];
  isSecondVersion: boolean;
  isProbe: boolean;
  /** Whether a probe may stop as soon as there is a canvas. */
  isPlain: boolean;
  /** The take's value for each control. */
  given: Record<string, Loose> | null;
}

export type UserEvent =
  | { type: "move" | "wheel"; x: number; y: number }
  | { type: "press" | "release" | "key" | "keyUp"; name: string }
  | { type: "music"; levels: Record<string, number> }
  | { type: "control"; name: string; value: Loose };

export interface Host {
  facts: Facts;
  maths: Record<string, (...given: Loose[]) => Loose>;
  useDegrees(on: boolean): void;
  outline(canvas: Picture, controls: string, description: string): void;
  print(line: string): void;
  warn(warning: string): void;
  /** The script's file and line, what that line says, and the same as far as the call. */
  here(): [string, string, string];
  readouts(labelsAndTexts: string): void;

  readText(address: string): string;
  readBytes(address: string): ArrayBuffer;
  parseXml(text: string): XmlData;
  saveCanvas(name: string, hasDrawn: boolean): void;
  saveText(name: string, text: string): void;
  savePicture(name: string, picture: Picture): void;

  newCanvas(width: number, height: number): Layer;
  newLayer(width: number, height: number): Layer;
  methods(picture: Picture): Methods;
  resizeLayer(picture: Picture, width: number, height: number): void;
  /** Its width and height, and each frame's milliseconds. */
  measurePicture(address: string): number[];
  showFrame(picture: Picture, address: string, frame: number): void;
  readPixel(picture: Picture, x: number, y: number): Rgba;
  readPixels(picture: Picture, x: number, y: number, width: number, height: number): ArrayBuffer;
  writePixels(picture: Picture, x: number, y: number, width: number, height: number, pixels: Int32Array): void;
  crop(picture: Picture, x: number, y: number, width: number, height: number): Layer;
  stretched(picture: Picture, width: number, height: number): Layer;
  mask(picture: Picture, mask: Picture): void;
  filter(picture: Picture, name: string, amount?: number): void;

  loadFont(address: string): number;
  textBounds(canvas: Picture, font: number, text: string, x: number, y: number, size?: number): number[];
  textPoints(
    canvas: Picture,
    font: number,
    text: string,
    x: number,
    y: number,
    size: number | undefined,
    perPixel: number,
  ): number[];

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
  ): void;
  holdWave(id: number, wave: string, frequency: number, gain: number, pan: number): void;
}

export interface XmlData {
  name: string;
  attributes: Record<string, string>;
  parts: (XmlData | string)[];
}
