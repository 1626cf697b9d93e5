function swatch(mode, ...parts) {
  colorMode(mode);
  const own = color(...parts);
  noStroke();
  fill(own);
  rect(5, 5, 60, 40);
  fill(lerpColor(own, color("blue"), 0.4));
  rect(25, 50, 70, 20);
  fill(lerpColor(color("white"), own, 0.7));
  rect(5, 75, 40, 20);
  print(mode, ...[red, green, blue, hue].map((part) => round(part(own))), alpha(own));
}

function setup() {
  tiles([
    ...[RGB, HSB, HSL, HWB, LAB, LCH, OKLAB, OKLCH].map((mode) => () => swatch(mode, 60, 40, 30)),
    () => swatch(OKLCH, 70, 50, 200, 0.6),
    () => swatch(LAB, 50, -30, 30),
    () => (colorMode(OKLCH, 1), fill(0.6, 0.3, 0.8), circle(40, 50, 60)),
    () => (colorMode(LCH), fill(30), circle(40, 50, 60)),
    () => (fill("oklch(60% 0.15 30)"), circle(40, 50, 60)),
    () => (fill(NaN, 90, 200), circle(40, 50, 60)),
  ]);
  fill(255, 0, 0);
  print(`${fill()}`, `${color(0, 255, 0, 51)}`, color("black").contrast(color("white")), color(99).contrast(color(140)));
}
