function setup() {
  const modes = [CORNER, CORNERS, CENTER, RADIUS];
  tiles([
    ...modes.map((mode) => () => (rectMode(mode), rect(45, 50, 35, 20))),
    ...modes.map((mode) => () => (ellipseMode(mode), ellipse(45, 50, 20, 35))),
    ...[undefined, OPEN, CHORD, PIE].map((mode) => () => arc(50, 50, 85, 50, 0.6, 4.4, mode)),
    ...[ROUND, SQUARE, PROJECT].map((cap) => () => (strokeWeight(24), strokeCap(cap), line(35, 35, 65, 65))),
    ...[ROUND, BEVEL, MITER].map((join) => () => (strokeWeight(16), strokeJoin(join), triangle(25, 70, 50, 35, 75, 70))),
    () => rect(10, 10, 80, 70, 0, 15, 60, 5),
    () => square(15, 15, 70, 20),
    () => rect(80, 80, -50, -30),
    () => (circle(50, 50, -60), ellipse(50, 50, 20)),
    () => quad(10, 10, 90, 80, 90, 20, 15, 90),
    () => (strokeWeight(14), point(30, 30), point(createVector(70, 60))),
    () => bezier(10, 80, 0, -20, 100, 120, 90, 10),
    () => (noFill(), (p5.VERSION < "2" ? curve : spline)(0, 300, 20, 20, 80, 70, 300, 0)),
    () => (angleMode(DEGREES), arc(50, 50, 80, 80, 300, 100, PIE)),
    () => arc(50, 50, 70, 40, 1, 1 + TAU),
    () => (translate(50, 50), rotate(0.5), rect(-30, -10, 60, 20)),
    () => (translate(createVector(50, 50)), scale(3, 0.5), circle(0, 0, 24)),
    () => (shearX(0.4), shearY(0.2), square(10, 10, 45)),
    () => (applyMatrix(0, 1, -1, 0, 90, 10), scale([1, 2]), triangle(0, 0, 70, 5, 10, 35)),
    () => (translate(NaN, 1), line(NaN, 0, 50, 50), strokeWeight(-4), fill(1, 2, NaN), square(30, 30, 40)),
    () => (clip(() => circle(50, 50, 70)), rect(0, 30, 100, 30)),
    () => (beginClip({ invert: true }), circle(40, 50, 30), square(60, 30, 20), endClip(), rect(10, 10, 80, 80)),
    () => (square(10, 10, 80), erase(), circle(50, 50, 50), noErase()),
  ]);
}
