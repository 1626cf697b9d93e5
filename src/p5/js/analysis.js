// What a sketch can learn of its own sound, and of the song or the room, either of which is its microphone.

/** @import { Loose } from "./types.d.ts" */
import { clock, setTimer } from "./clock.js";
import { constrain, host, ignore, isSecond } from "./host.js";
import { Bus, SPEAKERS } from "./routing.js";

const SAMPLES_A_FRAME = 800;
const HIGHEST = 24000;
/** What Web Audio's analyser spreads over a byte. */
const [QUIETEST, LOUDEST] = [-100, -30];
/** @type {Record<string, number[]>} */
const BANDS = { bass: [20, 140], lowMid: [140, 400], mid: [400, 2600], highMid: [2600, 5200], treble: [5200, 14000] };

/** The p5.sound that goes with p5.js 2 is another library, whose spectrum is of strengths and not of bytes. */
export const soundLibrary = { isLoaded: false };
const isRewritten = () => isSecond && soundLibrary.isLoaded;

/**
 * Mixing a second time is slow, so it is done only for those that there are.
 * @type {Set<Ear>}
 */
const ears = new Set();
const MOST_EARS = 32;

export function listen() {
  if (ears.size > 0) host.listen(JSON.stringify([...new Set(Array.from(ears, (ear) => ear._source()[0]))]));
}

/** Until it is given an input, it hears all that the speakers play. */
class Ear extends Bus {
  _hearsSong = false;

  constructor() {
    super();
    this.disconnect();
    ears.add(this);
    if (ears.size > MOST_EARS) ears.delete([...ears][0]);
  }

  /** @returns {[bus: number, withSong: boolean]} */
  _source() {
    return this._isFed || this._hearsSong ? [this._id, this._hearsSong] : [SPEAKERS, true];
  }

  /** @param {Loose} [source] */
  setInput(source) {
    if (source) return super.setInput(source);
    this._isFed = this._hearsSong = false;
  }

  dispose() {
    ears.delete(this);
  }
}

class Amplitude extends Ear {
  volume = 0;
  normalize = false;
  _loudest = 0.001;
  _heardAt = 0;

  constructor(smoothing = 0) {
    super();
    this.smoothing = smoothing;
  }

  getLevel() {
    // p5.sound applies its smoothing 375 times a second.
    const kept = this.volume * Math.pow(this.smoothing || 0, (clock.now - this._heardAt) * 0.375);
    this.volume = Math.max(host.heardLevel(...this._source(), SAMPLES_A_FRAME), kept);
    [this._heardAt, this._loudest] = [clock.now, Math.max(this._loudest, this.volume)];
    return this.normalize ? this.volume / this._loudest : this.volume;
  }

  /** @param {number} smoothing */
  smooth(smoothing) {
    this.smoothing = smoothing;
  }

  toggleNormalize(isOn = !this.normalize) {
    this.normalize = isOn;
  }
}

class FFT extends Ear {
  /** @type {number[]} */
  _strengths = [];
  _heardAt = -1;

  /** @param {number[]} given */
  constructor(...given) {
    super();
    const [smoothing = 0.8, bins] = isRewritten() ? [undefined, given[0] ?? 32] : given;
    this.smoothing = smoothing;
    this.bins = bins || 1024;
  }

  _spectrum() {
    if (this._heardAt === clock.now) return this._strengths;
    const [old, kept] = [this._strengths, constrain(this.smoothing, 0, 1)];
    this._heardAt = clock.now;
    this._strengths = host.heardSpectrum(...this._source(), this.bins);
    return (this._strengths = this._strengths.map((own, bin) => kept * (old[bin] ?? 0) + (1 - kept) * own));
  }

  _decibels() {
    return this._spectrum().map((strength) => 20 * Math.log10(strength));
  }

  _bytes() {
    return this._decibels().map((level) =>
      Math.floor(constrain((255 * (level - QUIETEST)) / (LOUDEST - QUIETEST), 0, 255)),
    );
  }

