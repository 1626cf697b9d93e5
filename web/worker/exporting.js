// Making a download. A video's frames go to `encoder/`, since the sandbox has no encoders.

import { Exporting, Film, pack } from "wanderbook-player";
import { tell } from "./host.js";
import { allowForADownload } from "./surroundings.js";

/** In milliseconds. */
const PROGRESS_EVERY = 100;

/** @type {Film | undefined} */
let film;

/** @param {import("../protocol.js").Download} download */
export async function exportFile(download) {
  allowForADownload();
  if (download.isVideo) {
    film = new Film(JSON.stringify(download));
    const [width, height, frames] = film.extent();
    return tell({ type: "film", name: film.name(), width, height, frames });
  }
  const exporting = new Exporting(JSON.stringify(download));
  for (let share, toldAt = 0; (share = exporting.step()) !== undefined;) {
    if (performance.now() - toldAt < PROGRESS_EVERY) continue;
    tell({ type: "progress", share });
    // Only between tasks do we hear of the pictures that a script has let go of.
    await new Promise((resolve) => setTimeout(resolve));
    toldAt = performance.now();
  }
  tell({ type: "progress", share: 1 });
  let [name, contents] = ["", new Uint8Array()];
  const remarks = exporting.finish({ save: (...file) => ([name, contents] = file) });
  tell({ type: "exported", name, contents, remarks }, [contents.buffer]);
}

/** @param {number} unsent How many frames to bring to pixels first. Only the benchmark asks for any. */
export function tellFrame(unsent = 0) {
  for (let frame = 0; frame < unsent; frame++) film?.advance({ paint() {}, sound() {} });
  let [pixels, samples] = [new Uint8Array(), new Float32Array()];
  film?.advance({ paint: (own) => (pixels = own.slice()), sound: (own) => (samples = own.slice()) });
  tell({ type: "frame", pixels, samples }, [pixels.buffer]);
}

/** An HTML file or a zip, of the files that this worker has been given. @param {string} name @param {string[]} paths */
export function tellPacked(name, paths) {
  const contents = pack(name, paths);
  tell({ type: "exported", name, contents, remarks: "" }, [contents.buffer]);
}
