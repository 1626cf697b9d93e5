let lines, data, table, tree;

function preload() {
  [lines, data] = [loadStrings("table.csv"), loadJSON("data.json")];
  [table, tree] = [loadTable("table.csv", "csv", "header"), loadXML("tree.xml")];
}

function show(...values) {
  const plain = (key, value) => (value instanceof p5.Vector ? value.array() : typeof value === "number" ? +value.toPrecision(11) : value);
  print(JSON.stringify(values, plain));
}

function setup() {
  tiles([() => circle(random(30, 70), 100 * noise(3), 40)]);
  show(random(), random(9), random(9, 2), random([1, 2, 3]), randomGaussian(), randomGaussian(3, 2), Math.random());
  show(shuffle([1, 2, 3, 4, 5]), noise(7.3), noise(-2.5, 900.1), noise(1, 2.2, 3.3), p5.Vector.random2D(), p5.Vector.random3D());
  function Dot() {
    p5.Vector.call(this, 3, 4);
  }
  Dot.prototype = Object.create(p5.Vector.prototype);
  show(new Dot().mag(), new (class extends p5.Vector {})(1, 2).add(new Dot()));
  noiseDetail(2, 0.7);
  noiseSeed(99);
  randomSeed(-5.5);
  show(noise(0.3, 0.4), random());
  show(map(5, 0, 2, 9, 1, true), constrain(7, 1, 3), lerp(1, 5, 0.3), dist(0, 0, 3, 4), dist(0, 0, 0, 1, 2, 2), norm(3, 2, 6));
  show(round(-2.5), round(3.14159, 3), fract(-1.25), fract(7.3), min(3, 1, 2), max([4, 9]), sq(3), mag(1, 2), pow(2, 0.5));
  show(bezierPoint(0, 9, 2, 5, 0.3), bezierTangent(0, 9, 2, 5, 0.3), curvePoint(0, 9, 2, 5, 0.3), curveTangent(0, 9, 2, 5, 0.3));
  for (const mode of [DEGREES, RADIANS]) {
    angleMode(mode);
    const [one, other] = [() => createVector(3, -4, 1), () => new p5.Vector(1, 2)];
    show(sin(30), cos(2), tan(1), asin(0.5), atan2(1, -2), one().heading(), other().heading(), one().rotate(2), other().rotate(2));
    show(one().angleBetween(other()), one().setHeading(1), one().limit(2), one().setMag(3), one().normalize(), one().dist(other()));
    show(one().cross(other()), one().dot(other()), one().lerp(other(), 0.3), one().slerp(other(), 0.3), one().reflect(other()));
    show(one().mult(2, 3), one().div(0), one().rem(2), one().add([1, 1]), one().sub(1), one().equals(3, -4, 1), `${one()}`);
    show(p5.Vector.sub(one(), other()), p5.Vector.mult(one(), 2), p5.Vector.fromAngle(1, 2), p5.Vector.fromAngles(1, 2, 3));
  }
  show(int("12.7"), int(-3.9), int([true, "f"], 16), float("1.5x"), str([1, true]), boolean("TRUE"), byte(200), char(65), hex(-2, 4));
  show(nf(1.5, 3, 2), nf(-1.567, 0, 1), nfc(1234567.891, 2), nfp(2.5, 2, 1), nfs([2, -2], 2), unhex("ff"), unchar("A"));
  show(splitTokens("a b,c", ", "), matchAll("abab", "a(b)"), trim([" a "]), sort([3, 10, 2]), splice([1, 2], [7, 8], 1));
  show(lines, data.walkers[1], table.columns, table.getArray(), table.getNum(1, "steps"), table.findRow("two", "name").obj);
  show(tree.getChildren("walker").map((walker) => [walker.getNum("steps"), walker.getContent()]), createNumberDict({ a: 2, b: 5 }).maxValue());
  show([createSlider(0, 255), createSlider(0.5, 10, 3), createSlider(0, 10, 10, 3), createInput("a")].map((control) => control.value()));
}
