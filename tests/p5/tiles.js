/* exported tiles */

// Each drawing gets a tile of its own, which is compared by itself.
function tiles(drawings) {
  createCanvas(600, 100 * ceil(drawings.length / 6));
  background(235);
  drawings.forEach((drawing, index) => {
    push();
    translate(100 * (index % 6), 100 * floor(index / 6));
    fill(240, 120, 40);
    strokeWeight(3);
    drawing();
    pop();
    angleMode(RADIANS);
  });
}
