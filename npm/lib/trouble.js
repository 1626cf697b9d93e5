// Errors in the words that the native program has for them.

import { getSystemErrorMap } from "node:util";

/** @param {unknown} error */
export function wordsOf(error) {
  const { errno, message } = Object(error);
  const words = getSystemErrorMap().get(errno)?.[1];
  return words ? `${words[0].toUpperCase()}${words.slice(1)} (os error ${-errno})` : String(message);
}
