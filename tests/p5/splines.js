const RING = [[20, 20], [80, 15], [90, 60], [55, 90], [12, 70]];
const HOLE = [[40, 35], [35, 65], [70, 55]];

function outline(ending, ...parts) {
  beginShape();
  parts.forEach(([add, points]) => points.forEach(([x, y]) => add(x, y)));
  endShape(ending);
}

function holed(ending) {
  beginShape();
  RING.forEach(([x, y]) => vertex(x, y));
  beginContour();
  HOLE.forEach(([x, y]) => vertex(x, y));
  endContour(ending);
  endShape();
}

function setup() {
  tiles([
    ...[undefined, CLOSE].flatMap((ending) => [
      () => outline(ending, [splineVertex, RING]),
      () => outline(ending, [vertex, RING.slice(0, 2)], [splineVertex, RING.slice(2)]),
      () => outline(ending, [splineVertex, RING.slice(0, 3)], [vertex, RING.slice(3)]),
      () => outline(ending, [bezierVertex, RING.slice(0, 4)], [splineVertex, [RING[4], HOLE[0]]]),
      () => (splineProperty("ends", EXCLUDE), outline(ending, [splineVertex, RING])),
      () => holed(ending),
    ]),
    () => (splineProperties({ tightness: -2 }), spline(...RING.slice(0, 4).flat())),
    () => (bezierOrder(2), outline(CLOSE, [bezierVertex, RING])),
    () => outline(CLOSE, [bezierVertex, RING.slice(0, 4)]),
    ...[ROUND, PROJECT, SQUARE].map((cap) => () => (line(10, 90, 40, 90), strokeWeight(50), strokeCap(cap), point(55, 45))),
    () => (ellipseMode(CORNER), ellipse(40, 30, -50, -40)),
  ]);
  push();
  colorMode(HSB, 1);
  rectMode(CENTER);
  translate(10, 20);
  scale(2);
  print(colorMode(), rectMode(), worldToScreen(createVector(1, 2)).y, screenToWorld(createVector(12, 24)).x);
  pop();
  colorMode(HSB);
  print(hue(color(90, 0, 50)), bezierOrder(), splineProperty("tightness"), strokeWeight(), strokeCap(), blendMode());
  print(splinePoint(0, 9, 2, 5, 0.5), splineTangent(0, 9, 2, 5, 0.5), `${createVector(1, 2)}`, ESCAPE, TAB, RETURN);
  noLoop();
}
