function setup() {
  const notations = [[90], [90, 100], [10, 200, 90], [10, 200, 90, 99], [[200, 0, 90]], ["teal"], ["#c3a"], ["#2060c0"]];
  notations.push(["#2060c080"], ["rgb(0,0,200)"], ["rgba(90%,0%,50%,0.5)"], ["hsl(100,80%,30%)"], ["hsba(300,90%,70%,0.7)"]);
  const blends = [ADD, DARKEST, LIGHTEST, DIFFERENCE, EXCLUSION, MULTIPLY, SCREEN, OVERLAY, HARD_LIGHT, SOFT_LIGHT, DODGE, BURN];
  const swatch = (...given) => (noStroke(), fill(...given), square(10, 10, 80));
  tiles([
    ...notations.map((given) => () => swatch(...given)),
    ...[HSB, HSL].map((mode) => () => (colorMode(mode), swatch(200, 80, 40, 0.8))),
    ...[RGB, HSB, HSL].map((mode) => () => (colorMode(mode), swatch(lerpColor(color("#e02060"), color("#20a040"), 0.4)))),
    ...blends.map((mode) => () => (swatch(200, 90, 30), blendMode(mode), fill(40, 200, 160), circle(50, 50, 70))),
  ]);
  for (const mode of [RGB, HSB, HSL]) {
    colorMode(mode, 10, 20, 30, 40);
    const own = color(3, 15, 13, 10);
    print([red, green, blue, alpha, hue, saturation, brightness, lightness].map((part) => part(own).toFixed(6)));
    own.setAlpha(30);
    print(own.levels, own, own.toString("#rrggbbaa"), own.toString("rgb%"), paletteLerp([["red", 0], [own, 2]], 0.5));
  }
}
