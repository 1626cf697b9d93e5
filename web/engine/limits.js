// Stopping a script that takes too long, or goes too deep, while its line can still be told.

import { mustStop } from "wanderbook-player";
import { beat } from "wanderbook-surroundings";

/** How many turns of a loop, or calls, go by between two looks. */
const [TURNS, CALLS] = [500, 100];
/** As arguments, these take more of the stack than so many calls and our WebAssembly will. */
const HEADROOM = Array(20_000).fill(0);

/** For one run. */
export function makeLimits() {
  /** Once there is one, it is thrown again whatever the script catches. @type {Error | undefined} */
  let stop;

  function turn() {
    beat();
    if (stop || mustStop()) throw (stop ??= Object.assign(new Error("it was stopped"), { isRefusal: true }));
    return TURNS;
  }

  // Our WebAssembly could not go on if the stack ran out in the middle of it.
  function deepen() {
    try {
      Reflect.apply(() => {}, undefined, HEADROOM);
    } catch {
      throw Object.assign(new Error("too much recursion; does a function call itself for ever?"), { isRefusal: true });
    }
    turn();
    return CALLS;
  }

  return { turn, deepen };
}
