class Later {
  name = Later.name;
}
let scale = "the sketch's own";

function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error.name;
  }
}

async function setup() {
  createCanvas(60, 60);
  const { made, scale: own } = usesLater();
  ({ counter } = { counter: counter + 5 });
  say(made, own, typeof window.scale, inline, shadowed, counter++, counter, window.counter, Early === window.Early);
  say(fromSloppyThis, implicit, forGood, [].added, (strictVar = 2), strictFunction(), note.textContent);
  say(attempt(() => (usesLater = 1)), attempt(() => nowhere), new Function("a", "return counter + a")(3));
  say(typeof Intl, typeof importScripts, typeof indexedDB, typeof setImmediate);

  let [powers, grown] = [0, { by: [1.1] }];
  for (let turn = 0; turn < 2000; turn++) powers = (powers * 1.01 + random(9) ** random(3) + (-turn) ** 2 + Math.sin(turn)) % 7;
  grown.by[0] **= 2.5 ** 0.5 ** 2;
  say(powers, grown, 2n ** 70n, (2, 3) /* ** */ ** 2, `${2 ** -1}`);
  say([..."abcdefghijklmnopqrstuvwxyz"].sort(() => random() - 0.5).join(""), ["b", "A", "é"].sort((a, b) => a.localeCompare(b)));
  say((1234.5).toLocaleString(), String(new Date()), new Date(2020, 1, 3).getTime(), "i".toLocaleUpperCase("tr"));

  outer: for (const x of [1, 2]) for (let y = 0; ; y++) if (y > x) continue outer; else counter++
  do counter++; while (counter < 20)
  const depth = (level) => (level ? 1 + depth(level - 1) : 0);
  say(counter, depth(1500), createVector(1, 2).constructor.name);
  await waiting();
}

function draw() {
  for (const line of said.splice(0)) print(JSON.stringify(line));
}
