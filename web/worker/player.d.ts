// What `src/web/` exports. The build puts wasm-bindgen's module under this name.
declare module "wanderbook-player" {
  export interface Host {
    paint?(pixels: Uint8Array<ArrayBuffer>, width: number, height: number): void;
    sound?(samples: Float32Array<ArrayBuffer>): void;
    keep?(path: string, contents: Uint8Array<ArrayBuffer> | undefined): void;
    save?(name: string, contents: Uint8Array<ArrayBuffer>): void;
  }
  export function initSync(from: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function titles(): string;
  export function putFile(path: string, bytes: Uint8Array): void;
  export function listTakes(toList: string, host: Host): string;
  export function portray(path: string, side: number, host: Host): void;
  export class OpenSketch {
    constructor(toOpen: string, width: number, height: number, host: Host);
    report(): string;
    obey(command: string): void;
    tick(): number;
    store(): void;
    link(site: string): string;
    download(host: Host): string;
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
}
