// 50 walkers leave their trails on a buffer, which is shown over a changing background.
let places, trails;

function setup() {
  createCanvas(1080, 1080);
  trails = createGraphics(1080, 1080);
  trails.strokeWeight(1.5);
  places = Array.from({ length: 50 }, () => [random(1080), random(1080)]);
}

function draw() {
  places.forEach((at, index) => {
    const [x, y, heading] = [at[0], at[1], random(TAU)];
    at[0] += 4 * Math.cos(heading);
    at[1] += 4 * Math.sin(heading);
    trails.stroke(index, 90, 200, 64);
    trails.line(x, y, at[0], at[1]);
  });
  background(240, 240, frameCount % 64);
  image(trails, 0, 0);
}
