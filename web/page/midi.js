// Web MIDI, and the knobs that each sketch has learnt. The page keeps those, since a script's worker may not.

/** @import { Command, Status } from "../protocol.js" */
import { say } from "./notices.js";

const NO_MIDI = "This browser has no MIDI, or may not use it here.";
const NOT_STORED = "This browser's storage is full or forbidden, so the knobs will not outlast the page.";
/** From this status on, a message is a clock's tick or the like. */
const FIRST_SYSTEM_MESSAGE = 0xf0;
const LONGEST_KEPT = 20_000;

const keyOf = (/** @type {string} */ sketch) => `wanderbook knobs ${sketch}`;

/** @param {string} sketch */
function knobsOf(sketch) {
  try {
    return localStorage.getItem(keyOf(sketch)) ?? "";
  } catch {
    return "";
  }
}

/** @param {Command} command */
function asksForMidi(command) {
  if (command.do !== "enter" || typeof command.field !== "object") return false;
  return command.text === "learn" || ("live" in command.field && command.field.live === "midi");
}

export class Midi {
  /** A script can say what it likes in its status, so the page must itself have seen that the user wants MIDI. */
  #isAllowed = false;
  #isOn = false;
  /** @type {MIDIAccess | undefined} */
  #access;

  /** @param {(command: Command) => void} send @param {AbortSignal} signal */
  constructor(send, signal) {
    this.send = send;
    signal.addEventListener("abort", () => this.#switch(false));
  }

  /** What the user has asked of the session. @param {Command} command */
  note(command) {
    this.#isAllowed ||= asksForMidi(command);
  }

  /** @param {Status} status @param {Status | undefined} before */
  follow({ sketch, knobs, wantsMidi }, before) {
    if (sketch.name !== before?.sketch.name) {
      const text = knobsOf(sketch.name);
      this.#isAllowed ||= text !== "";
      if (text) this.send({ do: "restoreKnobs", text });
      if (this.#access) this.#connect();
    } else if (this.#isAllowed && knobs !== before.knobs && knobs.length <= LONGEST_KEPT) {
      try {
        localStorage.setItem(keyOf(sketch.name), knobs);
      } catch {
        say(NOT_STORED, "alarm");
      }
    }
    if (this.#isOn !== (wantsMidi && this.#isAllowed)) this.#switch(!this.#isOn);
  }

  /** @param {boolean} isOn */
  async #switch(isOn) {
    this.#isOn = isOn;
    try {
      if (isOn) this.#access ??= await navigator.requestMIDIAccess();
      this.#connect();
    } catch {
      say(NO_MIDI, "alarm");
    }
  }

  /** It is called again whenever a device comes or goes. */
  #connect() {
    if (!this.#access) return;
    this.#access.onstatechange = this.#isOn ? () => this.#connect() : null;
    const inputs = [...this.#access.inputs.values()];
    for (const input of inputs) input.onmidimessage = this.#isOn ? ({ data }) => this.#hear(data) : null;
    const plugged = inputs.filter((input) => this.#isOn && input.state === "connected");
    this.send({ do: "midiDevices", names: plugged.map((input) => input.name ?? "a device") });
  }

  /** @param {Uint8Array | null} bytes */
  #hear(bytes) {
    if (bytes && bytes[0] < FIRST_SYSTEM_MESSAGE) this.send({ do: "midi", bytes: [...bytes] });
  }
}
