// Frames that build on each other, over a wash of another colour than the first background.

function setup() {
  createCanvas(300, 200);
  background("gold");
  circle(60, 60, 80);
}

function draw() {
  background(0, 0, 60, 8);
  translate(150, 100);
  rotate(millis() / 200);
  stroke(255);
  strokeWeight(random(2, 9));
  line(20, 0, 40 + frameCount, 0);
}
