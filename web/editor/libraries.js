// Libraries from the web. The page fetches one only when the user agrees, and it is then one of the sketch's files.

const MOST_MEGABYTES = 8;

/** Whether a file is such a library, or one that a take has brought from `node_modules`. @param {string} name */
export const isLibrary = (name) => /^(https|npm):\//.test(name);

/** The address that an error or a warning asks for. `src/p5/libraries.rs` has its words. @param {string} said */
export const wantedIn = (said) => said.match(/the library (https:\/\/\S+) has not been fetched/)?.[1];

/** Its name among the files, and its code. @param {string} address */
export async function fetchLibrary(address) {
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`${address} could not be fetched (${response?.status ?? "no network, or it is not allowed"}).`);
  const text = await response.text();
  if (text.length > MOST_MEGABYTES << 20)
    throw new Error(`${address} is too large: the limit is ${MOST_MEGABYTES} MB.`);
  return /** @type {const} */ ([address.replace("//", "/"), text]);
}
