// Lesson 2: the chances.
// These walkers favour some directions, so they drift. The way that
// each drifts gives it its hue: right is red, and left is cyan.
//
// Try: make 12 walkers, and then 400. Set the lean to 0.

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
    const chances = [1, 1, 1, 1].map((even) => even + random(lean));
    const law = new wanderbook.ChanceLaw(chances);
    walkers.push({ x: width / 2, y: height / 2, law });
  }
}

function draw() {
  for (const walker of walkers) {
    stroke(walker.law.hue, 60, 100, 0.22);
    for (let count = 0; count < 6; count++) {
      const { x, y } = walker;
      if (dist(x, y, width / 2, height / 2) > 360) break;
      const move = walker.law.roll();
      walker.x += move.x * step;
      walker.y += move.y * step;
      line(x, y, walker.x, walker.y);
    }
  }
}
