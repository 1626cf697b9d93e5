// The command line, in the cell's context.

import { initSync, runCommand } from "wanderbook-player";
import { askSystem } from "./surroundings.js";

const [none, say] = [new Uint8Array(), JSON.stringify];

initSync({ module: askSystem(say({ do: "program" }), none, true).subarray(1) });
let code = 1;
try {
  code = runCommand();
} catch {
  const text =
    "error: wanderbook has stopped: it ran out of memory, of which WebAssembly has only 4 GB, or it met a damaged file";
  askSystem(say({ do: "tell", text }), none, false);
}
askSystem(`{"do":"exit","code":${code}}`, none, true);
