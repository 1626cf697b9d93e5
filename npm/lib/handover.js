// What `run` hands over, once the Rust has opened its source. A script may have had a hand in it, so it names no place on the disk.

/** @import { Request } from "../../web/protocol.js" */

export class Handover {
  /** @type {Map<string, Buffer>} */
  take = new Map();
  /** @type {Map<string, Buffer>} */
  loaded = new Map();
  /** @type {Extract<Request, { do: "serve" }> | undefined} */
  request;

  /** @type {import("./command.js").Giver} */
  giver = {
    give: ({ name, isOfScript }, bytes) => void (isOfScript ? this.loaded : this.take).set(name, bytes),
    serve: (request) => void (this.request = request),
  };
}
