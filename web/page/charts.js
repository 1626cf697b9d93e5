// A sketch's bars, curves and colour wheel.

/** @import { Bar, Widget } from "../protocol.js" */
import { cssColor, drawn, make } from "./dom.js";

const [WIDTH, HEIGHT] = [330, 84];

/** @param {Extract<Widget, { kind: "bars" | "curves" | "wheel" }>} chart */
export function drawChart(chart) {
  if (chart.kind === "wheel") return [drawWheel(chart.colors, chart.arrow)];
  const parts = chart.kind === "bars" ? drawBars(chart.bars) : drawCurves(chart.curves);
  return [
    make("p", { className: "quiet" }, chart.title),
    drawn("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, ...parts),
  ];
}

/** @param {Bar[]} bars */
function drawBars(bars) {
  const width = WIDTH / bars.length;
  const floor = HEIGHT - (bars.some((bar) => bar.figures) ? 40 : 15);
  const level = (/** @type {number} */ height) => floor - (floor - 2) * height;
  return bars.flatMap(({ name, seen, expected, figures }, at) => {
    const [left, middle, across] = [(at + 0.12) * width, (at + 0.5) * width, 0.76 * width];
    const texts = [name, ...(figures ?? [])].map((text, line) =>
      drawn(
        "text",
        { x: middle, y: floor + 12.5 * (line + 1), fill: `var(--${["quiet", "accent", "text"][line]})` },
        text,
      ),
    );
    return [
      drawn("rect", { x: left, y: level(seen), width: across, height: floor - level(seen), rx: 2 }),
      drawn("path", { d: `M${left} ${level(expected)}h${across}` }),
      ...texts,
    ];
  });
}

/** @param {number[][]} curves */
function drawCurves(curves) {
  return curves.map((curve, index) => {
    const last = Math.max(curve.length - 1, 1);
    const points = curve.map((height, at) => `${(WIDTH * at) / last},${2 + (HEIGHT - 4) * (1 - height)}`);
    return drawn("polyline", { points: points.join(" "), stroke: `var(--${["accent", "quiet", "text"][index % 3]})` });
  });
}

/** @param {number[][]} colors @param {number[]} arrow */
function drawWheel(colors, [x, y]) {
  const rim = colors.map((rgb, at) => {
    const transform = `rotate(${(360 * at) / colors.length})`;
    return drawn("path", { d: "M27 -2v4", stroke: cssColor(rgb), "stroke-width": 7, transform });
  });
  const needle = drawn("path", { d: `M0 0L${23 * x} ${23 * y}`, stroke: "var(--text)", "stroke-width": 2 });
  const tip = drawn("circle", { cx: 23 * x, cy: 23 * y, r: 3, fill: "var(--text)" });
  return drawn("svg", { width: 62, height: 62, viewBox: "-31 -31 62 62" }, ...rim, needle, tip);
}
