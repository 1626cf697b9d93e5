// What the player and its engine need of Node. `web/worker/surroundings.js` has the same for a browser.

/** @type {import("./prelude.js").System} */
const system = Reflect.get(globalThis, "wanderbookSystem");
/** In milliseconds. */
const LOOK_AT_MEMORY = 100;

let lookedAt = 0;
/** @type {{ keeper: WeakRef<object>, letGo: () => void }[]} */
let watched = [];

export const askSystem = system.ask;

/** @param {string} message */
export function noteCrash(message) {
  const request = { do: "tell", text: `error: wanderbook has crashed: ${message}` };
  askSystem(JSON.stringify(request), new Uint8Array(), false);
}

export function beat() {
  if (performance.now() - lookedAt < LOOK_AT_MEMORY) return;
  system.checkMemory();
  lookedAt = performance.now();
}

/** A command is one long call, in which a `FinalizationRegistry` would never be heard. @type {typeof import("../../web/worker/surroundings.js").watch} */
export const watch = (keeper, _, letGo) => void watched.push({ keeper: new WeakRef(keeper), letGo });

export function collectGarbage() {
  system.collect();
  watched = watched.filter(({ keeper, letGo }) => keeper.deref() ?? letGo());
}

// Only a page has a use for these.
export const noteScript = () => {};
export const noteFrame = () => {};
export const patience = () => 0;
