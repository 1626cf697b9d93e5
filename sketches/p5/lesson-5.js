// Lesson 5: an agent.
// Yours plays Snake in green, beside one of ours in gold.
//
// Try: keep yours out of dead ends, with `game.isFree(cell)`.
// Then play against "careful", "utility" or "perfect".

const grid = new wanderbook.Grid(12, 12);

// It is asked before every step.
// It answers "up", "right", "down" or "left".
function myAgent(game) {
  const toApple = (move) =>
    grid.distance(grid.next(game.head, move), game.apple);
  const moves = game.safeMoves;
  moves.sort((one, other) => toApple(one) - toApple(other));
  return moves[0];
}

const mine = new wanderbook.Game(grid, myAgent);
const ours = new wanderbook.Game(grid, "careful");
let lastScores = "";

function setup() {
  createCanvas(800, 800);
  describe("Two agents play Snake, each in a game of its own.");
}

function draw() {
  if (frameCount % 3 === 0) {
    mine.step();
    ours.step();
  }
  // Once yours is out, ours hurries to its end.
  if (mine.isOver) {
    for (let count = 0; count < 10; count++) ours.step();
  }
  const isTooLong = max(mine.steps, ours.steps) > 5000;
  if ((mine.isOver && ours.isOver) || isTooLong) {
    lastScores = `last game: ${mine.score} to ${ours.score}`;
    print(lastScores);
    mine.restart();
    ours.restart();
  }
  background("#0e1120");
  drawGame(mine, 0, "#a8f5cf", "#4f8ff0");
  drawGame(ours, width / 2, "#ffe09a", "#e0627a");
  textAlign(CENTER);
  textSize(20);
  text(lastScores, width / 2, height - 100);
}

function drawGame(game, left, headColor, tailColor) {
  push();
  translate(left, height / 4);
  scale(0.5);
  stroke("#343a58");
  strokeWeight(6);
  for (const cell of grid.cells()) point(grid.place(cell));

  stroke("#ff6b6b");
  strokeWeight(grid.size * 0.5);
  if (game.apple) point(grid.place(game.apple));

  const places = game.body.map((cell) => grid.place(cell));
  for (let i = places.length - 1; i > 0; i--) {
    const along = i / places.length;
    stroke(lerpColor(color(headColor), color(tailColor), along));
    strokeWeight(grid.size * 0.6);
    line(places[i].x, places[i].y, places[i - 1].x, places[i - 1].y);
  }
  pop();
  fill(headColor);
  textAlign(CENTER);
  textSize(28);
  text(game.score, left + width / 4, height / 4 - 10);
}
