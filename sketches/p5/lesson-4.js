// Lesson 4: apples and pitch.
// Click to drop an apple, and the snake hunts it.
// It sings as it goes: the higher the mouse, the higher the note.
//
// Try: put other notes in the scale.
// Add `snake.appetite = 0.3;` to setup.

const grid = new wanderbook.Grid(16, 16);
const snake = new wanderbook.Snake(grid, 24);
const notes = [48, 50, 52, 55, 57, 60, 62, 64, 67, 69];
let voice;

function setup() {
  createCanvas(800, 800);
  describe("Click to drop an apple. The pitch follows the mouse.");
  voice = new p5.MonoSynth();
  for (let count = 0; count < 30; count++) {
    snake.dropApple(random(grid.cells()));
  }
}

function mousePressed() {
  snake.dropApple(grid.cellAt(mouseX, mouseY));
}

function move() {
  const step = snake.step();
  if (step === "trapped") return snake.reverse();
  const high = map(mouseY, height, 0, 0, notes.length - 1, true);
  const note = notes[round(high)];
  if (step === "ate") voice.play(midiToFreq(note + 12), 0.3, 0, 0.1);
  else voice.play(midiToFreq(note), 0.08, 0, 0.04);
}

function draw() {
  if (frameCount % 8 === 0) move();

  background("#0e1120");
  stroke("#343a58");
  strokeWeight(3);
  for (const cell of grid.cells()) point(grid.place(cell));

  stroke("#ff6b6b");
  strokeWeight(grid.size * 0.5);
  for (const apple of snake.apples) point(grid.place(apple));

  const places = snake.body.map((cell) => grid.place(cell));
  for (let i = places.length - 1; i > 0; i--) {
    const along = i / places.length;
    stroke(lerpColor(color("#a8f5cf"), color("#6d63e8"), along));
    strokeWeight(grid.size * lerp(0.7, 0.3, along));
    line(places[i].x, places[i].y, places[i - 1].x, places[i - 1].y);
  }
}
