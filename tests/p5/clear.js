// Blends on a canvas that has no background.

function setup() {
  createCanvas(200, 100);
  noStroke();
  for (const [x, mode] of [[30, ADD], [110, DIFFERENCE]]) {
    blendMode(mode);
    fill(255, 0, 40);
    circle(x, 50, 50);
    fill(20, 255, 40);
    circle(x + 25, 45, 50);
  }
}
