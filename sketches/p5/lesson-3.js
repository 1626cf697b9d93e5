// Lesson 3: the snake.
// It is a walker that never steps on itself, and its tail follows.
//
// Try: make the grid 40 by 40. Let it be 300 long.
// Draw circles in place of lines.

const grid = new wanderbook.Grid(16, 16);
const snake = new wanderbook.Snake(grid, 50);

function setup() {
  createCanvas(800, 800);
  describe("When the snake is trapped, its tail becomes its head.");
}

function draw() {
  if (frameCount % 4 === 0) {
    if (snake.step() === "trapped") snake.reverse();
  }
  if (frameCount % 900 === 0) snake.restart();

  background("#0e1120");
  stroke("#343a58");
  strokeWeight(3);
  for (const cell of grid.cells()) point(grid.place(cell));

  const places = snake.body.map((cell) => grid.place(cell));
  for (let i = places.length - 1; i > 0; i--) {
    const along = i / places.length;
    stroke(lerpColor(color("#a8f5cf"), color("#6d63e8"), along));
    strokeWeight(grid.size * lerp(0.7, 0.3, along));
    line(places[i].x, places[i].y, places[i - 1].x, places[i - 1].y);
  }
}
