const ZIGZAG = [[10, 15], [15, 85], [35, 10], [40, 80], [60, 20], [65, 90], [85, 12], [92, 70]];
const RING = [[20, 20], [80, 15], [90, 60], [55, 90], [12, 70]];

function shape(kind, points, add, ending) {
  beginShape(kind);
  points.forEach(([x, y], index) => (fill(30 * index, 120, 240 - 30 * index), add(x, y)));
  endShape(ending);
}

function setup() {
  tiles([
    ...[POINTS, LINES, TRIANGLES, TRIANGLE_STRIP, QUADS, QUAD_STRIP].map((kind) => () => shape(kind, ZIGZAG, vertex)),
    ...[TRIANGLE_FAN, TESS, undefined].map((kind) => () => shape(kind, RING, vertex)),
    ...[undefined, TRIANGLE_STRIP, TRIANGLE_FAN, LINES].map((kind) => () => shape(kind, RING, vertex, CLOSE)),
    ...[undefined, CLOSE].map((ending) => () => shape(undefined, RING, curveVertex, ending)),
    () => (curveTightness(-2), shape(undefined, RING, curveVertex), curveTightness(0)),
    () => shape(undefined, [...RING, [NaN, 4], [50, 50]], vertex),
    () => {
      beginShape();
      vertex(10, 50);
      bezierVertex(20, -20, 80, 20, 90, 40);
      vertex(90, 80);
      bezierVertex(60, 50, 40, 120, 20, 80);
      endShape(CLOSE);
    },
    () => {
      beginShape();
      vertex(10, 50);
      quadraticVertex(50, -30, 90, 50);
      quadraticVertex(70, 110, 30, 80);
      endShape();
    },
    () => {
      beginShape();
      RING.forEach(([x, y]) => vertex(x, y));
      beginContour();
      [[40, 35], [35, 65], [70, 55]].forEach(([x, y]) => vertex(x, y));
      endContour();
      endShape(CLOSE);
    },
  ]);
}
