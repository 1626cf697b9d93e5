// The network and Web Audio. A browser that has neither still plays the sketch, so these warn, and then do nothing.

/** @import { Loose } from "./types.d.ts" */
import { Listeners } from "./events.js";
import { host, ignore } from "./host.js";

/**
 * It has every property, each of which can be called, and counts as 0.
 * @returns {Loose}
 */
function anything() {
  /** @type {Record<string | symbol, unknown>} */
  const known = { then: undefined, state: "running", currentTime: 0, sampleRate: 48000, [Symbol.toPrimitive]: () => 0 };
  const promised = ["resume", "suspend", "close", "decodeAudioData"];
  return new Proxy(function () {}, {
    get: (_, name) =>
      name in known
        ? known[name]
        : (known[name] = promised.includes(String(name)) ? async () => anything() : anything()),
    set: (_, name, value) => Reflect.set(known, name, value),
    apply: anything,
  });
}

function AudioContext() {
  host.warn("wanderbook does not have Web Audio, beyond what p5.sound does with it, so this is silent");
  return anything();
}

/** @param {string} name */
function unanswered(name) {
  const Unanswered = class extends Listeners {
    readyState = 0;

    constructor() {
      super();
      host.warn(`a sketch has no network and no other threads here, so this \`${name}\` never answers`);
    }
  };
  ignore(Unanswered.prototype, "open send close abort setRequestHeader overrideMimeType postMessage terminate");
  return [name, Unanswered];
}

export const silentClasses = {
  AudioContext,
  ...Object.fromEntries(["WebSocket", "EventSource", "XMLHttpRequest", "Worker"].map(unanswered)),
};
