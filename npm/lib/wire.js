// How messages pass between a command and its cell. Each has two lengths, then some JSON, and then some bytes.

export const HEAD = 8;
/** Of one part. A take's largest file is smaller. */
const LONGEST = 600 << 20;

/** @param {string} json @param {Uint8Array} bytes */
export function packed(json, bytes) {
  const [head, text] = [Buffer.alloc(HEAD), Buffer.from(json)];
  head.writeUInt32LE(text.length, 0);
  head.writeUInt32LE(bytes.length, 4);
  return Buffer.concat([head, text, bytes]);
}

/** @param {AsyncIterable<Buffer>} stream @returns {AsyncGenerator<[json: string, bytes: Buffer]>} */
export async function* messagesIn(stream) {
  /** @type {Buffer[]} */
  let chunks = [];
  let [count, wanted] = [0, HEAD];
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((count += chunk.length) < wanted) continue;
    let rest = Buffer.concat(chunks);
    for (wanted = HEAD; rest.length >= HEAD; wanted = HEAD) {
      const middle = HEAD + rest.readUInt32LE(0);
      wanted = middle + rest.readUInt32LE(4);
      if (wanted > LONGEST) throw new Error("a message is too long");
      if (rest.length < wanted) break;
      yield [rest.toString("utf8", HEAD, middle), rest.subarray(middle, wanted)];
      rest = rest.subarray(wanted);
    }
    [chunks, count] = [[rest], rest.length];
  }
}
