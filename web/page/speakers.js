// The mixer's samples, played aloud from the first gesture on. Each frame's begin at the very sample where the last one's end.

const RATE = 48_000;
/** In samples: how far ahead they are placed, and how far at most. Then how long it takes to fade in or out. */
const [LEAD, MOST_LEAD, EDGE] = [3600, 12_000, 200];

/** An iPhone that is set to silent plays only what is said to be for listening. @param {"playback" | "play-and-record"} type */
export function useAudioFor(type) {
  if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type });
}

export class Speakers {
  isMuted = false;
  /** Whether the piece has made a sound that the browser has not let us play yet. */
  isMissed = false;
  /** So that the microphone does not hear the piece. */
  isHushed = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** The run of frames that is playing, and the sample at which it ends so far. @type {{ gain: GainNode, end: number } | undefined} */
  #run;
  #silentFrom = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    useAudioFor("playback");
    const wake = () =>
      void (this.#context ??= new AudioContext({ sampleRate: RATE })).resume().then(
        () => (this.isMissed = false),
        () => {},
      );
    for (const gesture of ["pointerdown", "pointerup", "click", "keydown"])
      addEventListener(gesture, wake, { signal, capture: true });
    if (navigator.userActivation?.hasBeenActive) wake();
    signal.addEventListener("abort", () => this.#context?.close());
  }

  toggleMute() {
    this.isMuted = !this.isMuted;
  }

  /** @param {Float32Array} samples Left and right in turn. */
  play(samples) {
    const context = this.#context;
    this.isMissed = context?.state !== "running" && !this.isMuted && (this.isMissed || samples.some(Boolean));
    if (context?.state !== "running" || this.isMuted || this.isHushed) return;
    const now = Math.ceil(context.currentTime * RATE);
    // If the card has fallen behind, the run is left to fade out, and frames are dropped until it has.
    if (this.#run && this.#run.end > now + MOST_LEAD) [this.#silentFrom, this.#run] = [this.#run.end, undefined];
    if (this.#silentFrom > now + LEAD) return;
    if (!this.#run || this.#run.end < now + 4 * EDGE) {
      this.#run = { gain: new GainNode(context, { gain: 0 }), end: now + LEAD };
      this.#run.gain.connect(context.destination);
      this.#run.gain.gain
        .setValueAtTime(0, this.#run.end / RATE)
        .linearRampToValueAtTime(1, (this.#run.end + EDGE) / RATE);
    } else {
      this.#run.gain.gain.cancelScheduledValues((this.#run.end - EDGE / 2) / RATE);
    }
    const buffer = context.createBuffer(2, samples.length / 2, RATE);
    for (const side of [0, 1])
      buffer.copyToChannel(
        samples.filter((_, at) => at % 2 === side),
        side,
      );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.#run.gain);
    source.start(this.#run.end / RATE);
    this.#run.end += buffer.length;
    // It fades out at its end, unless another frame comes in time.
    this.#run.gain.gain
      .setValueAtTime(1, (this.#run.end - EDGE) / RATE)
      .linearRampToValueAtTime(0, this.#run.end / RATE);
  }
}
