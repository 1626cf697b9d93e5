// Lesson 1: a walker.
// At each step it goes right, left, down or up, by chance.
//
// Try: click the 8 below, and drag its handle. Pick another colour.
// Give the walker 200 steps in each frame.

const step = 8;
const ways = [[1, 0], [-1, 0], [0, 1], [0, -1]];
let x, y;

// This runs once, at the start.
function setup() {
  createCanvas(800, 800);
  describe("Click to move the walker.");
  background("#0e1120");
  x = width / 2;
  y = height / 2;
}

// This runs 60 times a second.
function draw() {
  stroke(79, 209, 217, 90);
  strokeWeight(2);
  for (let count = 0; count < 20; count++) {
    const [across, down] = random(ways);
    const nextX = constrain(x + across * step, 40, width - 40);
    const nextY = constrain(y + down * step, 40, height - 40);
    line(x, y, nextX, nextY);
    x = nextX;
    y = nextY;
  }
}

function mousePressed() {
  x = mouseX;
  y = mouseY;
}
