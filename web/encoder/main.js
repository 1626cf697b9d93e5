// A worker that makes one video, with the browser's own encoders. It asks for each frame.

/** @import { FromWorker, ToWorker } from "../messages.js" */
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
import { fail, tell } from "../worker/host.js";

const SOUND = { numberOfChannels: 2, sampleRate: 48_000 };

/** From what plays in most places down. @type {[() => Mp4OutputFormat | WebMOutputFormat, "avc" | "vp9" | "vp8", "aac" | "opus"][]} */
const VIDEO_KINDS = [
  [() => new Mp4OutputFormat({ fastStart: "in-memory" }), "avc", "aac"],
  [() => new WebMOutputFormat(), "vp9", "opus"],
  [() => new WebMOutputFormat(), "vp8", "opus"],
];

/** @type {(frame: Extract<FromWorker, { type: "frame" }>) => void} */
let receive = () => {};

/** @returns {Promise<Parameters<typeof receive>[0]>} */
function nextFrame() {
  tell({ type: "nextFrame" });
  return new Promise((resolve) => (receive = resolve));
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

/** @param {Extract<FromWorker, { type: "film" }>} film */
async function encode({ name, width: codedWidth, height: codedHeight, frames }) {
  const { format, video, audio } = await videoKind(codedWidth, codedHeight);
  const output = new Output({ format: format(), target: new BufferTarget() });
  const pictures = new VideoSampleSource({ codec: video, bitrate: QUALITY_VERY_HIGH });
  const sounds = audio && new AudioSampleSource({ codec: audio, bitrate: QUALITY_HIGH });
  output.addVideoTrack(pictures, { frameRate: 60 });
  if (sounds) output.addAudioTrack(sounds);
  await output.start();
  for (let frame = 0, coming = nextFrame(); frame < frames; frame++) {
    const [{ pixels, samples }, timestamp] = [await coming, frame / 60];
    if (frame + 1 < frames) coming = nextFrame();
    const picture = new VideoSample(pixels, { format: "RGBX", codedWidth, codedHeight, timestamp, duration: 1 / 60 });
    const sound = new AudioSample({ ...SOUND, data: samples, format: "f32", timestamp });
    await sounds?.add(sound);
    await pictures.add(picture);
    [picture, sound].forEach((sample) => sample.close());
    tell({ type: "progress", share: frame / frames });
  }
  await output.finalize();
  const contents = new Uint8Array(output.target.buffer ?? new ArrayBuffer(0));
  const remarks = sounds ? "" : "It is silent, since this browser cannot encode sound. Save a WAV to go with it.";
  tell({ type: "exported", name: name + output.format.fileExtension, contents, remarks }, [contents.buffer]);
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "film") encode(data).catch(fail);
  if (data.type === "frame") receive(data);
});
