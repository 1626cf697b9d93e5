// As `Tiles` in benches/jobs.rs.
function setup() {
  createCanvas(side, side);
  strokeWeight(2);
}

function draw() {
  background(240);
  for (let index = 0; index < 400; index++) {
    resetMatrix();
    translate((index % 20) * 54 + 27, Math.floor(index / 20) * 54 + 27);
    rotate(index + frameCount / 30);
    fill(index % 256, 90, 200, 160);
    rect(-18, -18, 36, 36);
  }
}
