// As `walk` in benches/jobs.rs.
let places;

function setup() {
  createCanvas(side, side);
  background(16);
  strokeWeight(1.5);
  places = Array.from({ length: 500 }, () => [random(side), random(side)]);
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
