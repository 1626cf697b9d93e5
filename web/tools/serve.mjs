// Serves a folder's own files on 127.0.0.1, as plainly as any host would: node serve.mjs FOLDER PORT
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileNamed, serveOnLoopback } from "../../npm/lib/loopback.js";

const [folder, port] = process.argv.slice(2);

const address = await serveOnLoopback(Number(port), async ({ pathname }) => {
  const name = pathname.slice(1) || "index.html";
  return (await readdir(folder)).includes(name) ? fileNamed(name, await readFile(join(folder, name))) : undefined;
});
console.log(address);
