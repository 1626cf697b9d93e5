// A snake that never crosses itself, and hunts the apples that you drop. The higher the mouse, the higher it sings.

const CELLS = 18;
const CELL = 40;
const MARGIN = 40;
const WAYS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const SCALE = [0, 2, 4, 7, 9];
const RAMP = [["#a8f5cf", 0], ["#4fd1d9", 0.25], ["#4f8ff0", 0.5], ["#8a63e8", 0.75], ["#e062b5", 1]];

// From the head to the tail.
let body = [{ x: 9, y: 9 }];
let apples = [];
let glide = 0;
let speed, longest, volume, voice, pluck;

function setup() {
  createCanvas(2 * MARGIN + CELLS * CELL, 2 * MARGIN + CELLS * CELL);
  describe("Click to drop an apple. The pitch follows the mouse.");
  speed = createSlider(1, 60, 10);
  longest = createSlider(2, 200, 70);
  volume = createSlider(0, 1, 0.5, 0.01);
  pluck = new p5.Envelope();
  pluck.setADSR(0.01, 0.2, 0, 0);
  voice = new p5.Oscillator("triangle");
  voice.amp(pluck);
  voice.start();
}

const same = (one, other) => one.x === other.x && one.y === other.y;
const isOnGrid = ({ x, y }) => x >= 0 && y >= 0 && x < CELLS && y < CELLS;
const isFree = (cell) => isOnGrid(cell) && !body.some((part) => same(part, cell));
const freeAround = ({ x, y }) => WAYS.map(([dx, dy]) => ({ x: x + dx, y: y + dy })).filter(isFree);
const middle = ({ x, y }) => createVector(MARGIN + (x + 0.5) * CELL, MARGIN + (y + 0.5) * CELL);
const toApple = (cell) => min(apples.map((apple) => abs(apple.x - cell.x) + abs(apple.y - cell.y)));

function step() {
  const anywhere = { x: floor(random(CELLS)), y: floor(random(CELLS)) };
  if (apples.length < 2 && isFree(anywhere)) apples.push(anywhere);
  const choices = shuffle(freeAround(body[0]));
  if (choices.length === 0) {
    // Trapped, it waits for its tail to move out of the way.
    body.pop();
    glide = 1;
    return;
  }
  if (random() < 0.6) choices.sort((one, other) => toApple(one) - toApple(other));
  body.unshift(choices.find((cell) => freeAround(cell).length > 0) ?? choices[0]);
  body = body.slice(0, longest.value() + 1);
  const hasEaten = apples.some((apple) => same(apple, body[0]));
  apples = apples.filter((apple) => !same(apple, body[0]));
  sing(hasEaten);
}

function sing(hasEaten) {
  const y = mouseY > 0 ? mouseY : middle(body[0]).y;
  const degree = floor(map(y, height, 0, 0, 3 * SCALE.length, true));
  const note = 48 + 12 * floor(degree / SCALE.length) + SCALE[degree % SCALE.length];
  voice.freq(midiToFreq(hasEaten ? note + 12 : note));
  pluck.setRange(volume.value() * (hasEaten ? 0.5 : 0.25), 0);
  pluck.play();
}

function draw() {
  glide += speed.value() / 60;
  if (glide >= 1) {
    glide -= 1;
    step();
  }
  background("#0e1120");
  noStroke();
  fill(230, 233, 247, 50);
  for (let x = 0; x < CELLS; x++) {
    for (let y = 0; y < CELLS; y++) circle(MARGIN + (x + 0.5) * CELL, MARGIN + (y + 0.5) * CELL, 2.5);
  }
  for (const { x, y } of apples.map(middle)) {
    fill("#ff6b6b");
    circle(x, y + 1, 22);
    fill("#a8f5cf");
    ellipse(x + 4, y - 11, 9, 5);
  }
  drawSnake();
}

function drawSnake() {
  const points = body.map(middle);
  if (points.length < 2) return;
  const gaze = p5.Vector.sub(points[0], points[1]).normalize();
  const last = points.length - 1;
  points[0] = p5.Vector.lerp(points[1], points[0], glide);
  if (last === longest.value()) points[last].lerp(points[last - 1], glide);
  for (let i = last; i > 0; i--) {
    for (let part = 4; part > 0; part--) {
      const along = max(i - 2 + glide + part / 4, 0) / last;
      const [from, to] = [part, part - 1].map((quarter) => p5.Vector.lerp(points[i - 1], points[i], quarter / 4));
      stroke(paletteLerp(RAMP, along));
      strokeWeight(lerp(27, 9, sq(along)));
      line(from.x, from.y, to.x, to.y);
    }
  }
  noStroke();
  fill("#0e1120");
  for (const side of [-6, 6]) circle(points[0].x + 3 * gaze.x - side * gaze.y, points[0].y + 3 * gaze.y + side * gaze.x, 6);
}

function mousePressed() {
  const cell = { x: floor((mouseX - MARGIN) / CELL), y: floor((mouseY - MARGIN) / CELL) };
  if (isOnGrid(cell)) apples.push(cell);
}
