// What `src/web/` exports. The build puts wasm-bindgen's module under this name.
declare module "wanderbook-player" {
  export interface Host {
    paint?(pixels: Uint8Array<ArrayBuffer>, width: number, height: number): void;
    sound?(samples: Float32Array<ArrayBuffer>): void;
    keep?(path: string, contents: Uint8Array<ArrayBuffer> | undefined): void;
    keepText?(path: string, text: string): void;
    save?(name: string, contents: Uint8Array<ArrayBuffer>): void;
  }
  export function initSync(from: { module: WebAssembly.Module | Uint8Array }): { memory: WebAssembly.Memory };
  export function titles(): string;
  export function putFile(path: string, bytes: Uint8Array): void;
  export function removeFile(path: string): void;
  export function readCode(source: string, host: Host): string | undefined;
  export function pack(name: string, paths: string[]): Uint8Array<ArrayBuffer>;
  export function listTakes(toList: string, host: Host): string;
  export function portray(path: string, side: number, host: Host): void;
  export class OpenSketch {
    constructor(toOpen: string, width: number, height: number, host: Host);
    report(): string;
    obey(command: string): void;
    tick(): number;
    store(): void;
    code(host: Host): string | undefined;
    edit(source: string, root: string): void;
    isTrying(): boolean;
    portray(host: Host): void;
    link(site: string): string;
    download(host: Host): string;
    downloadStarred(host: Host): string;
    wall(host: Host): string[];
  }
  export class WallPainter {
    constructor(lengths: string);
    portray(seed: number, host: Host): string;
  }
  export class Preview {
    constructor(name: string, side: number, host: Host);
    advance(frames: number): void;
    free(): void;
  }
  export class Exporting {
    constructor(download: string);
    step(): number | undefined;
    finish(host: Host): string;
  }
  export class Film {
    constructor(download: string);
    extent(): Uint32Array;
    name(): string;
    advance(host: Host): void;
  }

  // Only the player that runs scripts has the rest, from `src/p5/hosted/`.
  export enum Replied {
    This,
    Plain,
    Item,
    Numbers,
    Bytes,
    Json,
    Layer,
    Methods,
    Failure,
    Refusal,
    Marks,
    Warnings,
  }
  export function bindingTable(): string;
  export function callWithNumbers(layer: number, index: number, count: number, ...numbers: number[]): number;
  export function callWithPushed(layer: number, index: number, count: number): number;
  export function sine(radians: number): number;
  export function cosine(radians: number): number;
  export function pushNumber(number: number): void;
  export function pushText(text: string): void;
  export function pushFlag(flag: boolean): void;
  export function pushBytes(bytes: Uint8Array): void;
  export function pushNothing(isNull: boolean): void;
  export function pushColor(red: number, green: number, blue: number, alpha: number): void;
  export function pushVector(x: number, y: number): void;
  export function pushLength(length: number): void;
  export function replyLength(): number;
  export function replyNumber(place: number): number;
  export function gatherParts(count: number): void;
  export function markAsNoNumber(): void;
  export function replied(): Replied;
  export function takeReply(): import("../../src/p5/js/types.d.ts").Loose;
  export function placeWarnings(stack: string): void;
  export function letGo(run: number, handle: number): void;
  export function mustStop(): boolean;
  export function runCommand(): number;
  export function standIn(library: string): void;
  export function findModule(from: string, name: string): string;
  export function readModule(name: string): string;
  export function scriptAsModule(name: string, script: string): string | undefined;
}

/** The build makes it of `engine/runtime.js`. */
declare module "wanderbook-runtime" {
  const text: string;
  export default text;
}

/** The build chooses a browser's or Node's. */
declare module "wanderbook-surroundings" {
  export const { beat, noteFrame, watch }: typeof import("./surroundings.js");
}
