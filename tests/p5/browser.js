function shaded(style) {
  style.addColorStop(0, "red");
  style.addColorStop(1, "navy");
  drawingContext.fillStyle = style;
  drawingContext.fillRect(5, 5, 85, 90);
}

/** A sum that any other order, or number of comparisons, would change. */
function shuffled(length, bias) {
  const list = [...Array(length).keys()].sort(() => random() - bias);
  return list.reduce((sum, item) => (sum * 31 + item) % 1e9, floor(random(1e6)));
}

function setup() {
  const context = () => drawingContext;
  tiles([
    () => context().fill(new Path2D("M10 10h60v30l-30 50z")),
    () => {
      const rings = new Path2D();
      rings.rect(10, 10, 70, 80);
      rings.addPath(new Path2D("M0 0h20v30h-20z"), new DOMMatrix().translate(20, 20));
      context().fill(rings, "evenodd");
    },
    () => (context().beginPath(), context().roundRect(10, 10, 75, 70, [30, 0, 10]), context().fill(), context().stroke()),
    () => (context().beginPath(), context().moveTo(10, 90), context().arcTo(20, 5, 90, 40, 25), context().stroke()),
    () => shaded(context().createConicGradient(1, 40, 50)),
    () => shaded(context().createRadialGradient(30, 30, 4, 50, 50, 45)),
    () => (Object.assign(context(), { font: "bold 34px Arial", textBaseline: "top" }), context().fillText("Hop", 5, 20)),
    () => {
      const other = new OffscreenCanvas(40, 40);
      other.getContext("2d").fillRect(5, 5, 30, 30);
      other.getContext("2d").clearRect(15, 0, 25, 20);
      context().fillStyle = context().createPattern(other, "repeat");
      context().fillRect(0, 0, 90, 90);
    },
  ]);
  for (const length of [2, 10, 15, 16, 63, 64, 65, 129, 300, 4097]) print(length, [0.5, 0.1, 0.9].map((bias) => shuffled(length, bias)));
  const ring = { when: new Date(5), all: new Map([[1, new Set([NaN])]]), bytes: Uint8Array.of(7), none: undefined };
  ring.self = ring;
  const copy = structuredClone(ring);
  print(+copy.when, [...copy.all.get(1)], copy.bytes[0], "none" in copy, copy.self === copy, copy.bytes === ring.bytes);
  const address = new URL("../b c/d.js?x=1+2&y=%26#end".replace(" ", "-"), "https://host.example:81/a/z/");
  address.searchParams.set("x", "3 4");
  print(address.href, address.hostname, address.searchParams.get("y"), new URLSearchParams({ a: 1 }).has("a"));
  print([...new TextEncoder().encode("é🍎")], new TextDecoder().decode(Uint8Array.of(195, 169)), crypto.randomUUID().length);
  addEventListener("own", (event) => print(event.detail), { once: true });
  [1, 2].forEach((detail) => dispatchEvent(new CustomEvent("own", { detail })));
  createDiv("<b data-step-size='4' id='inner'>in</b>");
  print(document.querySelector("div [data-step-size]").dataset.stepSize, window.inner.textContent);
  if (p5.VERSION < "2") print(new p5.Vector.lerp(createVector(0, 0), createVector(4, 2), 0.5).x);
  print([9, 10, 11, 12, 13, 14].map((power) => `${BigInt(Math.pow(58, power))}`));
}
