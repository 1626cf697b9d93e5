// Standard output for results, and standard error for everything else, with a bar on a terminal.

const WIDTH = 32;
const CLEAR = "\r\x1b[K";

/** While the bar shows, when its work began. @type {number | undefined} */
let began;

// A reader that has seen enough, like `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

function clearBar() {
  if (began !== undefined) process.stderr.write(CLEAR);
}

export const terminal = {
  /** @param {{ text: string }} request */
  print: ({ text }) =>
    new Promise((resolve, reject) =>
      process.stdout.write(`${text}\n`, (error) =>
        error && !/EPIPE|DESTROYED/.test(Object(error).code) ? reject(error) : resolve(null),
      ),
    ),

  /** @param {{ text: string }} request */
  tell({ text }) {
    clearBar();
    process.stderr.write(`${text}\n`);
  },

  /** @param {{ share: number | null }} request */
  progress({ share }) {
    clearBar();
    began = share === null || !process.stderr.isTTY ? undefined : (began ?? performance.now());
    if (share === null || began === undefined) return;
    const bar = "█".repeat(Math.min(share, 1) * WIDTH).padEnd(WIDTH, "░");
    const seconds = Math.round(((performance.now() - began) / 1000) * (1 / Math.max(share, 0.01) - 1));
    const left = seconds < 90 ? `${seconds}s` : `${Math.round(seconds / 60)}m`;
    process.stderr.write(`${bar} ${String(Math.floor(100 * share)).padStart(3)}%  ${left} left`);
  },
};
