// Making a download.

import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  QUALITY_VERY_HIGH,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  canEncodeAudio,
  canEncodeVideo,
} from "mediabunny";
import { Exporting, Film } from "wanderbook-player";
import { tell } from "./host.js";

const SOUND = { numberOfChannels: 2, sampleRate: 48_000 };

/** From what plays in most places down. @type {[() => Mp4OutputFormat | WebMOutputFormat, "avc" | "vp9" | "vp8", "aac" | "opus"][]} */
const VIDEO_KINDS = [
  [() => new Mp4OutputFormat({ fastStart: "in-memory" }), "avc", "aac"],
  [() => new WebMOutputFormat(), "vp9", "opus"],
  [() => new WebMOutputFormat(), "vp8", "opus"],
];

let toldAt = 0;

/** @param {number} share */
function tellProgress(share) {
  if (performance.now() - toldAt < 100) return;
  toldAt = performance.now();
  tell({ type: "progress", share });
}

/** @param {import("../protocol.js").Download} download */
export async function exportFile(download) {
  if (download.isVideo) return exportVideo(new Film(JSON.stringify(download)));
  const exporting = new Exporting(JSON.stringify(download));
  for (let share; (share = exporting.step()) !== undefined;) tellProgress(share);
  tell({ type: "progress", share: 1 });
  let [name, contents] = ["", new Uint8Array()];
  const remarks = exporting.finish({ save: (...file) => ([name, contents] = file) });
  tell({ type: "exported", name, contents, remarks }, [contents.buffer]);
}

/** One with sound if there is any, and otherwise one without. @param {number} width @param {number} height */
async function videoKind(width, height) {
  let silent;
  for (const [format, video, audio] of VIDEO_KINDS) {
    if (!(await canEncodeVideo(video, { width, height }))) continue;
    if (await canEncodeAudio(audio, SOUND)) return { format, video, audio };
    silent ??= { format, video, audio: undefined };
  }
  if (silent) return silent;
  throw new Error("this browser cannot encode video at this size; save a GIF, or the take for the desktop program");
}

/** @param {Film} film */
async function exportVideo(film) {
  const [codedWidth, codedHeight, frames] = film.extent();
  const { format, video, audio } = await videoKind(codedWidth, codedHeight);
  const output = new Output({ format: format(), target: new BufferTarget() });
  const pictures = new VideoSampleSource({ codec: video, bitrate: QUALITY_VERY_HIGH });
  const sounds = audio && new AudioSampleSource({ codec: audio, bitrate: QUALITY_HIGH });
  output.addVideoTrack(pictures, { frameRate: 60 });
  if (sounds) output.addAudioTrack(sounds);
  await output.start();
  for (let frame = 0; frame < frames; frame++) {
    const timestamp = frame / 60;
    /** @type {(VideoSample | AudioSample)[]} */
    const samples = [];
    film.advance({
      paint: (pixels) =>
        samples.push(
          new VideoSample(pixels.slice(), { format: "RGBX", codedWidth, codedHeight, timestamp, duration: 1 / 60 }),
        ),
      sound: (data) => samples.push(new AudioSample({ ...SOUND, data: data.slice(), format: "f32", timestamp })),
    });
    for (const sample of samples) {
      await (sample instanceof VideoSample ? pictures.add(sample) : sounds?.add(sample));
      sample.close();
    }
    tellProgress(frame / frames);
  }
  await output.finalize();
  const contents = new Uint8Array(output.target.buffer ?? new ArrayBuffer(0));
  const remarks = sounds ? "" : "It is silent, since this browser cannot encode sound. Save a WAV to go with it.";
  tell({ type: "exported", name: film.name() + output.format.fileExtension, contents, remarks }, [contents.buffer]);
}
