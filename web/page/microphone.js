// Three seconds from the microphone, as the sample that the pointer plays.

import { make } from "./dom.js";
import { say } from "./notices.js";
import { useAudioFor } from "./speakers.js";

const SECONDS = 3;

/**
 * @param {number} index The parameter's.
 * @param {HTMLButtonElement} button A meter stands under it meanwhile.
 * @param {import("./sketch.js").Session} session
 */
export async function listen(index, button, { send, speakers }) {
  if (speakers.isHushed) return;
  const meter = make("meter", { min: -60, max: 0, ariaLabel: "the microphone's level" });
  button.closest(".row")?.append(meter);
  speakers.isHushed = true;
  useAudioFor("play-and-record");
  try {
    const wav = await record((peak) => (meter.value = Math.max(20 * Math.log10(peak), -60)));
    send({ do: "recorded", index, wav: [...new Uint8Array(await wav.arrayBuffer())] });
  } catch {
    say("There is no microphone to record from, or it may not be used.", "alarm");
  }
  speakers.isHushed = false;
  useAudioFor("playback");
  meter.remove();
}

/** @param {(peak: number) => void} showLevel */
async function record(showLevel) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const context = new AudioContext();
  const [analyser, moment] = [context.createAnalyser(), new Float32Array(2048)];
  context.createMediaStreamSource(stream).connect(analyser);
  const metering = setInterval(() => (analyser.getFloatTimeDomainData(moment), showLevel(Math.max(...moment))), 50);
  try {
    const recorder = new MediaRecorder(stream);
    /** @type {Promise<Blob>} */
    const recording = new Promise((resolve, reject) =>
      Object.assign(recorder, {
        ondataavailable: (/** @type {BlobEvent} */ event) => resolve(event.data),
        onerror: reject,
      }),
    );
    recorder.start();
    setTimeout(() => recorder.stop(), 1000 * SECONDS);
    return asWav(await context.decodeAudioData(await (await recording).arrayBuffer()));
  } finally {
    clearInterval(metering);
    stream.getTracks().forEach((track) => track.stop());
    context.close();
  }
}

/** One channel, 16 bits. A browser records in formats that the desktop program does not read. @param {AudioBuffer} sound */
function asWav(sound) {
  const samples = Int16Array.from(sound.getChannelData(0), (sample) => 32_767 * Math.min(Math.max(sample, -1), 1));
  const words = (/** @type {number[]} */ ...numbers) => Uint32Array.from(numbers);
  const format = [
    words(16),
    Uint16Array.of(1, 1),
    words(sound.sampleRate, 2 * sound.sampleRate),
    Uint16Array.of(2, 16),
  ];
  return new Blob([
    "RIFF",
    words(36 + samples.byteLength),
    "WAVEfmt ",
    ...format,
    "data",
    words(samples.byteLength),
    samples,
  ]);
}
