// The `ffmpeg` program. It could read any file or address, so it gets only the options that `src/export/video/` has a use for.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

const SETTINGS =
  "pix_fmt|s|r|ar|ac|c:v|c:a|b:v|b:a|q:a|crf|preset|qmin|qmax|deadline|cpu-used|row-mt|movflags|color_range|colorspace|color_primaries|color_trc|chroma_sample_location";
const KIND = "-f (rawvideo|s16le|mp4|webm)";
const SOME = `(-(${SETTINGS}) [\\w+][\\w-]* |-nostdin )*`;
/** A file is read or written only as a kind that is named, and never as a list of others. */
const OPTIONS = new RegExp(`^(${KIND} ${SOME}-i|(${KIND} ${SOME}-i - )?${SOME}${KIND})$`);

export class Ffmpeg {
  /** @param {string[]} words */
  constructor(words) {
    this.child = spawn("ffmpeg", ["-hide_banner", "-loglevel", "error", ...words], { windowsHide: true });
    this.started = once(this.child, "spawn");
    this.child.stdin.on("error", () => {});
    const closed = new Promise((resolve) => this.child.on("close", resolve));
    this.outcome = Promise.all([text(this.child.stdout), text(this.child.stderr), closed]);
  }

  /** @param {[options: string, path: string][]} parts */
  static of(parts) {
    const spaced = (/** @type {string} */ options) => options.trim().split(/\s+/);
    if (!parts.every(([options]) => OPTIONS.test(spaced(options).join(" "))))
      throw new Error("it was given options that it may not have");
    return new Ffmpeg(["-y", ...parts.flatMap(([options, path]) => [...spaced(options), `file:${path}`])]);
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    return new Promise((resolve, reject) =>
      this.child.stdin.write(bytes, (error) => (error ? reject(error) : resolve(null))),
    );
  }

  async wait() {
    const [, said] = await this.outcome;
    const { exitCode, signalCode } = this.child;
    const status = signalCode ? `signal: ${signalCode}` : `exit status: ${exitCode}`;
    return { isSuccess: exitCode === 0, status, said: said.slice(0, 2000) };
  }

  close() {
    this.child.kill("SIGKILL");
  }
}
