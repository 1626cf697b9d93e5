// What `src/web/` exports. The build puts wasm-bindgen's module under this name.
declare module "wanderbook-player" {
  export interface Host {
    paint?(pixels: Uint8Array<ArrayBuffer>, width: number, height: number): void;
    sound?(samples: Float32Array<ArrayBuffer>): void;
    keep?(path: string, contents: Uint8Array<ArrayBuffer> | undefined): void;
  }
  export function initSync(from: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function titles(): string;
  export function putFile(path: string, bytes: Uint8Array): void;
  export class Playing {
    constructor(wish: string, host: Host);
    declarations(): string;
    status(): string;
    obey(command: string): void;
    tick(): number;
    keepUp(): void;
    link(site: string): string;
    handOver(host: Host): string;
  }
  export class Preview {
    constructor(name: string, side: number, host: Host);
    advance(frames: number): void;
    free(): void;
  }
  export class Exporting {
    constructor(order: string);
    step(): number | undefined;
    finish(host: Host): string;
  }
  export class Film {
    constructor(order: string);
    extent(): Uint32Array;
    name(): string;
    advance(host: Host): void;
  }
}
