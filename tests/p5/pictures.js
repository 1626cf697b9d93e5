let photo, drawing;

function preload() {
  photo = loadImage("photo.png");
  drawing = loadImage("drawing.svg");
}

function changed(change) {
  const own = photo.get();
  change(own);
  image(own, 10, 10, 80, 80);
}

function buffer(draw) {
  const own = createGraphics(60, 60);
  own.fill(20, 90, 200);
  own.circle(45, 30, 50);
  draw(own);
  return own;
}

function setup() {
  tiles([
    () => image(photo, 10, 10),
    () => (imageMode(CENTER), image(photo, 50, 50, 80, 40)),
    () => (imageMode(CORNERS), image(photo, 10, 10, 60, 90)),
    () => image(photo, 10, 10, 80, 80, 20, 10, 30, 40),
    ...[CONTAIN, COVER].map((fit) => () => image(photo, 10, 20, 80, 50, 0, 0, 64, 64, fit, RIGHT, TOP)),
    () => (tint(0, 200, 255, 160), image(photo, 10, 10)),
    () => (noSmooth(), image(photo, 10, 10, 80, 80, 28, 28, 4, 4)),
    ...[[THRESHOLD, 0.4], [GRAY], [INVERT], [POSTERIZE, 3], [BLUR, 2], [ERODE], [DILATE]].map(
      (filter) => () => changed((own) => own.filter(...filter)),
    ),
    () => changed((own) => own.mask(buffer(() => {}))),
    () => changed((own) => own.copy(0, 0, 32, 32, 20, 20, 40, 40)),
    () => changed((own) => own.blend(photo, 0, 0, 32, 32, 10, 10, 50, 50, DIFFERENCE)),
    () => changed((own) => own.resize(32, 0)),
    () => changed((own) => (own.loadPixels(), own.pixels.fill(90, 0, 6000), own.updatePixels())),
    () => image(buffer(() => {}), 10, 10),
    () => image(buffer((own) => (own.erase(), own.square(25, 15, 25))), 10, 10, 80, 80),
    () => image(drawing, 10, 10),
    () => image(get(10, 10, 50, 50), 30, 30),
    () => copy(10, 10, 60, 60, 10, 10, 80, 80),
  ]);
  for (let x = 0; x < 400; x++) set(510 + (x % 20), 480 + floor(x / 20), x < 200 ? color("navy") : 40);
  updatePixels();
  print(get(20, 20), get(2, 2), get(-1, 0), get(515, 482), photo.get(40, 40), photo.width, pixels.length);
}
