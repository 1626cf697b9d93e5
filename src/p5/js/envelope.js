// Levels that move: a sound's settings, and p5.Envelope. Times are in seconds.

/** @import { Loose } from "./types.d.ts" */
import { clock } from "./clock.js";
import { host, isOld, lack } from "./host.js";

export const now = () => clock.now / 1000;

/** @param {string} what */
const lackAndGoOn = (what) => (isOld ? lack(what) : host.warn(`wanderbook does not have ${what}, so that is left out`));

/** A number that goes straight from each of its goals to the next. */
export class Level {
  /** @param {number} value */
  constructor(value) {
    /** @type {[time: number, value: number][]} */
    this._goals = [[0, value]];
    /** @type {Set<Envelope>} */
    this._envelopes = new Set();
  }

  get value() {
    return this.at(now());
  }

  set value(value) {
    this.follow([[0, value]]);
  }

  /** @param {number} time */
  _own(time) {
    const next = this._goals.findIndex(([due]) => due > time);
    if (next <= 0) return this._goals[next === 0 ? 0 : this._goals.length - 1][1];
    const [[start, from], [end, to]] = [this._goals[next - 1], this._goals[next]];
    return from + ((to - from) * (time - start)) / (end - start);
  }

  /** @type {(time: number) => number} */
  at(time) {
    let level = this._own(time);
    for (const envelope of this._envelopes) level += envelope._level.at(time);
    return level;
  }

  /**
   * The most that it reaches before `end`, so that an envelope shorter than a frame is still heard.
   * @param {number} end
   */
  peak(end) {
    const turns = [...this._envelopes].flatMap((envelope) => envelope._level._goals.map(([due]) => due));
    return Math.max(this.at(end), ...turns.filter((due) => due > now() && due < end).map((due) => this.at(due)));
  }

  /**
   * From wherever it has got to after `delay`.
   * @param {[seconds: number, value: number][]} steps
   */
  follow(steps, delay = 0) {
    let time = now() + (delay || 0);
    const kept = this._goals.filter(([due]) => due > now() && due < time);
    /** @type {[number, number][]} */
    const start = [[now(), this._own(now())], ...kept, [time, this._own(time)]];
    this._goals = [
      ...start,
      ...steps.map(([seconds, value]) => /** @type {[number, number]} */ ([(time += seconds || 0), value])),
    ];
  }

  /**
   * As p5.sound's `amp` and `freq` take it.
   * @type {(value?: Loose, seconds?: number, delay?: number) => this}
   */
  set(value, seconds = 0, delay = 0) {
    if (value instanceof Envelope) {
      if (!this._envelopes.has(value)) this.follow([[0, 0]]);
      this._envelopes.add(value);
    } else if (typeof value === "object" && (value || isOld))
      lackAndGoOn("one sound steering another, but for an envelope");
    else if (Number.isFinite(value)) this.follow([[seconds, value]], delay);
    return this;
  }
}

export class Envelope {
  constructor(attack = 0.1, attackLevel = 1, decay = 0.5, decayLevel = 0, release = 0, releaseLevel = 0) {
    this._level = new Level(0);
    this._isTriggered = false;
    this.aTime = attack;
    this.aLevel = attackLevel;
    this.dTime = decay;
    this.dLevel = decayLevel;
    this.rTime = release;
    this.rLevel = releaseLevel;
    this._sustainShare = decayLevel / attackLevel;
  }

  /** @param {number[]} timesAndLevels */
  set(...timesAndLevels) {
    [this.aTime, this.aLevel, this.dTime = 0, this.dLevel = 0, this.rTime = 0, this.rLevel = 0] = timesAndLevels;
  }

  /** @param {number} attack */
  setADSR(attack, decay = 0, sustainShare = 0, release = 0) {
    [this.aTime, this.dTime, this._sustainShare, this.rTime] = [attack, decay, sustainShare, release];
    this.setRange(this.aLevel, this.rLevel);
  }

  setRange(high = 1, low = 0) {
    [this.aLevel, this.rLevel, this.dLevel] = [high, low, low + this._sustainShare * (high - low)];
  }

  /** @param {Loose[]} targets sounds, or their levels */
  setInput(...targets) {
    for (const target of targets) (target instanceof Level ? target : target?._gain)?.set(this);
  }

  /** @param {Loose} target */
  connect(target) {
    this.setInput(target);
  }

  /** @type {(target?: Loose, delay?: number) => void} */
  triggerAttack(target, delay = 0) {
    this.setInput(target);
    this._isTriggered = true;
    this._level.follow(
      [
        [this.aTime, this.aLevel],
        [this.dTime, this.dLevel],
      ],
      delay,
    );
  }

  /** @type {(target?: Loose, delay?: number) => void} */
  triggerRelease(target, delay = 0) {
    this.setInput(target);
    if (this._isTriggered) this._level.follow([[this.rTime, this.rLevel]], delay);
    this._isTriggered = false;
  }

  /** @type {(target?: Loose, delay?: number, sustain?: number) => void} */
  play(target, delay = 0, sustain = 0) {
    this.triggerAttack(target, delay);
    this.triggerRelease(target, (delay || 0) + this.aTime + this.dTime + sustain);
  }

  /** @type {(target: Loose, delay: number, first: number, second?: number) => void} */
  ramp(target, delay, first, second = first) {
    this.setInput(target);
    this._level.follow(
      [
        [this.aTime, first],
        [this.dTime, second],
      ],
      delay,
    );
  }

  /** @param {boolean} isOn */
  setExp(isOn) {
    if (isOn) lackAndGoOn("exponential envelopes");
  }
}