  /** @param {unknown[]} given */
  analyze(...given) {
    if (isRewritten()) return [...this._spectrum()];
    this.bins = /** @type {number | undefined} */ (given.find((one) => typeof one === "number")) ?? this.bins;
    return given.includes("dB") ? this._decibels() : this._bytes();
  }

  /** @param {number} [bins] */
  waveform(bins) {
    return host.heardWave(...this._source(), typeof bins === "number" ? bins : isRewritten() ? 1024 : this.bins);
  }

  /** @type {(low: Loose, high?: number) => number} */
  getEnergy(low, high = low) {
    const ends = (BANDS[low] ?? [low, high]).map((hertz) => Math.round((hertz / HIGHEST) * this.bins));
    const bytes = this._bytes().slice(Math.min(...ends), Math.max(...ends) + 1);
    return bytes.reduce((sum, byte) => sum + byte, 0) / (bytes.length || 1);
  }

  getCentroid() {
    const bytes = this._bytes();
    const [moment, sum] = bytes.reduce(([moment, sum], byte, bin) => [moment + bin * byte, sum + byte], [0, 0]);
    return sum && (moment / sum) * (HIGHEST / bytes.length);
  }

  linAverages(count = 16) {
    const width = HIGHEST / count;
    return Array.from({ length: count }, (_, at) => this.getEnergy(at * width, (at + 1) * width));
  }

  getOctaveBands(parts = 3, lowest = 15.625) {
    const length = Math.ceil(parts * Math.log2(HIGHEST / lowest) - 0.5) + 1;
    const at = (/** @type {number} */ step) => lowest * Math.pow(2, step / parts);
    return Array.from({ length }, (_, step) => ({ lo: at(step - 0.5), ctr: at(step), hi: at(step + 0.5) }));
  }

  /** @param {{ lo: number, hi: number }[]} bands */
  logAverages(bands) {
    return bands.map(({ lo, hi }) => this.getEnergy(lo, hi));
  }

  smooth(smoothing = this.smoothing) {
    return (this.smoothing = smoothing);
  }
}

class PeakDetect {
  isDetected = false;
  energy = 0;
  cutoff = 0;
  _framesSince = 0;
  _onPeak = () => {};

  constructor(f1 = 40, f2 = 20000, threshold = 0.35, framesPerPeak = 20) {
    this.f1 = f1;
    this.f2 = f2;
    this.threshold = threshold;
    this.framesPerPeak = framesPerPeak;
  }

  /**
   * After a peak, the next must be half as strong again, until so many frames have gone by.
   * @param {FFT} fft
   */
  update(fft) {
    const energy = fft.getEnergy(this.f1, this.f2) / 255;
    this.isDetected = energy > Math.max(this.cutoff, this.threshold, this.energy);
    this.energy = energy;
    if (this.isDetected) {
      [this.cutoff, this._framesSince] = [1.5 * energy, 0];
      this._onPeak();
    } else if (this._framesSince++ > this.framesPerPeak) this.cutoff *= 0.95;
  }

  /** @type {(callback: (energy: number, value: unknown) => void, value?: unknown) => void} */
  onPeak(callback, value) {
    this._onPeak = () => callback(this.energy, value);
  }
}

class AudioIn {
  enabled = false;
  _gain = 1;

  /** @param {() => void} [started] */
  start(started) {
    this.enabled = true;
    Promise.resolve().then(started);
    // The first frame is also played without the song, to learn the sketch's controls.
    setTimer(
      () =>
        host.hasSong() ||
        host.warn("`p5.AudioIn` has nothing to hear: there is no song, so give one with --song, or use --listen"),
      20,
    );
  }

  stop() {
    this.enabled = false;
  }

  /** @param {unknown} to */
  connect(to) {
    if (to instanceof Ear) to._hearsSong = true;
  }

  /** @param {number} gain */
  amp(gain) {
    this._gain = gain;
  }

  getLevel() {
    return this.enabled ? this._gain * host.heardLevel(undefined, true, SAMPLES_A_FRAME) : 0;
  }

  async getSources() {
    return [];
  }
}
ignore(AudioIn.prototype, "disconnect setSource dispose");

export const analysisClasses = { Amplitude, FFT, PeakDetect, AudioIn };
