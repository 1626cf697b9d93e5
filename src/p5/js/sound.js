// p5.sound's files and oscillators. In every frame, each that is sounding tells the mixer how.

/** @import { Loose } from "./types.d.ts" */
import { listen } from "./analysis.js";
import { Envelope, Level, now } from "./envelope.js";
import { loader } from "./files.js";
import { host, ignore, isOld, lack } from "./host.js";
import { Connected, FRAME, SPEAKERS, effectClasses, output, sendPatch } from "./routing.js";
import { survive } from "./slips.js";

/** Of one file at once. */
const MOST_PLAYS = 32;

/** In place of a file that could not be had. */
const SILENCE = [Infinity, 0, 48000, 1];

/** @type {Set<Source>} */
const sounding = new Set();
let lastId = 0;

class Source extends Connected {
  /** @param {number} gain */
  constructor(gain) {
    super();
    this._gain = new Level(gain);
    this._pan = new Level(0);
  }

  /** @type {(gain?: Loose, seconds?: number, delay?: number) => Level} */
  amp(gain, seconds, delay) {
    return this._gain.set(gain, seconds, delay);
  }

  /** @type {(place: number, delay?: number) => void} */
  pan(place, delay) {
    this._pan.set(place, 0, delay);
  }

  getPan() {
    return this._pan.value;
  }

  /**
   * In the p5.sound of p5.js 2, a sound goes through its envelope.
   * @param {unknown} [to]
   */
  connect(to) {
    if (to instanceof Envelope && !isOld) this.amp(to);
    return super.connect(to);
  }

  /** As the mixer takes them, unless it goes only to the speakers. */
  _routing() {
    const ids = this._outputIds();
    return ids.some((id) => id !== SPEAKERS) ? JSON.stringify(ids) : undefined;
  }

  dispose() {
    sounding.delete(this);
  }

  /**
   * Plays one frame.
   * @type {(gain: number, pan: number) => void}
   */
  _hold() {}
}

export class Oscillator extends Source {
  /** @param {Loose[]} given a frequency and a kind of wave, in any order */
  constructor(...given) {
    super(0.5);
    this._frequency = new Level(given.find((one) => typeof one === "number") ?? 440);
    this._wave = given.find((one) => typeof one === "string") ?? "sine";
    this._id = ++lastId;
    this._from = 0;
    this._until = 0;
  }

  get started() {
    return sounding.has(this) && this._until === Infinity;
  }

  get f() {
    return this.getFreq();
  }

  /** @type {(delay?: number, frequency?: number) => void} */
  start(delay = 0, frequency = undefined) {
    this.freq(frequency);
    [this._from, this._until] = [now() + (delay || 0), Infinity];
    sounding.add(this);
  }

  stop(delay = 0) {
    this._until = now() + (delay || 0);
  }

  /** @type {(frequency?: Loose, seconds?: number, delay?: number) => Level} */
  freq(frequency, seconds, delay) {
    return this._frequency.set(frequency, seconds, delay);
  }

  getFreq() {
    return this._frequency.value;
  }

  getAmp() {
    return this._gain.value;
  }

  /** @param {string} wave */
  setType(wave) {
    this._wave = wave;
  }

  getType() {
    return this._wave;
  }

  /** @type {(gain: number, pan: number) => void} */
  _hold(gain, pan) {
    const isOver = now() >= this._until;
    if (now() >= this._from)
      host.holdWave(this._id, this._wave, this._frequency.at(now() + FRAME), isOver ? 0 : gain, pan, this._routing());
    if (isOver) sounding.delete(this);
  }
}
ignore(Oscillator.prototype, "phase width");

/** @typedef {{ id: number, delay: number, position: number, from: number, to: number, isOver: boolean }} Play */

class SoundFile extends Source {
  /** @param {string | string[]} [addresses] the first that can be had is taken */
  constructor(addresses) {
    super(1);
    const [number, samples, sampleRate, channels] =
      addresses || isOld ? firstLoaded([addresses ?? ""].flat()) : SILENCE;
    this._file = { number, samples, sampleRate, channels };
    /** @type {Play[]} */
    this._plays = [];
    /** @type {{ time: number, call: () => void }[]} */
    this._cues = [];
    this._rate = 1;
    this._isLooping = false;
    this._mode = "sustain";
    /** @type {number | undefined} */
    this._pausedAt = undefined;
    /** @type {((sound: SoundFile) => void) | undefined} */
    this._onEnded = undefined;
  }

