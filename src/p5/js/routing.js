// Where a sound goes: to the speakers, through effects, or to something that analyses it.

/** @import { Loose } from "./types.d.ts" */
import { Level, now } from "./envelope.js";
import { host, ignore } from "./host.js";

export const SPEAKERS = 0;
export const FRAME = 1 / 60;
export const output = new Level(1);

let lastBus = SPEAKERS;

export class Connected {
  /** @type {Set<Bus | typeof SPEAKERS>} */
  _outputs = new Set([SPEAKERS]);

  /** @param {unknown} [to] */
  connect(to) {
    this._outputs.add(to instanceof Bus ? to : SPEAKERS);
    if (to instanceof Bus) to._isFed = true;
    return to;
  }

  /** @param {unknown} [from] */
  disconnect(from) {
    if (from instanceof Bus) this._outputs.delete(from);
    else this._outputs.clear();
  }

  _outputIds() {
    return Array.from(this._outputs, (bus) => (bus === SPEAKERS ? bus : bus._id));
  }
}

export class Bus extends Connected {
  _id = ++lastBus;
  _isFed = false;
  _gain = new Level(1);
  /** How much of its output is the effect's. */
  _wet = 1;

  get input() {
    return this;
  }

  /** @type {(gain?: Loose, seconds?: number, delay?: number) => Level} */
  amp(gain, seconds, delay) {
    return this._gain.set(gain, seconds, delay);
  }

  /** @param {number} [share] */
  drywet(share) {
    return (this._wet = Number.isFinite(share) ? Math.min(Math.max(Number(share), 0), 1) : this._wet);
  }

  /** @param {number} share */
  wet(share) {
    this.drywet(share);
  }

  /** @param {Loose} source */
  setInput(source) {
    source?.connect(this);
  }

  /** @type {(source: Loose, ...settings: Loose[]) => void} */
  process(source, ...settings) {
    this.setInput(source);
    this.set(...settings);
  }

  /** @type {(...settings: Loose[]) => void} */
  set() {}

  /** @param {Bus[]} effects */
  chain(...effects) {
    effects.reduce((from, to) => /** @type {Bus} */ (from.connect(to)), this);
    return this;
  }

  dispose() {
    this.disconnect();
  }

  /**
   * As `sound/effects.rs` reads it.
   * @type {(time: number) => object}
   */
  _effect() {
    return { kind: "none" };
  }
}

/**
 * Tells the mixer of the buses that these sounds go through.
 * @param {Iterable<Connected>} sources
 */
export function sendPatch(sources) {
  const [reached, time] = [new Set(sources), now() + FRAME];
  for (const from of reached) from._outputs.forEach((bus) => bus !== SPEAKERS && reached.add(bus));
  const buses = [...reached].filter((own) => own instanceof Bus);
  const described = buses.map((bus) => {
    const [gain, turn] = [bus._gain.at(time), (bus._wet * Math.PI) / 2];
    const [dry, wet] = [Math.cos(turn) * gain, Math.sin(turn) * gain];
    return { id: bus._id, effect: bus._effect(time), dry, wet, outputs: bus._outputIds() };
  });
  if (buses.length > 0) host.setPatch(JSON.stringify(described));
}

/** @type {(given: unknown, usual: number) => number} */
const numberOr = (given, usual) => (typeof given === "number" && Number.isFinite(given) ? given : usual);
const SHAPES = "lowpass highpass bandpass lowshelf highshelf peaking notch allpass".split(" ");

class Filter extends Bus {
  _resonance = new Level(1);
  _decibels = new Level(0);
  _shape = "lowpass";

  /** @param {Loose[]} given a frequency and a shape, in any order */
  constructor(...given) {
    super();
    this._frequency = new Level(given.find(Number.isFinite) ?? 350);
    given.forEach((shape) => this.setType(shape));
  }

  /** @type {(frequency?: number, resonance?: number, delay?: number) => void} */
  set(frequency, resonance, delay) {
    this.freq(frequency, delay);
    this.res(resonance, delay);
  }

