// Filled shapes over each other, for timing a plot. The query is such as `kind=ridges&count=800`.

function setup() {
  const { kind, count } = getURLParams();
  createCanvas(600, 600);
  background(255);
  for (let at = 0; at < count; at++) {
    fill(at % 2 ? 40 : 200, 80, 90);
    if (kind === "ridges") ridge(at / count);
    else circle(random(width), random(height), random(20, 200));
  }
  noLoop();
}

function ridge(share) {
  beginShape();
  for (let x = 0; x <= width; x += 2) vertex(x, 60 + 480 * share - 60 * noise(x / 40, 80 * share));
  vertex(width, height);
  vertex(0, height);
  endShape(CLOSE);
}
