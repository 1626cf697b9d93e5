import { hoisted } from "./main.mjs";
export * from "./third.mjs";
export * as passed from "./third.mjs";
export let count = 0,
  [first] = [hoisted()];
export const bump = () => count++;
export { first as "with space" };
export default { twice: (x) => 2 * x }
