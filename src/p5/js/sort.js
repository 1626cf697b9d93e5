// `Array.prototype.sort`, asking its comparator what Chromium would ask, and in the same order.
//
// The language leaves that open, but sketches shuffle with a random comparator, and then it decides the artwork. This is Tim
// Peters' merge sort, with Munro and Wild's order of merges. A list shorter than 16 is sorted by insertion alone.

/** @import { Loose } from "./types.d.ts" */

/** @typedef {(one: Loose, other: Loose) => number} Compare */

const SHORTEST_MERGED = 16;
/** A side that wins this often in a row is searched instead. */
const STREAK = 7;

/** @type {(items: Loose[], start: number, sorted: number, end: number, compare: Compare) => void} */
function insert(items, start, sorted, end, compare) {
  for (let next = sorted; next < end; next++) {
    const item = items[next];
    let low = start;
    for (let high = next; low < high;) {
      const middle = (low + high) >> 1;
      if (compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let at = next; at > low; at--) items[at] = items[at - 1];
    items[low] = item;
  }
}

/**
 * Where the stretch from `start` ends that is already in order. One in falling order is turned round.
 * @type {(items: Loose[], start: number, compare: Compare) => number}
 */
function endOfRun(items, start, compare) {
  if (start + 1 === items.length) return items.length;
  const falls = compare(items[start + 1], items[start]) < 0;
  let end = start + 2;
  while (end < items.length && compare(items[end], items[end - 1]) < 0 === falls) end++;
  for (let low = start, high = end - 1; falls && low < high; low++, high--)
    [items[low], items[high]] = [items[high], items[low]];
  return end;
}

/**
 * The first place from `start` to `end` that is not `isBefore`, sought in doubling steps from one of the two ends.
 * @type {(start: number, end: number, fromTheEnd: boolean, isBefore: (place: number) => boolean) => number}
 */
function gallop(start, end, fromTheEnd, isBefore) {
  const [origin, way] = fromTheEnd ? [end - 1, -1] : [start, 1];
  if (isBefore(origin) === fromTheEnd) return fromTheEnd ? end : start;
  let [near, far] = [0, 1];
  while (far < end - start && isBefore(origin + way * far) !== fromTheEnd) [near, far] = [far, 2 * far + 1];
  far = Math.min(far, end - start);
  let [low, high] = fromTheEnd ? [origin - far + 1, origin - near] : [origin + near + 1, origin + far];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Merger {
  /**
   * @param {Loose[]} items
   * @param {Compare} compare
   */
  constructor(items, compare) {
    this.items = items;
    this.compare = compare;
    this.streak = STREAK;
  }

  /**
   * Where an item of the right run belongs in the left.
   * @type {(item: Loose, run: Loose[], start: number, end: number, fromTheEnd: boolean) => number}
   */
  placeInLeft(item, run, start, end, fromTheEnd) {
    return gallop(start, end, fromTheEnd, (place) => !((0, this.compare)(item, run[place]) < 0));
  }

  /** @type {(item: Loose, run: Loose[], start: number, end: number, fromTheEnd: boolean) => number} */
  placeInRight(item, run, start, end, fromTheEnd) {
    return gallop(start, end, fromTheEnd, (place) => (0, this.compare)(run[place], item) < 0);
  }

  /** @type {(start: number, middle: number, end: number) => void} */
  merge(start, middle, end) {
    const { items } = this;
    const from = this.placeInLeft(items[middle], items, start, middle, false);
    if (from === middle) return;
    const to = this.placeInRight(items[middle - 1], items, middle, end, true);
    if (to === middle) return;
    const [left, right] = [items.slice(from, middle), items.slice(middle, to)];
    if (left.length <= right.length) this.upwards(left, right, from);
    else this.downwards(left, right, to);
  }

  /**
   * The right run's first item is known to come first, and the left's last to come last.
   * @type {(left: Loose[], right: Loose[], at: number) => void}
   */
  upwards(left, right, at) {
    const { items, compare } = this;
    let [a, b] = [0, 0];
    const goesOn = () => a < left.length - 1 && b < right.length;
    items[at++] = right[b++];
    while (goesOn()) {
      for (let wins = 0; wins < this.streak && -wins < this.streak;) {
        if (compare(right[b], left[a]) < 0) {
          items[at++] = right[b++];
          wins = wins < 0 ? wins - 1 : -1;
          if (b === right.length) break;
        } else {
          items[at++] = left[a++];
          wins = wins > 0 ? wins + 1 : 1;
          if (a === left.length - 1) break;
        }
      }
      if (!goesOn()) break;
      this.streak++;
      for (let most = STREAK; most >= STREAK && goesOn();) {
        this.streak = Math.max(this.streak - 1, 1);
        most = this.placeInLeft(right[b], left, a, left.length, false) - a;
        for (let count = most; count > 0; count--) items[at++] = left[a++];
        if (!goesOn()) break;
        items[at++] = right[b++];
        if (!goesOn()) break;
        const others = this.placeInRight(left[a], right, b, right.length, false) - b;
        for (let count = others; count > 0; count--) items[at++] = right[b++];
        if (!goesOn()) break;
        items[at++] = left[a++];
        most = Math.max(most, others);
      }
      if (goesOn()) this.streak++;
    }
    while (b < right.length) items[at++] = right[b++];
    while (a < left.length) items[at++] = left[a++];
  }

  /**
   * The same from the far end, where `at` is.
   * @type {(left: Loose[], right: Loose[], at: number) => void}
   */
  downwards(left, right, at) {
    const { items, compare } = this;
    let [a, b] = [left.length, right.length];
    const goesOn = () => a > 0 && b > 1;
    items[--at] = left[--a];
    while (goesOn()) {
      for (let wins = 0; wins < this.streak && -wins < this.streak;) {
        if (compare(right[b - 1], left[a - 1]) < 0) {
          items[--at] = left[--a];
          wins = wins > 0 ? wins + 1 : 1;
          if (a === 0) break;
        } else {
          items[--at] = right[--b];
          wins = wins < 0 ? wins - 1 : -1;
          if (b === 1) break;
        }
      }
      if (!goesOn()) break;
      this.streak++;
      for (let most = STREAK; most >= STREAK && goesOn();) {
        this.streak = Math.max(this.streak - 1, 1);
        most = a - this.placeInLeft(right[b - 1], left, 0, a, true);
        for (let count = most; count > 0; count--) items[--at] = left[--a];
        if (!goesOn()) break;
        items[--at] = right[--b];
        if (!goesOn()) break;
        const others = b - this.placeInRight(left[a - 1], right, 0, b, true);
        for (let count = others; count > 0; count--) items[--at] = right[--b];
        if (!goesOn()) break;
        items[--at] = left[--a];
        most = Math.max(most, others);
      }
      if (goesOn()) this.streak++;
    }
    while (a > 0) items[--at] = left[--a];
    while (b > 0) items[--at] = right[--b];
  }
}

/**
 * How often a list must be halved before a cut falls between the middles of two runs.
 * @type {(start: number, middle: number, end: number, length: number) => number}
 */
function depthBetween(start, middle, end, length) {
  const part = (/** @type {number} */ twice, /** @type {number} */ parts) => Math.floor((twice * parts) / (2 * length));
  let depth = 1;
  while (part(start + middle, 1 << depth) === part(middle + end, 1 << depth)) depth++;
  return depth;
}

/** @type {(items: Loose[], compare: Compare) => void} */
function sortItems(items, compare) {
  const { length } = items;
  if (length < SHORTEST_MERGED) return insert(items, 0, 1, length, compare);
  // Runs are made up to this length. What is left of it after rounding down is owed to the next.
  let [shortest, owed] = [length, 0];
  while (shortest >= 64) shortest /= 2;
  const merger = new Merger(items, compare);
  /** Where each run that is waiting starts, and the depth of its border with the one before. */
  const runs = [{ start: 0, depth: 0 }];
  const mergeLast = (/** @type {number} */ end) => {
    const [{ start }, last] = runs.slice(-2);
    runs.pop();
    merger.merge(start, last.start, end);
  };
  for (let start = 0, end; start < length; start = end) {
    const sorted = endOfRun(items, start, compare);
    end = Math.max(sorted, Math.min(start + Math.floor(shortest + owed), length));
    owed = (shortest + owed) % 1;
    insert(items, start, sorted, end, compare);
    if (start === 0) continue;
    const depth = depthBetween(runs[runs.length - 1].start, start, end, length);
    while (runs[runs.length - 1].depth > depth) mergeLast(start);
    runs.push({ start, depth });
  }
  // Of the last three, the middle one joins the shorter of its neighbours.
  while (runs.length > 1) {
    const [first, second, third] = runs.slice(-3);
    if (third && second.start - first.start < length - third.start) {
      merger.merge(first.start, second.start, third.start);
      runs.splice(-2, 1);
    } else mergeLast(length);
  }
}

export function pinSorting() {
  const { sort: plainSort, filter } = Array.prototype;
  const methods = {
    /** @type {(this: Loose[], compare?: Compare) => Loose[]} */
    sort(compare) {
      if (typeof compare !== "function") return plainSort.call(this, compare);
      const present = filter.call(this, () => true);
      const items = present.filter((item) => item !== undefined);
      sortItems(items, compare);
      for (let at = 0; at < this.length; at++) {
        if (at < present.length) this[at] = items[at];
        else delete this[at];
      }
      return this;
    },
    /** @type {(this: Loose[], compare?: Compare) => Loose[]} */
    toSorted(compare) {
      return Array.from(this).sort(compare);
    },
  };
  Object.assign(Array.prototype, methods);
}
