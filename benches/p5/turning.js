// As `turning` in benches/jobs.rs. The page sets `job`.
let sprite;

const shapes = [
  () => ellipse(0, 0, 48, 28),
  () => triangle(-20, 16, 20, 16, 0, -22),
  () => bezier(-24, 0, -8, -50, 8, 50, 24, 0),
  () => arc(0, 0, 44, 44, 0, 4),
];
const things = {
  tiles: () => rect(-18, -18, 36, 36),
  shapes: (index) => shapes[index % 4](),
  words: (index) => text(`no ${index}`, 0, 0),
  sprites: () => image(sprite, -18, -18, 36, 36),
  gradients: (index) => {
    const gradient =
      index % 2
        ? drawingContext.createRadialGradient(0, 0, 0, 0, 0, 24)
        : drawingContext.createLinearGradient(-18, 0, 18, 0);
    gradient.addColorStop(0, `rgb(${index % 256}, 90, 200)`);
    gradient.addColorStop(1, "rgba(255, 200, 40, 0.63)");
    drawingContext.fillStyle = gradient;
    rect(-18, -18, 36, 36);
  },
  clips: () => {
    push();
    clip(() => circle(0, 0, 44));
    for (const top of [-20, 4]) rect(-24, top, 48, 16);
    pop();
  },
  dashes: (index) => {
    noFill();
    stroke(index % 256, 90, 200);
    circle(0, 0, 44);
  },
  blends: (index) => {
    blendMode([MULTIPLY, SCREEN, DIFFERENCE, ADD][index % 4]);
    circle(10, 0, 64);
  },
};

function setup() {
  createCanvas(side, side);
  strokeWeight(2);
  textSize(16);
  if (!["tiles", "shapes", "dashes"].includes(job)) noStroke();
  if (job === "dashes") drawingContext.setLineDash([6, 4]);
  sprite = createImage(48, 48);
  for (let at = 0; at < 48 * 48; at++)
    sprite.set(at % 48, floor(at / 48), [5 * (at % 48), 5 * floor(at / 48), 200, 204]);
  sprite.updatePixels();
}

function draw() {
  blendMode(BLEND);
  background(240);
  for (let index = 0; index < 400; index++) {
    resetMatrix();
    translate((index % 20) * 54 + 27, Math.floor(index / 20) * 54 + 27);
    rotate(index + frameCount / 30);
    fill(index % 256, 90, 200, job === "words" || job === "clips" ? 255 : 160);
    things[job](index);
  }
}
