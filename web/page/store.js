// Takes and their files, in the browser's own storage. If that fails, they last as long as the page.

const COPY = /wanderbook-[0-9a-f]{16}\.\w+/g;
const IDLE_RUNS_KEPT = 20;

/** Those that the browser has not taken. @type {import("../messages.js").Files} */
const unstored = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open(`wanderbook ${new URL(".", location.href).pathname}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return outcome(request);
})();
database.catch(() => {});

/** @param {IDBTransactionMode} mode */
const table = async (mode) => (await database).transaction("files", mode).objectStore("files");

/** With no contents, it is forgotten. Fails if the browser will not keep it. @param {string} path @param {Uint8Array<ArrayBuffer>} [contents] */
export async function keep(path, contents) {
  if (contents) unstored.set(path, contents);
  else unstored.delete(path);
  const files = await table("readwrite");
  if (contents) files.put(contents, path);
  else files.delete(path);
  await new Promise((resolve, reject) =>
    Object.assign(files.transaction, { oncomplete: resolve, onabort: () => reject(files.transaction.error) }),
  );
  if (unstored.get(path) === contents) unstored.delete(path);
}

/** @param {string} path @returns {Promise<Uint8Array<ArrayBuffer> | undefined>} */
export async function read(path) {
  return (
    unstored.get(path) ??
    table("readonly")
      .then((files) => outcome(files.get(path)))
      .catch(() => undefined)
  );
}

async function paths() {
  const stored = await table("readonly")
    .then((files) => outcome(files.getAllKeys()))
    .catch(() => []);
  return [...new Set([...stored.map(String), ...unstored.keys()])];
}

/** @param {string} take */
async function copiesFor(take) {
  return (new TextDecoder().decode(await read(take)).match(COPY) ?? []).map((name) => `takes/${name}`);
}

/** A take and what it needs. It is empty if the take is gone. @param {string} take */
export async function filesOf(take) {
  /** @type {import("../messages.js").Files} */
  const files = new Map();
  for (const path of new Set([take, ...(await copiesFor(take))])) {
    const contents = await read(path);
    if (contents) files.set(path, contents);
  }
  return files;
}

/** Newest first, since each name begins with its time. */
export async function takes() {
  return (await paths())
    .filter((path) => /^takes\/.*\.toml$/.test(path))
    .sort()
    .reverse();
}

/** Forgets the older runs that nobody touched, and the pictures of takes that are gone. */
export async function tidy() {
  const all = await takes();
  const old = all.filter((path) => path.includes(".idle-")).slice(IDLE_RUNS_KEPT);
  const strays = (await paths()).filter(
    (path) => path.startsWith("pictures/") && !all.includes(path.slice("pictures/".length)),
  );
  await Promise.all([...old, ...strays].map((path) => keep(path)));
}

/** Forgets a take, and the files that no other needs. @param {string} take */
export async function forget(take) {
  const own = await copiesFor(take);
  await keep(take);
  const needed = own.length > 0 ? (await Promise.all((await takes()).map(copiesFor))).flat() : [];
  await Promise.all(own.filter((path) => !needed.includes(path)).map((path) => keep(path)));
}
