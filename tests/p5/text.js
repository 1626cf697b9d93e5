let font;

function preload() {
  font = loadFont("font.ttf");
}

function setup() {
  const write = (words, ...place) => (textSize(30), fill(0), text(words, ...place));
  const downs = [TOP, CENTER, BOTTOM, BASELINE];
  tiles([
    ...[LEFT, CENTER, RIGHT].map((across) => () => (textAlign(across), write("Ay", 50, 60))),
    ...downs.map((down) => () => (textAlign(LEFT, down), write("Hg", 20, 50))),
    ...downs.map((down) => () => (textFont(font), textAlign(CENTER, down), write("Hg", 50, 50))),
    ...downs.map((down) => () => (textAlign(CENTER, down), write("to be so", 5, 5, 90, 90))),
    () => (textLeading(40), write("one\ntwo", 10, 35)),
    () => (textWrap(CHAR), textAlign(LEFT, TOP), write("abcdefg", 5, 5, 80), textWrap(WORD)),
    () => (textStyle(BOLD), write("Bold", 10, 60)),
    () => (textFont("Courier New"), textSize(50), fill(0), text("W1", 10, 60)),
    () => (stroke(0), textSize(70), text(8, 30, 75)),
    () => (rotate(0.5), write("turn", 30, 30)),
  ]);
  textSize(40);
  print(round(textWidth("AVA tea")), textAscent(), abs(textDescent() - 8.5) < 1, textLeading());
  print(Object.values(font.textBounds("hinge", 5, 60, 40)).slice(0, 4).map((number) => round(number)));
}
