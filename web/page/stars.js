// The seeds that the user has starred. The page keeps them, since a script's worker may not.

const keyOf = (/** @type {string} */ sketch) => `wanderbook stars ${sketch}`;

/** @param {string} sketch @returns {number[]} */
export function starsOf(sketch) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(sketch)) ?? "[]");
  } catch {
    return [];
  }
}

/** Says whether it will outlast the page. @param {string} sketch @param {number} seed @param {boolean} isOn */
export function keepStar(sketch, seed, isOn) {
  const others = starsOf(sketch).filter((own) => own !== seed);
  try {
    localStorage.setItem(keyOf(sketch), JSON.stringify(isOn ? [...others, seed >>> 0] : others));
    return true;
  } catch {
    return false;
  }
}
