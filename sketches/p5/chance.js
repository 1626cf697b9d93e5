// Walkers that roll for each way in turn: right, or else left, or else down, or else up.
// Each has its own slant on those chances, and takes its hue from the way that this makes it drift.

const WALKERS = 300;
const STEP = 2;
const WAYS = [[1, 0], [-1, 0], [0, 1], [0, -1]];

const walkers = [];
let right, left, down, up, spread, drift;

function setup() {
  createCanvas(800, 800);
  describe("Move the chances. Click to gather the walkers.");
  colorMode(HSB);
  background("#0e1120");
  // A quarter, a third, a half and then all of what is left make a fair walk.
  right = createSlider(0, 1, 0.25, 0.001);
  left = createSlider(0, 1, 0.333, 0.001);
  down = createSlider(0, 1, 0.5, 0.001);
  up = createSlider(0, 1, 1, 0.001);
  spread = createSlider(0, 0.5, 0.12, 0.005);
  createButton("clear").mousePressed(() => background("#0e1120"));
  drift = createP();
  for (let i = 0; i < WALKERS; i++) {
    walkers.push({ x: width / 2, y: height / 2, slant: p5.Vector.fromAngle(random(TAU), sqrt(random())) });
  }
}

// How often each way is taken, when they are rolled for in turn.
function shares(chances) {
  let unspent = 1;
  return chances.map((chance) => {
    const share = unspent * chance;
    unspent -= share;
    return share;
  });
}

function draw() {
  const [east, west, south, north] = shares([right.value(), left.value(), down.value(), up.value()]);
  drift.html(`drift ${nfp(east - west, 1, 2)}, ${nfp(south - north, 1, 2)}`);
  strokeWeight(1);
  for (const walker of walkers) {
    const across = walker.slant.x * spread.value();
    const along = walker.slant.y * spread.value();
    const own = [east + across, west - across, south + along, north - along];
    const heading = atan2(own[2] - own[3], own[0] - own[1]);
    stroke((degrees(heading) + 360) % 360, 20 + 50 * walker.slant.mag(), 100, 0.4);
    let roll = random();
    const [dx, dy] = WAYS.find((_, way) => (roll -= own[way]) < 0) ?? [0, 0];
    line(walker.x, walker.y, (walker.x += STEP * dx), (walker.y += STEP * dy));
  }
}

function mousePressed() {
  for (const walker of walkers) {
    walker.x = mouseX;
    walker.y = mouseY;
  }
}
