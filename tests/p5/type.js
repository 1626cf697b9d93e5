const WORDS = "A long way round the houses";

function lettered(drawing) {
  return () => (fill(0), noStroke(), textSize(22), drawing());
}

async function setup() {
  const font = await loadFont("font.ttf");
  const ink = (all) => ["x", "y", "w", "h"].map((part) => round(all[part]));
  tiles(
    [
      ...[TOP, CENTER, BASELINE, BOTTOM].map((down) => () => (textAlign(RIGHT, down), text("Hop\nping", 80, 52))),
      ...[TOP, CENTER, BOTTOM].map((down) => () => (textAlign(LEFT, down), text(WORDS, 4, 4, 90, 90))),
      () => (rectMode(CORNERS), textWrap(CHAR), text(WORDS, 10, 10, 90, 70)),
      () => (textSize(40), rect(...ink(textBounds("Hop", 10, 50)))),
      () => (textWeight(700), text("Bold", 10, 50)),
      () => (textFont("Times", 40, { fontWeight: 400 }), text("Big", 10, 50)),
      () => (textSize("50px"), text("Hi", 10, 60)),
      () => (textProperty("letterSpacing", "9px"), text("Hop", 10, 50), textProperty("letterSpacing", "0px")),
      () => (textFont(font, 40), textAlign(CENTER, CENTER), text("Hop", 45, 50)),
      () => (textFont(font, 90), font.textToPoints("J", 20, 80, { sampleFactor: 0.05 }).forEach(({ x, y }) => circle(x, y, 9))),
    ].map(lettered),
  );
  textSize(40);
  print(textWidth("Hi").toFixed(1), textWidth(" "), fontWidth("Hi").toFixed(1), textLeading(), fontAscent(), textAscent("ace"));
  print(ink(fontBounds("Hop", 10, 50)));
  const contours = font.textToContours("o", 0, 0, { sampleFactor: 0.2 });
  print(contours.map((points) => points.length), "angle" in contours[0][0]);
}