  /** @type {(frequency?: Loose, delay?: number) => number} */
  freq(frequency, delay) {
    return this._frequency.set(frequency, 0, delay).value;
  }

  /** @type {(resonance?: Loose, delay?: number) => number} */
  res(resonance, delay) {
    return this._resonance.set(resonance, 0, delay).value;
  }

  /** @type {(decibels?: Loose, delay?: number) => number} */
  gain(decibels, delay) {
    return this._decibels.set(decibels, 0, delay).value;
  }

  /** @param {string} shape */
  setType(shape) {
    if (SHAPES.includes(shape)) this._shape = shape;
  }

  /** @param {number} time */
  _effect(time) {
    const [frequency, resonance, decibels] = [this._frequency, this._resonance, this._decibels].map((own) =>
      own.at(time),
    );
    return { kind: "filter", shape: this._shape, frequency, resonance, decibels };
  }
}

/** @param {string} shape */
const filterOf = (shape) =>
  class extends Filter {
    /** @param {number} [frequency] */
    constructor(frequency) {
      super(frequency, shape);
    }
  };

class Delay extends Bus {
  _settings = { kind: "delay", seconds: 0.25, feedback: 0.5, cutoff: 1200 };

  /** @param {number[]} settings */
  constructor(...settings) {
    super();
    this.set(...settings);
  }

  /** @type {(seconds?: number, feedback?: number, cutoff?: number) => void} */
  set(seconds, feedback, cutoff) {
    const own = this._settings;
    [own.seconds, own.feedback] = [numberOr(seconds, own.seconds), numberOr(feedback, own.feedback)];
    own.cutoff = numberOr(cutoff, own.cutoff);
  }

  /** @param {number} seconds */
  delayTime(seconds) {
    this.set(seconds);
  }

  /** @param {number} [share] */
  feedback(share) {
    this.set(undefined, share);
    return this._settings.feedback;
  }

  /** @param {number} cutoff */
  filter(cutoff) {
    this.set(undefined, undefined, cutoff);
  }

  /** @param {unknown} type */
  setType(type) {
    if (type && type !== "default")
      host.warn("wanderbook does not have a ping-pong delay, so each echo keeps its side");
  }

  _effect() {
    return this._settings;
  }
}

class Reverb extends Bus {
  /** @param {number} [seconds] */
  constructor(seconds) {
    super();
    this._seconds = numberOr(seconds, 3);
  }

  /** @param {number} [seconds] */
  set(seconds) {
    this._seconds = numberOr(seconds, this._seconds);
  }

  _effect() {
    return { kind: "reverb", seconds: this._seconds };
  }
}

class Gain extends Bus {
  /** @param {number} [gain] */
  constructor(gain) {
    super();
    this.amp(gain);
  }
}

/** @type {(name: string, methods: string) => typeof Bus} */
function dry(name, methods) {
  const Dry = class extends Bus {
    constructor() {
      super();
      host.warn(`wanderbook does not have \`p5.${name}\`, so the sound goes through it unchanged`);
    }

    drywet() {
      return 1;
    }
  };
  ignore(Dry.prototype, methods);
  return Dry;
}

export const effectClasses = {
  ...{
    Filter,
    Biquad: Filter,
    LowPass: filterOf("lowpass"),
    HighPass: filterOf("highpass"),
    BandPass: filterOf("bandpass"),
  },
  ...{ Delay, Reverb, Gain, Effect: Bus },
  Distortion: dry("Distortion", "getAmount getOversample"),
  Compressor: dry("Compressor", "attack knee ratio threshold release reduction"),
  Convolver: dry("Convolver", "addImpulse resetImpulse toggleImpulse"),
  EQ: class extends dry("EQ", "bands") {
    bands = Array.from({ length: 8 }, () => new Filter());
  },
  Panner: dry("Panner", "pan"),
  Panner3D: dry("Panner3D", "positionX positionY positionZ orient setFalloff maxDist rolloff"),
  PitchShifter: dry("PitchShifter", "shift"),
};
