// 100 discs and squares of any size, each with a soft shadow.
function setup() {
  createCanvas(1080, 1080);
  noStroke();
}

function draw() {
  background(240);
  push();
  Object.assign(drawingContext, { shadowBlur: 12, shadowOffsetY: 4, shadowColor: "rgba(0, 0, 0, 0.5)" });
  for (let index = 0; index < 100; index++) {
    fill(index, 90, 200);
    (index % 2 ? circle : square)(random(1080), random(1080), random(20, 60));
  }
  pop();
}
