function setup() {
  tiles([() => 0]);
  pixelDensity(2);
  background(235);
  fill(240, 120, 40);
  triangle(10, 10, 90, 30, 30, 90);
  const [part, buffer] = [get(10, 10, 60, 50), createGraphics(50, 50)];
  buffer.background(0, 90, 200);
  buffer.circle(20, 20, 25);
  // With WebGL, p5.js 2 would filter it at a density of 1.
  buffer.filter(INVERT, false);
  image(part, 110, 10);
  image(buffer, 210, 10, 80, 80, 10, 10, 30, 30);
  drawingContext.drawImage(buffer.elt, 0, 0, 60, 60, 310, 10, 70, 70);
  loadPixels();
  for (let step = 0; step < 900; step++) set(420 + (step % 30), 20 + floor(step / 30), color(0, step / 4, 0));
  updatePixels();
  print(pixels.length, drawingContext.canvas.width, drawingContext.getTransform().a, part.width, buffer.pixelDensity(), get(30, 30));
}
