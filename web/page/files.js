// The user's own files. They are read here, and go nowhere else.

const MOST_MEGABYTES = 256;

/** A take may come with the copies that it needs. @param {File[]} chosen */
export async function readFiles(chosen) {
  const large = chosen.find((file) => file.size > MOST_MEGABYTES << 20);
  if (large) throw new Error(`${large.name} is too large: the limit is ${MOST_MEGABYTES} MB`);
  /** @type {import("../messages.js").Files} */
  const files = new Map();
  for (const file of chosen) files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  const main = chosen.find((file) => !/^wanderbook-[0-9a-f]{16}\./.test(file.name)) ?? chosen[0];
  return { path: main.name, files };
}
