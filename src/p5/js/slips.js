// The errors that a browser goes on after, and what helps to explain any error.

/** @import { Loose } from "./types.d.ts" */
import { api, global, host, isOld, running } from "./host.js";

/**
 * Their methods are among the names that a slip may have meant.
 * @type {Loose[]}
 */
export const knownClasses = [Array, String];

/** The first that was survived. It may be why there is no sketch at all. */
export const slips = { /** @type {unknown} */ first: undefined };

/**
 * As `faults.rs` reads it.
 * @param {Loose} error
 */
export function explain(error) {
  const text = (/** @type {unknown} */ part) => String(part ?? "").toWellFormed();
  const [name, message, stack] = [error?.name, error?.message ?? error, error?.stack].map(text);
  const undefinedName = message.match(/^(\S+) is not defined$/)?.[1] ?? "";
  const why = !Object.hasOwn(api, undefinedName)
    ? undefined
    : running.instance && running.owner !== global
      ? `in instance mode it is the sketch's own, as in \`p.${undefinedName}\``
      : "p5's own names can be used only once `preload` or `setup` has begun";
  const owners = [api, global, Math, global.console, ...knownClasses.flatMap((own) => [own, own.prototype])];
  const known = /not (defined|a function)/.test(message) ? owners.flatMap(Object.getOwnPropertyNames).map(text) : [];
  return JSON.stringify({ name, message, stack, why, known });
}

/**
 * Warns of an error, or throws it again if it must stop the sketch.
 * @param {Loose} error
 */
export function survive(error) {
  if (isOld || error?.isRefusal || !host.survive(explain(error))) throw error;
  slips.first ??= error;
}

/** @param {() => unknown} work */
export function attempt(work) {
  try {
    work();
  } catch (error) {
    survive(error);
  }
}
