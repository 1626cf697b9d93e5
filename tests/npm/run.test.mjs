// `npx wanderbook run`, in a real Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { after, test } from "node:test";
import { close, errors, report, until, visitor, waitFor } from "../web/site.mjs";
import { at, difference, list, native, printedBy, started, text, tool, tried, write } from "./installed.mjs";

const TAKES = "data/wanderbook/takes";

after(async () => {
  await close();
  assert.deepEqual(errors, []);
});

/** @param {import("node:test").TestContext} context @param {string} line */
async function serving(context, line) {
  const server = started(line);
  let said = "";
  server.stderr.on("data", (text) => (said += text));
  const closed = once(server, "close");
  const end = () => (server.kill("SIGINT"), closed);
  context.after(end);
  const [printed] = await Promise.race([once(server.stdout, "data"), closed]);
  assert.match(String(printed), /^http:\/\/127\.0\.0\.1:\d+\//, said);
  return { address: String(printed).trim(), said: () => said, end };
}

/** @param {import("node:test").TestContext} context @param {string} address */
async function visiting(context, address) {
  const page = await visitor();
  context.after(() => page.context().close());
  await page.goto(address);
  await until(page, "status.position > 2");
  return page;
}

/** @param {import("playwright-core").Page} page @param {string} line */
const shows = (page, line) => page.locator(".panel").getByText(line).first().waitFor();
const counting = (/** @type {string} */ word) =>
  `let clicks = 0;\nfunction mousePressed() { clicks++; }\nfunction draw() { background(99 * clicks); print(${word}, clicks); }`;

test("it follows each save on the same performance, and its takes and downloads go to the window's folders", async (context) => {
  write("piece/sketch.js", counting('"first"'));
  const { address, said, end } = await serving(context, "run piece --seed 5");
  const page = await visiting(context, address);
  await page.mouse.click(300, 300);
  await shows(page, "first 1");
  write("piece/words.txt", "second");
  write(
    "piece/sketch.js",
    `${counting("words[0]")}\nlet words; function preload() { words = loadStrings("words.txt"); }`,
  );
  await shows(page, "second 1");
  write("piece/words.txt", "third");
  await shows(page, "third 1");
  write("piece/sketch.js", "\nfunction draw( {");
  await page.getByText("sketch.js:2").first().waitFor();
  await waitFor("the terminal", async () => said().includes("sketch.js:2"));
  await until(page, `status.position > ${(await report(page)).status.position + 10}`);
  write("piece/sketch.js", counting('"fourth"'));
  await shows(page, "fourth 1");
  await page.reload();
  await shows(page, "fourth 1");

  for (const saved of [1, 2]) {
    await page.getByRole("button", { name: "save", exact: true }).click();
    await waitFor(
      "the picture",
      async () => list("wanderbook-saved").filter((name) => name.endsWith(".png")).length === saved,
    );
  }
  const picture = `wanderbook-saved/${list("wanderbook-saved").find((name) => name.endsWith(".png"))}`;
  native(`render ${picture} -o native.png --size 1080`);
  assert.ok(difference(picture, "native.png") < 0.002);
  const takeWith = (/** @type {string} */ word) =>
    list(TAKES).filter((name) => name.endsWith(".toml") && text(`${TAKES}/${name}`).includes(word));
  for (const word of ["first", "fourth"]) {
    assert.match(String(takeWith(word)), /^[^,]*piece-5[^,]*\.toml$/);
    assert.equal(printedBy(`${TAKES}/${takeWith(word)}`).at(-1), `${word} 1`);
  }

  // Started again for another seed, it is not taken for the same run.
  await end();
  assert.ok(said().includes(`The take is ${at(TAKES)}/${takeWith("fourth")}`), said());
  assert.equal((await serving(context, "run piece --seed 6")).address, address);
  await page.reload();
  await until(page, "status.seed === 6");
  await shows(page, "fourth 0");
});

test("a take that gets the name of one that the page has dropped does not replace its file", async (context) => {
  const page = await visiting(context, (await serving(context, "run snake")).address);
  await page.evaluate(async () => {
    for (const [method, body] of [["PUT", "earlier"], ["DELETE"], ["PUT", "later"]])
      await fetch("/run/takes/twice.toml", { method, body });
  });
  const kept = list(TAKES).filter((name) => name.startsWith("twice"));
  assert.deepEqual(kept.map((name) => text(`${TAKES}/${name}`)).sort(), ["earlier", "later"]);
});

test("a library that is installed meanwhile is found", async (context) => {
  const page = (/** @type {string} */ more) =>
    `${more}<script>function draw() { print("with", typeof tiny); }</script>`;
  write("wants/index.html", page(""));
  write("node_modules/tiny/package.json", "{}");
  write("node_modules/tiny/index.js", "var tiny = 1;");
  const tab = await visiting(context, (await serving(context, "run wants")).address);
  await shows(tab, "with undefined");
  write("wants/index.html", page('<script src="https://cdn.example/npm/tiny"></script>'));
  await shows(tab, "with number");
});

test("a sketch of ours has its flags, a zip plays, and a source that cannot open is refused", async (context) => {
  const page = await visiting(
    context,
    (await serving(context, "run snake --seed 9 -p snakes=3 --at 300 --out mine")).address,
  );
  await until(page, "status.seed === 9 && status.position > 300");
  await page.getByLabel("what to save").selectOption({ label: "HTML file" });
  await page.getByRole("button", { name: "save", exact: true }).click();
  const name = await waitFor("the page", async () => list("mine").find((name) => name.endsWith(".html")));
  assert.match(native(`list mine/${name}`), /snakes = 3/);
  await page.goto(`file://${at(`mine/${name}`)}`);
  await until(page, "status.seed === 9");

  write(
    "zipped/sketch.js",
    'function draw() { if (frameCount === 30) loadStrings("late.txt", (lines) => print(lines[0])); }',
  );
  write("zipped/late.txt", "at last");
  tool("zip", "-qr", "zipped.zip", "zipped");
  await shows(await visiting(context, (await serving(context, "run zipped.zip")).address), "at last");
  assert.match(JSON.stringify(tried("run nowhere/")), /"status":1.*nowhere/);
});

test("the server answers only its own page, on loopback, with only the sketch's folder", async (context) => {
  write("secret.txt", "secret words");
  write("shown/.env", "secret words");
  write("shown/sketch.js", "function draw() {} // own words");
  symlinkSync(at("secret.txt"), at("shown/link.txt"));
  write("data/wanderbook/takes/older.toml", "older");
  const { port } = new URL((await serving(context, "run shown")).address);
  /** @param {string} path @param {import("node:http").RequestOptions} [options] */
  async function ask(path, options) {
    const [response] = await once(
      request({ host: "127.0.0.1", port, path, ...options }).end(options?.method === "PUT" ? "newer" : undefined),
      "response",
    );
    return `${response.statusCode} ${Buffer.concat(await response.toArray())}`;
  }
  assert.match(await ask("/run/code"), /^200 (?!.*secret words).*own words/s);
  for (const headers of [
    { host: `stranger.example:${port}` },
    { origin: "http://stranger.example" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ]) {
    assert.match(await ask("/run/code", { headers }), /^403/);
    assert.match(await ask("/run/saved/a.txt", { headers, method: "PUT" }), /^403/);
  }
  for (const path of [
    "/../package.json",
    "/..%2fpackage.json",
    "/secret.txt",
    "/run/saved/..%2fa.txt",
    "/run/saved/.a",
    "/run/takes/a.js",
  ])
    for (const method of ["GET", "PUT"]) assert.match(await ask(path, { method }), /^404/, path);
  for (const method of ["DELETE", "PUT"]) await ask("/run/takes/older.toml", { method });
  assert.deepEqual(
    ["older", "older-2"].map((name) => text(`data/wanderbook/takes/${name}.toml`)),
    ["older", "newer"],
  );
  // All of 127.0.0.0/8 is this computer, and a server that listens everywhere would answer here.
  await assert.rejects(once(connect(Number(port), "127.0.0.2"), "connect"), /ECONNREFUSED/);
});
