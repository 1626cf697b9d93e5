// A walker that drifts on noise, and leaves a fading trail.

let speed, wander, ink;
let x, y;

function setup() {
  createCanvas(800, 800);
  describe("Click to call the walker.");
  background(14, 17, 32);
  speed = createSlider(1, 200, 60);
  wander = createSlider(0, 1, 0.3, 0.01);
  ink = createColorPicker("#4fd1d9");
  x = width / 2;
  y = height / 2;
}

function draw() {
  background(14, 17, 32, 1);
  for (let step = 0; step < speed.value(); step++) {
    const time = frameCount + step / speed.value();
    const angle = noise(time * wander.value()) * 9 * TAU;
    const home = createVector(width / 2 - x, height / 2 - y);
    const heading = p5.Vector.fromAngle(angle).add(home.mult(0.0012));
    const warmth = constrain(3 * noise(time / 40, 9) - 1, 0, 1);
    stroke(lerpColor(ink.color(), color("#ffb04f"), warmth));
    strokeWeight(0.4 + 4 * sq(noise(time / 3, 5)));
    line(x, y, (x += 3 * heading.x), (y += 3 * heading.y));
  }
}

function mousePressed() {
  x = mouseX;
  y = mouseY;
}
