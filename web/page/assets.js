// The site's own files: fetched, or unpacked if this page is one file that holds them all.

/** @type {Record<string, string> | null} */
const packed = JSON.parse(document.getElementById("packed")?.textContent ?? "null");

/** What a page that is one file holds besides the player: a take, and its sounds and pictures. */
export const packedTake = Object.keys(packed ?? {}).filter(
  (name) => name === "take.toml" || name.startsWith("wanderbook-"),
);

/** As it arrives. @param {string} name */
export async function assetStream(name) {
  // The build fills in the version, so that no cache gives this page another version's files.
  const asking = packed
    ? fetch(`data:;base64,${packed[name]}`)
    : fetch(name, { cache: "no-cache", headers: { "wanderbook-version": "SITE_VERSION" } });
  const response = await asking.catch(() => undefined);
  if (!response?.ok || !response.body)
    throw new Error(`${name} could not be loaded (${response?.status ?? "no network"})`);
  return packed ? response.body.pipeThrough(new DecompressionStream("deflate")) : response.body;
}

/** @param {string} name */
export const asset = async (name) => new Uint8Array(await new Response(await assetStream(name)).arrayBuffer());

/** @param {string[]} names @param {string} folder @returns {Promise<import("../messages.js").Files>} */
export async function assetsIn(names, folder) {
  return new Map(
    await Promise.all(names.map(async (name) => /** @type {const} */ ([`${folder}/${name}`, await asset(name)]))),
  );
}
