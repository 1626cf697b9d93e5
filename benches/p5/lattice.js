// 500 walkers on a lattice, as in `chance`. The page sets `side` and `spread`.
const walkers = [];

function setup() {
  createCanvas(side, side);
  background(16);
  strokeWeight(1.5);
  for (let i = 0; i < 500; i++) {
    const chances = [1 / 4, 1 / 3, 1 / 2, 1].map((chance) => chance + spread * (2 * Math.random() - 1));
    walkers.push({ at: [side / 2, side / 2], chances });
  }
}

function draw() {
  walkers.forEach(({ at, chances }, i) => {
    const [x, y, move] = [at[0], at[1], chances.findIndex((chance) => Math.random() < chance)];
    if (move < 0) return;
    at[move < 2 ? 0 : 1] += move % 2 ? -4 : 4;
    stroke(i % 256, 90, 200, 64);
    line(x, y, at[0], at[1]);
  });
}
