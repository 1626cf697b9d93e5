// A sketch's numbers, bars, curves and colour wheel.

import { drawn, make } from "./dom.js";

const [WIDTH, HEIGHT] = [330, 84];
/** More bars than this are a histogram, with no room for figures. */
const MOST_LABELLED_BARS = 6;

/** @param {import("../messages.js").Readout} readout */
export function drawReadout({ label, text, bars, curves, wheel, arrow }) {
  /** @param {string} title @param {string} described @param {Node[]} parts */
  const chart = (title, described, parts) =>
    make(
      "div",
      {},
      make("p", { className: "quiet" }, title),
      drawn(
        "svg",
        { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": described },
        ...parts,
      ),
    );
  if (bars)
    return chart(
      `${label}: seen (bar) and expected (line)`,
      bars.map(([name, seen]) => `${name} ${seen.toFixed(3)}`).join(", "),
      drawBars(bars),
    );
  if (curves) return chart(label, label, drawCurves(curves));
  const beside = wheel && arrow ? drawWheel(label, wheel, arrow) : make("span", { className: "wide" }, text);
  return make("div", { className: "row" }, make("span", {}, label), beside);
}

/** @param {[string, number, number][]} bars */
function drawBars(bars) {
  const [width, hasFigures] = [WIDTH / bars.length, bars.length <= MOST_LABELLED_BARS];
  const [floor, tallest] = [
    HEIGHT - (hasFigures ? 28 : 15),
    Math.max(1e-9, ...bars.flatMap(([, ...shares]) => shares)),
  ];
  const level = (/** @type {number} */ share) => floor - ((floor - 2) * share) / tallest;
  return bars.flatMap(([name, seen, expected], at) => [
    drawn("rect", {
      x: (at + 0.12) * width,
      y: level(seen),
      width: 0.76 * width,
      height: floor - level(seen),
      rx: 2,
      fill: "var(--accent)",
      opacity: 0.7,
    }),
    drawn("path", {
      d: `M${(at + 0.12) * width} ${level(expected)}h${0.76 * width}`,
      stroke: "var(--text)",
      "stroke-width": 1.5,
    }),
    drawn("text", { x: (at + 0.5) * width, y: floor + 12 }, name),
    drawn("text", { x: (at + 0.5) * width, y: floor + 25, fill: "var(--accent)" }, hasFigures ? seen.toFixed(3) : ""),
  ]);
}

/** @param {number[][]} curves */
function drawCurves(curves) {
  const [low, high] = curves
    .flat()
    .reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [0, 1e-9]);
  return curves.map((curve, index) => {
    const points = curve.map(
      (value, at) =>
        `${(WIDTH * at) / Math.max(curve.length - 1, 1)},${2 + ((HEIGHT - 4) * (high - value)) / (high - low)}`,
    );
    return drawn("polyline", {
      points: points.join(" "),
      fill: "none",
      stroke: `var(--${index ? "quiet" : "accent"})`,
      "stroke-width": 1.5,
    });
  });
}

/** @param {string} label @param {string[]} colors @param {[number, number]} arrow */
function drawWheel(label, colors, [x, y]) {
  const rim = colors.map((stroke, at) =>
    drawn("path", { d: "M27 -2v4", stroke, "stroke-width": 7, transform: `rotate(${(360 * at) / colors.length})` }),
  );
  const needle = drawn("path", {
    d: `M0 0L${23 * x} ${23 * y}`,
    stroke: "var(--text)",
    "stroke-width": 2,
    "stroke-linecap": "round",
  });
  const tip = drawn("circle", { cx: 23 * x, cy: 23 * y, r: 3, fill: "var(--text)" });
  return drawn(
    "svg",
    {
      width: 62,
      height: 62,
      viewBox: "-31 -31 62 62",
      role: "img",
      "aria-label": `${label}: ${x.toFixed(2)} across, ${y.toFixed(2)} down`,
    },
    ...rim,
    needle,
    tip,
  );
}
