function gradient(own) {
  own.addColorStop(0, "navy");
  own.addColorStop(1, color(250, 200, 0));
  return own;
}

function setup() {
  tiles([
    () => (drawingContext.setLineDash([14, 8, 2, 8]), circle(50, 50, 70)),
    () => ((drawingContext.fillStyle = gradient(drawingContext.createLinearGradient(10, 0, 90, 0))), square(10, 10, 80)),
    () => ((drawingContext.fillStyle = gradient(drawingContext.createRadialGradient(50, 50, 15, 50, 50, 40))), circle(50, 50, 90)),
    () => ((drawingContext.globalAlpha = 0.5), square(10, 10, 80)),
    () => (Object.assign(drawingContext, { shadowColor: "black", shadowBlur: 16 }), square(30, 30, 40)),
    () => (Object.assign(drawingContext, { shadowColor: "blue", shadowOffsetX: 14, shadowOffsetY: 9 }), noStroke(), circle(40, 40, 50)),
    () => ((drawingContext.filter = "blur(5px)"), noStroke(), square(25, 25, 50)),
    ...["destination-in", "source-atop"].map((mode) => () => {
      const own = createGraphics(100, 100);
      own.background(0, 0);
      own.fill("teal");
      own.square(10, 10, 60);
      own.fill("gold");
      own.drawingContext.globalCompositeOperation = mode;
      own.circle(60, 60, 60);
      image(own, 0, 0);
    }),
    () => {
      drawingContext.beginPath();
      drawingContext.moveTo(10, 10);
      drawingContext.arc(50, 50, 35, 0, 2, true);
      drawingContext.closePath();
      drawingContext.stroke();
      drawingContext.clip();
      drawingContext.fillRect(0, 40, 100, 30);
    },
  ]);
}
