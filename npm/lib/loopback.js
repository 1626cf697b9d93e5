// A server that only this computer can reach, and that no other site's page can use.

import { once } from "node:events";
import { createServer } from "node:http";
import { extname } from "node:path";
import { wordsOf } from "./trouble.js";

/** @typedef {{ body: Uint8Array | string, type: string }} Answer */

const MOST_TRIES = 20;
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".txt", "text/plain; charset=utf-8"],
]);
const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff", "x-frame-options": "DENY" };

/** @param {string} name @param {Answer["body"]} body @returns {Answer} */
export const fileNamed = (name, body) => ({ body, type: TYPES.get(extname(name)) ?? "application/octet-stream" });

/** @param {import("node:http").IncomingMessage} request @param {number} port */
function isOurs({ headers, method }, port) {
  // A stranger's name can be made to lead here too.
  const isHere = ["127.0.0.1", "localhost"].some((name) => headers.host === (port === 80 ? name : `${name}:${port}`));
  const isFollowedLink = method === "GET" && headers["sec-fetch-dest"] === "document";
  const isFromHere = [undefined, "same-origin", "none"].includes(headers["sec-fetch-site"]) || isFollowedLink;
  return isHere && isFromHere && [undefined, `http://${headers.host}`].includes(headers.origin);
}

/**
 * On this port or the next free one. Returns its address.
 * @param {number} port
 * @param {(address: URL, request: import("node:http").IncomingMessage) => Promise<Answer | undefined>} answer
 */
export async function serveOnLoopback(port, answer) {
  const server = createServer(async (request, response) => {
    /** @type {(status: number, answer: Answer) => void} */
    const send = (status, { body, type }) =>
      void response.writeHead(status, { ...HEADERS, "content-type": type }).end(body);
    if (!isOurs(request, port)) return send(403, fileNamed("answer.txt", "this server answers only its own page"));
    try {
      const found = await answer(new URL(String(request.url), "http://127.0.0.1"), request);
      send(found ? 200 : 404, found ?? fileNamed("answer.txt", "there is no such file"));
    } catch (error) {
      send(500, fileNamed("answer.txt", wordsOf(error)));
    }
  });
  for (const last = port + MOST_TRIES; ; port++) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${port}/`;
    } catch (error) {
      if (Object(error).code !== "EADDRINUSE" || port === last) throw error;
    }
  }
}
