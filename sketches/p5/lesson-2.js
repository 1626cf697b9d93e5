// Lesson 2: the chances. These walkers favour some directions, so they drift.
// The way that they drift gives them their hue: right is red, and left is cyan.
//
// Try: make 12 walkers, and then 400. Set the lean to 0. Give them all one law.

const step = 3;
const lean = 0.35;
const walkers = [];

function setup() {
  createCanvas(800, 800);
  describe("Each walker has its own chances, and its own hue.");
  background("#0e1120");
  colorMode(HSB);
  for (let count = 0; count < 90; count++) {
    // The chances of right, left, down and up.
    const chances = [1 + random(lean), 1 + random(lean), 1 + random(lean), 1 + random(lean)];
    walkers.push({ x: width / 2, y: height / 2, law: new wanderbook.ChanceLaw(chances) });
  }
}

function draw() {
  for (const walker of walkers) {
    stroke(walker.law.hue, 60, 100, 0.22);
    for (let count = 0; count < 6; count++) {
      if (dist(walker.x, walker.y, width / 2, height / 2) > 360) break;
      const move = walker.law.roll();
      line(walker.x, walker.y, walker.x + move.x * step, walker.y + move.y * step);
      walker.x += move.x * step;
      walker.y += move.y * step;
    }
  }
}
