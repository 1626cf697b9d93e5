// A link is a stranger's code. Here it is also handed all that its worker has, as if it had found a way to that.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { errors, requests } from "./site.mjs";
import {
  BLANK,
  HOME,
  changeSite,
  click,
  copyLink,
  linkToCode,
  nativeTrace,
  open,
  pageTrace,
  pause,
  report,
  stored,
  until,
  waitFor,
} from "./support.mjs";

/** Every address that the other server has been asked for. @type {string[]} */
const asked = [];
const server = createServer((request, response) => {
  asked.push(String(request.url));
  response.writeHead(200, { "access-control-allow-origin": "*", "content-type": "text/javascript" }).end("0");
}).on("upgrade", (request, socket) => (asked.push(String(request.url)), socket.destroy()));
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
after(() => server.close());
const OTHER = `127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const LEAK = `Object.real = { fetch, importScripts, XMLHttpRequest, WebSocket, EventSource, Worker, FontFace, indexedDB, eval, origin };
  addEventListener("message", ({ data }) => (Object.port ??= data.port));`;

/** The user has a take of their own first. @param {string} code It has the `real` globals, and can `tell` the page anything. */
async function openTampering(code) {
  const page = await open("#sketch=snake&seed=424242", { serviceWorkers: "block" });
  await until(page, "status.position > 2");
  await page.mouse.click(300, 300);
  await until(page, "acts.length > 0 && !status.takeFile.includes('idle')");
  const own = (await report(page)).status.takeFile;
  await page.goto(BLANK);
  const before = await stored(page);
  changeSite("scripts.js", (contents) => LEAK + contents);
  const given = `const { real } = Object, own = "${own}", tell = (message) => Object.port.postMessage(message);`;
  await page.goto(
    HOME + linkToCode(`${given} function draw() { if (frameCount === 5) { ${code} } print(Object.said ?? ""); }`),
  );
  return { page, own, before };
}

/** @param {import("playwright-core").Page} page @param {string} words */
const alarm = (page, words) => page.getByRole("alert").getByText(words).first().waitFor();

test("it reaches no network, no storage and nothing of the page", async () => {
  const ways = [
    `fetch("http://${OTHER}/fetch", { mode: "no-cors" })`,
    `fetch("${HOME}font.ttf", { mode: "no-cors" })`,
    `importScripts("http://${OTHER}/script")`,
    `eval('import("http://${OTHER}/module")')`,
    `new FontFace("a", "url(http://${OTHER}/font)").load()`,
    `(request = new XMLHttpRequest(), request.open("GET", "http://${OTHER}/request", false), request.send())`,
    `ends(new WebSocket("ws://${OTHER}/socket"))`,
    `ends(new EventSource("http://${OTHER}/events"))`,
    `ends(new Worker("http://${OTHER}/worker"))`,
    `indexedDB.databases()`,
    `indexedDB.open("wanderbook /some/where/")`,
  ];
  const code = `const { fetch, importScripts, XMLHttpRequest, WebSocket, EventSource, Worker, FontFace, indexedDB } = real;
    const Native = real.eval("(async () => {})()").constructor, eval = real.eval;
    const ends = (one) => new Native((onopen, fail) =>
      Object.assign(one, { onopen, onmessage: onopen, onerror: (event) => fail(event.preventDefault()) }));
    Native.allSettled([${ways.map((way) => `new Native((give) => give(${way}))`)}])
      .then((all) => (Object.said = real.origin + " " + all.map((one) => one.status).join(" ")));`;
  const { page } = await openTampering(code);
  await page.getByText(`null${" rejected".repeat(ways.length)}`).waitFor();
  const reach = (/** @type {string} */ what) =>
    page.frames()[1].evaluate(`try { ${what}; "reached" } catch (error) { error.name }`);
  for (const what of ["parent.document", "localStorage", "document.cookie"])
    assert.equal(await reach(what), "SecurityError", what);

  // The same server does answer the page itself.
  assert.deepEqual(asked, []);
  await page.evaluate(`fetch("http://${OTHER}/control")`);
  assert.deepEqual(asked.splice(0), ["/control"]);
  requests.length = 0;
  // Chromium also reports its refusal of `databases` as an error, which has no words.
  assert.match(errors.splice(0).join(), /^(undefined)?$/);
});

test("what it says cannot make the page ask for anything, or copy another link", async () => {
  const { page } = await openTampering(`const { postMessage } = Object.port;
    Object.port.postMessage = function (message) {
      if (message.type === "report") message.json = message.json.replace(/"background":.*?]/, '"background":["0,0,0) url(http://${OTHER}/css"]');
      if (message.type === "link") message.link.address = "http://${OTHER}/#take=";
      postMessage.call(this, message);
    };`);
  await until(page, "status.background.length === 1");
  await click(page, "copy link");
  await alarm(page, "tampered");
  assert.deepEqual([asked, await page.evaluate(() => navigator.clipboard.readText())], [[], ""]);
});

test("it cannot read, replace or remove a stored take, or fill the storage", async () => {
  const store = (/** @type {string} */ changes) => `tell({ type: "store", changes: new Map(${changes}) });`;
  const spying = `Object.port.addEventListener("message", ({ data }) => data.files && (Object.said = "it has read a take"));`;
  const filling = [
    store("[['takes/large.toml', new Uint8Array(3e6)]]"),
    store("[1, 2, 3].map((n) => [`takes/${n}.toml`, new Uint8Array(9)])"),
  ];
  const { page, before } = await openTampering(
    spying + store("[[own, new Uint8Array(1)]]") + store("[[own]]") + filling.join(""),
  );
  await until(page, "status.position > 40");
  assert.equal(await page.getByText("it has read a take").count(), 0);
  await alarm(page, "storage is full");
  assert.deepEqual(await stored(page), before);

  const other = await openTampering(store("[['code/abc/draft', new Uint8Array(1)]]"));
  await alarm(other.page, "tampered");
  assert.deepEqual(await stored(other.page), other.before);
});

test("it starts no download, and what it saves is offered", async () => {
  const { page } = await openTampering(`saveStrings(["hello"], "words"); saveCanvas("picture");`);
  let downloads = 0;
  page.on("download", () => (downloads += 1));
  await page.getByText("The sketch has made picture.png").waitFor();
  await until(page, "status.position > 40");
  assert.equal(downloads, 0);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "download it" }).first().click(),
  ]);
  assert.equal(file.suggestedFilename(), "words.txt");

  for (const message of [
    `{ type: "exported", name: "run.exe", contents: new Uint8Array(1) }`,
    `{ type: "download", files: new Map(), download: { name: "a.png", siteFiles: [] } }`,
  ])
    await alarm((await openTampering(`tell(${message});`)).page, "tampered");
});

test("a flood of messages ends it, and the page goes on", async () => {
  const { page } = await openTampering(`real.eval("(tell) => { for (;;) tell({ type: 'busy' }); }")(tell);`);
  await alarm(page, "tampered");
  await page.getByRole("link", { name: "Go to the gallery" }).click();
  await page.getByRole("link", { name: /^snake/ }).waitFor();
});

test(
  "an endless loop, endless recursion and a memory bomb are each stopped with a message",
  { timeout: 300_000 },
  async () => {
    const page = await open("about:blank");
    // Playwright takes the end of the sandbox's process for the page's, so the page is asked directly.
    const direct = await page.context().newCDPSession(page);
    const expression = `[...document.querySelectorAll("[role=alert]")].map((alert) => alert.textContent).join("\\n")`;
    for (const [code, said] of [
      ["for (;;) try { while (true); } catch {}", /sketch.js:2: .*endless loop/],
      [
        "const branch = (size) => { line(0, 0, size, 9); branch(size + 1); }; branch(1);",
        /sketch.js:2: too much recursion/,
      ],
      ["/^(a+)+$/.test('a'.repeat(99) + 'b');", /was stopped/],
      ["for (const all = []; ; ) all.push(Array(4e6).fill(0.5));", /out of memory|was stopped/],
    ]) {
      await page.goto("about:blank");
      await page.goto(HOME + linkToCode(`function draw() {\n if (frameCount === 5) { ${code} } }`));
      // The page answers all the while.
      await waitFor(String(said), async () =>
        (await direct.send("Runtime.evaluate", { expression })).result.value.match(said),
      );
    }
  },
);

test("a library is fetched only when the user agrees, and is then kept with the take", async () => {
  const page = await open("#new=lesson-1");
  /** @type {string[]} */
  const fetched = [];
  await page.context().route("https://cdn.example/**", (route) => {
    const address = route.request().url();
    const body = `globalThis.fromAfar = "${address}";`;
    fetched.push(address);
    return route.fulfill({ body, headers: { "access-control-allow-origin": "*" } });
  });
  await until(page, "status.position > 2");
  await click(page, "index.html");
  await page
    .getByRole("textbox", { name: "the code of" })
    .fill(
      `<script src="https://cdn.example/npm/dots@1/dots.js"></script><script>function draw() { print(fromAfar); }</script>`,
    );
  await page.getByText("wants a library from https://cdn.example/npm/dots@1/dots.js").waitFor();
  assert.deepEqual(fetched, []);
  await click(page, "fetch it");
  await page.getByRole("group", { name: "console" }).getByText("dots@1").waitFor();
  await pause(page);
  await click(page, "hide the code");
  const link = await copyLink(page);
  assert.ok(nativeTrace(link).includes("dots@1") && (await pageTrace(page)) === nativeTrace(link));
  await until(await open(link), "status.position > 2");
  assert.deepEqual(fetched, ["https://cdn.example/npm/dots@1/dots.js"]);
  requests.length = 0;
});