  /** @param {(number | undefined)[]} given */
  play(...[delay = 0, rate, gain, cue, duration]) {
    if (this._mode === "untildone" && this.isPlaying()) return;
    if (this._mode === "restart") this._silence();
    this.rate(rate);
    this.amp(gain);
    const [from, to] = [cue ?? 0, Math.min((cue ?? 0) + (duration || Infinity), this.duration())];
    this._plays.push({
      id: ++lastId,
      delay: delay || 0,
      position: this._pausedAt ?? (this._rate < 0 ? to : from),
      from,
      to,
      isOver: false,
    });
    this._plays = this._plays.slice(-MOST_PLAYS);
    this._pausedAt = undefined;
    sounding.add(this);
  }

  /** @param {(number | undefined)[]} given */
  loop(...given) {
    this._isLooping = true;
    this.play(...given);
  }

  start() {
    this.play();
  }

  _silence() {
    this._plays.forEach((play) => (play.isOver = true));
  }

  stop() {
    const wasPlaying = this.isPlaying();
    this._silence();
    [this._pausedAt, this._isLooping] = [undefined, false];
    if (wasPlaying) Promise.resolve(this).then(this._onEnded);
  }

  pause() {
    if (this.isPlaying()) this._pausedAt = this.currentTime();
    this._silence();
  }

  jump(time = 0, /** @type {number | undefined} */ duration = undefined) {
    this._silence();
    this._pausedAt = time;
    this.play(0, undefined, undefined, undefined, duration && time + duration);
  }

  /** @param {number} [rate] */
  rate(rate) {
    return (this._rate = typeof rate === "number" && Number.isFinite(rate) ? rate : this._rate);
  }

  /** @type {(gain?: Loose, seconds?: number, delay?: number) => Level} */
  setVolume(gain, seconds, delay) {
    return this.amp(gain, seconds, delay);
  }

  getVolume() {
    return this._gain.value;
  }

  /** @param {boolean} isOn */
  setLoop(isOn) {
    this._isLooping = isOn;
  }

  /** @param {string} mode */
  playMode(mode) {
    this._mode = mode.toLowerCase();
  }

  /** @param {(sound: SoundFile) => void} callback */
  onended(callback) {
    this._onEnded = callback;
    return this;
  }

  /** @type {(time: number, callback: (value: unknown) => void, value?: unknown) => number} */
  addCue(time, callback, value) {
    return this._cues.push({ time, call: () => callback(value) }) - 1;
  }

  clearCues() {
    this._cues = [];
  }

  isLoaded() {
    return true;
  }

  isPlaying() {
    return this._plays.some((play) => !play.isOver);
  }

  isLooping() {
    return this._isLooping && this.isPlaying();
  }

  isPaused() {
    return this._pausedAt !== undefined;
  }

  currentTime() {
    return this._plays.findLast((play) => !play.isOver)?.position ?? this._pausedAt ?? 0;
  }

  duration() {
    return this._file.samples / this._file.sampleRate;
  }

  frames() {
    return this._file.samples;
  }

  sampleRate() {
    return this._file.sampleRate;
  }

  channels() {
    return this._file.channels;
  }

  /** @type {(gain: number, pan: number) => void} */
  _hold(gain, pan) {
    const plays = this._plays;
    this._plays = plays.filter((play) => !play.isOver);
    for (const play of plays.filter((play) => (play.delay -= FRAME) < -1e-9)) {
      const { id, position, from, to, isOver } = play;
      host.holdSound(
        id,
        this._file.number,
        position,
        this._rate,
        isOver ? 0 : gain,
        pan,
        from,
        this._isLooping ? to : from,
        this._routing(),
      );
      if (!isOver) this._moveOn(play);
    }
    if (this._plays.length === 0) sounding.delete(this);
  }

  /** @param {Play} play */
  _moveOn(play) {
    const { position, from, to } = play;
    play.position += this._rate * FRAME;
    for (const cue of this._cues.filter(({ time }) => position <= time && time < play.position))
      Promise.resolve().then(cue.call);
    if (play.position >= from && play.position < to) return;
    if (this._isLooping && to > from) play.position -= Math.floor((play.position - from) / (to - from)) * (to - from);
    else {
      play.isOver = true;
      Promise.resolve(this).then(this._onEnded);
    }
  }
}

