// As `dots` in benches/jobs.rs.
function setup() {
  createCanvas(side, side);
  noStroke();
}

function draw() {
  background(16, 10);
  for (let index = 0; index < 500; index++) {
    fill(index % 256, 90, 200, 128);
    circle(random(side), random(side), 2 * random(2, 12));
  }
}
