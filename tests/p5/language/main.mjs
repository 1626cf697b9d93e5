import p5Again from "p5";
import other, { count, bump, "with space" as spaced } from "./other.mjs";
import * as all from "./other.mjs";
export function hoisted() {
  return "hoisted";
}
bump();
say(p5Again === p5, other.twice(2), { count }, spaced, Object.keys(all), all.passed.default(), typeof import.meta, counter);
const late = await import("./third.mjs");
say(late.waited, this);