let endings = ["mp3", "wav", "ogg"];

/** @param {string[]} addresses which may have no ending */
function firstLoaded(addresses) {
  const tried = addresses.flatMap((address) =>
    /\.\w{3,4}([?#]|$)|^data:/.test(address) ? [address] : endings.map((ending) => `${address}.${ending}`),
  );
  let failure;
  for (const address of tried) {
    try {
      return host.loadSound(address);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure ?? new Error("`loadSound` needs the name of a file");
}

export function holdSounds() {
  const end = now() + FRAME;
  if (sounding.size > 0) sendPatch(sounding);
  for (const source of sounding)
    source._hold(source._outputs.size > 0 ? Math.abs(source._gain.peak(end)) * output.at(end) : 0, source._pan.at(end));
  listen();
}

/** A page's own player, as `new Audio` and `createAudio` make it. */
export class Audio {
  /** @param {string} [address] */
  constructor(address) {
    try {
      this._file = new SoundFile(address);
    } catch (error) {
      survive(error);
      this._file = new SoundFile();
    }
    this._file.playMode("untildone");
    const file = this._file;
    Object.defineProperties(this, {
      volume: {
        get: () => file.getVolume(),
        set(gain) {
          file.setVolume(gain);
        },
      },
      loop: {
        get: () => file._isLooping,
        set(isOn) {
          file.setLoop(isOn);
        },
      },
      currentTime: {
        get: () => file.currentTime(),
        set(time) {
          if (file.isPlaying()) file.jump(time);
          else file._pausedAt = time;
        },
      },
      paused: { get: () => !file.isPlaying() },
      duration: { get: () => file.duration() },
    });
  }

  async play() {
    this._file.play();
  }

  pause() {
    this._file.pause();
  }
}
ignore(Audio.prototype, "load addEventListener removeEventListener");

/** @param {string} address */
function createAudio(address) {
  const file = new Audio(address)._file;
  ignore(file, "hide show showControls hideControls position size parent attribute style");
  return Object.assign(file, {
    volume: file.setVolume,
    speed: file.rate,
    time: file.currentTime,
    noLoop: () => file.setLoop(false),
  });
}

/** @param {string} wave */
const oscillatorOf = (wave) =>
  class extends Oscillator {
    /** @param {Loose[]} given */
    constructor(...given) {
      super(...given, wave);
    }
  };

export const soundClasses = {
  ...{ Oscillator, SoundFile, Envelope, Env: Envelope, Noise: oscillatorOf("white") },
  ...{
    SinOsc: oscillatorOf("sine"),
    TriOsc: oscillatorOf("triangle"),
    SawOsc: oscillatorOf("sawtooth"),
    SqrOsc: oscillatorOf("square"),
    Pulse: oscillatorOf("square"),
  },
};

/** @type {(gain: number, seconds?: number, delay?: number) => unknown} */
const outputVolume = (gain, seconds, delay) => output.set(gain, seconds, delay);
const started = (/** @type {unknown[]} */ ...given) =>
  Promise.resolve().then(/** @type {Loose} */ (given.find((one) => typeof one === "function")));

export const midiToFreq = (/** @type {number} */ note) => 440 * Math.pow(2, (note - 69) / 12);

export const soundFunctions = {
  ...{ createAudio, midiToFreq, createConvolver: () => new effectClasses.Convolver() },
  ...{ outputVolume, masterVolume: outputVolume, getOutputVolume: () => output.value, userStartAudio: started },
  loadSound: loader(
    (addresses) => new SoundFile(addresses),
    () => new SoundFile(),
  ),
  soundFormats: (/** @type {string[]} */ ...given) => void (endings = given),
  sampleRate: () => 48000,
  freqToMidi: (/** @type {number} */ frequency) => Math.round(12 * Math.log2(frequency / 440)) + 69,
  getAudioContext: () => ({
    ...{ state: "running", sampleRate: 48000, resume: started, suspend: started, currentTime: now() },
    createOscillator: () => lack("Web Audio, beyond what p5.sound does with it"),
  }),
};
