// The user's own files. They are read here, and go nowhere else.

const MOST_MEGABYTES = 256;
const MOST_FILES = 2000;

/** Whether they may be a p5.js sketch. A zip or a page may also hold a take. @param {File[]} chosen */
export const mayBeCode = (chosen) => chosen.some((file) => /\.(m?js|html?|zip)$/i.test(file.name));

/** A take may come with the copies that it needs, and a script with whatever it loads. @param {File[]} chosen */
export async function readFiles(chosen) {
  const large = chosen.find((file) => file.size > MOST_MEGABYTES << 20);
  if (large) throw new Error(`${large.name} is too large: the limit is ${MOST_MEGABYTES} MB`);
  const isFolder = chosen.length > 1 && mayBeCode(chosen);
  const [first] = chosen[0].name.split("/");
  const isInOne = chosen.every((file) => file.name.startsWith(`${first}/`));
  const within = isFolder && !isInOne ? "sketch/" : "";
  /** @type {import("../messages.js").Files} */
  const files = new Map();
  for (const file of chosen) files.set(within + file.name, new Uint8Array(await file.arrayBuffer()));
  const main = chosen.find((file) => !/(^|\/)wanderbook-[0-9a-f]{16}\./.test(file.name)) ?? chosen[0];
  return { path: isFolder ? (isInOne ? first : "sketch") : main.name, files };
}

/** Those in a folder have their path as their name. @param {DataTransfer} dropped */
export async function droppedFiles(dropped) {
  const unread = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!unread.some((entry) => entry.isDirectory)) return [...dropped.files];
  /** @type {File[]} */
  const files = [];
  for (const entry of unread) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isFile) {
      const file = await new Promise((...ways) => /** @type {FileSystemFileEntry} */ (entry).file(...ways));
      files.push(new File([file], entry.fullPath.slice(1)));
    } else {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      for (let more; (more = await new Promise((...ways) => reader.readEntries(...ways))).length > 0;)
        unread.push(...more);
    }
    const megabytes = files.reduce((sum, file) => sum + file.size / 2 ** 20, 0);
    if (unread.length > MOST_FILES || megabytes > MOST_MEGABYTES)
      throw new Error(`This folder is too large: the limit is ${MOST_FILES} files and ${MOST_MEGABYTES} MB.`);
  }
  return files;
}
