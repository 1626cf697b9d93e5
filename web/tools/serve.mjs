// Serves a folder's own files on 127.0.0.1, as plainly as any host would: node serve.mjs FOLDER PORT
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const [folder, wanted] = process.argv.slice(2);
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".txt", "text/plain"],
]);
const MOST_TRIES = 20;

const server = createServer(async (request, response) => {
  const name = (request.url ?? "").split("?")[0].slice(1) || "index.html";
  const contents = await readdir(folder)
    .then((names) => (names.includes(name) ? readFile(join(folder, name)) : undefined))
    .catch(() => undefined);
  response.writeHead(contents ? 200 : 404, { "content-type": TYPES.get(extname(name)) ?? "application/octet-stream" });
  response.end(contents);
});

let port = Number(wanted);
server.on("error", (error) => {
  if (!("code" in error) || error.code !== "EADDRINUSE" || port >= Number(wanted) + MOST_TRIES) throw error;
  server.listen(++port, "127.0.0.1");
});
server.on("listening", () =>
  console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`),
);
server.listen(port, "127.0.0.1");
