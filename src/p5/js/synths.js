// p5.sound's two synths, and its loop.

/** @import { Loose } from "./types.d.ts" */
import { clearTimer, setTimer } from "./clock.js";
import { Envelope, now } from "./envelope.js";
import { ignore } from "./host.js";
import { Bus } from "./routing.js";
import { Oscillator, midiToFreq } from "./sound.js";

/** @param {Loose} note a frequency, or a name such as `C#4` */
function frequencyOf(note) {
  const [, letter, sign, octave] = String(note).match(/^([a-g])([#b]?)(-?\d)$/i) ?? [];
  if (!letter) return Number(note);
  const step = "c d ef g a b".indexOf(letter.toLowerCase()) + (sign === "#" ? 1 : sign ? -1 : 0);
  return midiToFreq(12 * (Number(octave) + 1) + step);
}

class MonoSynth extends Bus {
  oscillator = new Oscillator();
  env = new Envelope();

  constructor() {
    super();
    this.env.setADSR(0.02, 0.25, 0.05, 0.35);
    this.oscillator.amp(this.env);
    this.oscillator.disconnect();
    this.oscillator.connect(this);
  }

  /** @type {(attack: number, decay?: number, sustain?: number, release?: number) => void} */
  setADSR(attack, decay, sustain, release) {
    this.env.setADSR(attack, decay, sustain, release);
  }

  /** @type {(note: Loose, velocity?: number, delay?: number) => void} */
  triggerAttack(note, velocity = 0.1, delay = 0) {
    this.oscillator.freq(frequencyOf(note), 0, delay);
    this.oscillator.start();
    this.env.setRange(velocity, 0);
    this.env.triggerAttack(undefined, delay);
  }

  triggerRelease(delay = 0) {
    this.env.triggerRelease(undefined, delay);
    this.oscillator.stop(delay + this.env.rTime);
  }

  /** @type {(note: Loose, velocity?: number, delay?: number, seconds?: number) => void} */
  play(note, velocity, delay = 0, seconds = 0.15) {
    this.triggerAttack(note, velocity, delay);
    this.triggerRelease(delay + seconds);
  }
}

class PolySynth extends Bus {
  /** @type {{ synth: MonoSynth, note: number, busyUntil: number }[]} */
  _voices;

  constructor(Voice = MonoSynth, count = 8) {
    super();
    this.audiovoices = Array.from({ length: Math.min(count, 32) }, () => new (Voice ?? MonoSynth)());
    this._voices = this.audiovoices.map((synth) => ({ synth, note: 0, busyUntil: -1 }));
    for (const synth of this.audiovoices) {
      synth.disconnect();
      synth.connect(this);
    }
  }

  /** @type {(attack: number, decay?: number, sustain?: number, release?: number) => void} */
  setADSR(attack, decay, sustain, release) {
    this.audiovoices.forEach((synth) => synth.setADSR(attack, decay, sustain, release));
  }

  /**
   * It takes the voice that has been free for longest.
   * @type {(note: Loose, velocity?: number, delay?: number) => void}
   */
  noteAttack(note, velocity = 0.1, delay = 0) {
    this.noteRelease(note, delay);
    const voice = this._voices.reduce((best, other) => (other.busyUntil < best.busyUntil ? other : best));
    Object.assign(voice, { note: frequencyOf(note), busyUntil: Infinity });
    voice.synth.triggerAttack(note, velocity, delay);
  }

  /** @type {(note?: Loose, delay?: number) => void} */
  noteRelease(note, delay = 0) {
    const held = this._voices.filter((voice) => voice.busyUntil === Infinity);
    for (const voice of held.filter((own) => note === undefined || own.note === frequencyOf(note))) {
      voice.synth.triggerRelease(delay);
      voice.busyUntil = now() + delay;
    }
  }

  /** @type {(note: Loose, velocity?: number, delay?: number, seconds?: number) => void} */
  play(note, velocity, delay = 0, seconds = 1) {
    this.noteAttack(note, velocity, delay);
    this.noteRelease(note, delay + seconds);
  }
}
ignore(PolySynth.prototype, "noteADSR");

class SoundLoop {
  bpm = 60;
  iterations = 0;
  maxIterations = Infinity;
  isPlaying = false;
  /** @type {Loose} */
  _timer = undefined;

  /**
   * @param {(delay: number) => void} callback
   * @param {number | string} interval in seconds, or such as `8n` for a quaver and `1m` for a bar
   */
  constructor(callback, interval = 1) {
    this.callback = callback;
    this.interval = interval;
  }

  _seconds() {
    const [count, bar] = [parseFloat(String(this.interval)), 240 / this.bpm];
    return typeof this.interval === "number" ? count : this.interval.endsWith("m") ? count * bar : bar / count;
  }

  start(delay = 0) {
    if (this.isPlaying) return;
    let due = now() + delay;
    const beat = () => {
      due += this._seconds();
      this._timer = setTimer(beat, 1000 * (due - now()));
      if (++this.iterations >= this.maxIterations) this.pause();
      this.callback(0);
    };
    [this.isPlaying, this._timer] = [true, setTimer(beat, 1000 * delay)];
  }

  pause() {
    clearTimer(this._timer);
    this.isPlaying = false;
  }

  stop() {
    this.pause();
    this.iterations = 0;
  }
}

export const synthClasses = { MonoSynth, PolySynth, SoundLoop };
