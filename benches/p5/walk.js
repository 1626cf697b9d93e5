// As `walk` in benches/jobs.rs.
// The page that times it says how large. scripts/bench also runs it with no page.
const SIDE = globalThis.side ?? 1080;
let places;

function setup() {
  createCanvas(SIDE, SIDE);
  background(16);
  strokeWeight(1.5);
  places = Array.from({ length: 500 }, () => [random(SIDE), random(SIDE)]);
}

function draw() {
  places.forEach((at, index) => {
    const [x, y, heading] = [at[0], at[1], random(TAU)];
    at[0] += 4 * Math.cos(heading);
    at[1] += 4 * Math.sin(heading);
    stroke(index % 256, 90, 200, 64);
    line(x, y, at[0], at[1]);
  });
}
