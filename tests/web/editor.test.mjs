// Writing a sketch in the page.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { playInP5 } from "../p5/real.mjs";
import { BLANK, browser } from "./site.mjs";
import {
  HOME,
  click,
  copyLink,
  folder,
  linkToCode,
  native,
  nativeTrace,
  open,
  pause,
  pick,
  report,
  stored,
  tool,
  until,
  waitFor,
} from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const code = (/** @type {Page} */ page) => page.getByRole("textbox", { name: "the code of" });
const textOf = async (/** @type {Page} */ page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const problems = (/** @type {Page} */ page) => page.getByRole("status", { name: "errors and warnings" });
/** Waits until this is the console's last line. @param {Page} page @param {string} line */
const printed = (page, line) =>
  page.waitForFunction((line) => document.querySelector(".console")?.textContent?.split("\n").at(-1) === line, line);
const counting = (/** @type {number} */ each) =>
  `let clicks = 0;\nfunction mousePressed() { clicks += ${each}; }\nfunction draw() { background(clicks); print(clicks); }`;

/** The editor with this code running. @param {string} text @param {import("playwright-core").BrowserContextOptions} options */
async function write(text, options = LAPTOP) {
  const page = await open("#new", options);
  await until(page, "status.position > 1");
  await code(page).fill(text);
  await page.waitForURL(/#code=/);
  return page;
}

/** A click on the piece, which the sketch has then counted once. @param {Page} page */
async function clickOnce(page) {
  await printed(page, "0");
  await page.mouse.click(1000, 300);
  await printed(page, "1");
}

/** Once the browser has stored the take, and that its code has run. @param {Page} page */
async function reload(page) {
  await waitFor("the storage", async () => {
    const [files, take] = [await stored(page), await page.evaluate("history.state?.file")];
    return (
      take in files && Object.entries(files).some(([path, text]) => /draft$/.test(path) && !JSON.parse(text).suspect)
    );
  });
  await page.reload();
}

const share = (/** @type {Page} */ page) => copyLink(page, "share a link");

test("an edit replays the same performance in one take, or starts again", async () => {
  const page = await write(counting(1));
  await clickOnce(page);
  for (const each of [20, 30]) {
    await code(page).fill(counting(each));
    await printed(page, String(each));
  }
  const takes = Object.entries(await stored(page)).filter(
    ([path]) => /^takes\/.*toml/.test(path) && !path.includes("idle"),
  );
  assert.ok(takes.length === 1 && takes[0][1].includes("clicks += 30"), String(takes));

  await click(page, "settings");
  await page.getByLabel("on an edit").selectOption("restart");
  await code(page).fill(counting(40));
  await printed(page, "0");
  assert.equal((await stored(page))[takes[0][0]].includes("press ="), true, "the performance is kept");
});

test("a broken or endless version leaves the last good one running, and is marked at its line", async () => {
  const page = await write(counting(1));
  await clickOnce(page);
  for (const [more, said] of [
    ["\n\nfill(;", "sketch.js:5SyntaxError"],
    [
      "\nfunction setup() {\n  elipse(1, 1, 1);\n}",
      "sketch.js:5ReferenceError: elipse is not defined; did you mean `ellipse`?",
    ],
    ["\n\nfor (let i = 0; i < 9; );", "sketch.js:5this frame was stopped"],
    ["\n/^(a+)+$/.test('a'.repeat(99) + 'b');", "the sketch was stopped"],
  ]) {
    await code(page).fill(counting(7) + more);
    await problems(page).getByText(said).waitFor();
    assert.equal(await page.locator(".cm-line:has(.cm-lintRange-error)").count(), said.startsWith("sketch.js") ? 1 : 0);
    await until(page, `status.position > ${(await report(page)).status.position + 10} && !status.isSeeking`);
    await printed(page, "1");
  }
  await code(page).fill(`${counting(7)}\nfunction setup() { circle(1, 2); }`);
  await problems(page).getByText("sketch.js:4`circle` needs `diameter`").waitFor();
  await printed(page, "7");
});

test("code is stored before it runs, and a reload does not run a hung version unasked", async () => {
  const page = await write(counting(1));
  await clickOnce(page);
  await reload(page);
  await printed(page, "1");
  assert.equal(Object.values(await stored(page)).filter((text) => text.includes("press =")).length, 1);

  const hung = `${counting(2)}\n/^(a+)+$/.test('a'.repeat(99) + 'b');`;
  await code(page).fill(hung);
  await waitFor("the draft", async () => Object.values(await stored(page)).some((text) => text.includes("(a+)+")));
  await page.reload();
  await page.getByText("This version hung").waitFor();
  assert.equal(await textOf(page), hung);
  await printed(page, "1");
  await click(page, "share a link");
  await page.getByText("That is of the last version that worked").waitFor();
  await code(page).fill(counting(3));
  await printed(page, "3");

  // This one hangs only once the take has it.
  await code(page).fill(`${counting(4)}\nfunction keyPressed() { for (;;); }`);
  await printed(page, "4");
  await page.keyboard.press("Escape");
  await page.keyboard.press("x");
  await waitFor("the hang", async () =>
    Object.values(await stored(page)).some((text) => text.includes('"suspect":"running"')),
  );
  await page.reload();
  await page.getByText("This version hung").waitFor();
  await page.waitForTimeout(1500);
  assert.equal(await report(page), undefined);
});

test("every version that ran comes back, with its picture, also from the gallery", async () => {
  const painted = (/** @type {string} */ color) => `function draw() { background("${color}"); print("${color}"); }`;
  const page = await write(painted("red"));
  for (const color of ["red", "blue"]) {
    await code(page).fill(painted(color));
    await printed(page, color);
  }
  await code(page).fill("never ran(");
  await problems(page).getByText("SyntaxError").waitFor();
  await page.getByLabel("the sketch's name").fill("<b>mine");
  await page.keyboard.press("Enter");
  await page.goto(`${HOME}#gallery`);
  await page.getByRole("link", { name: /^<b>mine/ }).click();
  await page.getByText("never ran(").waitFor();

  await click(page, "versions");
  const cards = page.getByRole("dialog").getByRole("listitem");
  await page.getByText("versions (3)").waitFor();
  const colorOf = async (/** @type {number} */ place) => {
    await cards
      .nth(place)
      .locator("img")
      .screenshot({ path: join(folder, "card.png") });
    return tool("convert", "card.png", "-format", "%[fx:round(p{60,60}.r)] %[fx:round(p{60,60}.b)]", "info:");
  };
  assert.deepEqual([await colorOf(0), await colorOf(1)], ["0 1", "1 0"]);
  await cards.nth(1).getByRole("button").click();
  await printed(page, "red");
  await reload(page);
  await click(page, "versions");
  await page.getByRole("dialog").getByRole("button", { name: "never ran(" }).click();
  await waitFor("the draft", async () => (await textOf(page)) === "never ran(");
});

test("two tabs on one sketch lose nothing", async () => {
  const page = await write(counting(1));
  await printed(page, "0");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await printed(other, "0");
  await code(other).fill(`${counting(1)} // theirs`);
  await waitFor("their draft", async () =>
    Object.values(await stored(page)).some((text) => text.includes("// theirs")),
  );
  await code(page).fill(`${counting(1)} // ours`);
  await waitFor("both drafts", async () => {
    const drafts = Object.entries(await stored(page)).filter(([path]) => path.endsWith("/draft"));
    return ["// ours", "// theirs"].every((words) => drafts.some(([, text]) => text.includes(words)));
  });
  assert.notEqual(page.url(), other.url());
});

test("a number is dragged, a colour picked, a name completed and the code tidied", async () => {
  const page = await write(`function draw(){fill(1, 2, 3);print(color("#ff0000").toString("#rrggbb"), 0.50)}`);
  await printed(page, "#ff0000 0.5");
  await page.getByText("0.50", { exact: true }).click();
  const handle = await page.locator(".handle").boundingBox();
  assert.ok(handle);
  await page.mouse.move(handle.x + 10, handle.y + 8);
  await page.mouse.down();
  await page.mouse.move(handle.x + 40, handle.y + 8, { steps: 5 });
  await printed(page, "#ff0000 0.6");
  await page.mouse.up();
  await page.keyboard.press("Alt+Shift+ArrowDown");
  await page.keyboard.press("Alt+ArrowUp");
  await page.getByLabel("pick this colour").first().fill("#0a141e");
  await page.getByLabel("pick this colour").last().fill("#00ff00");
  await printed(page, "#00ff00 0.51");

  await click(page, "tidy");
  const tidied = `function draw() {\n  fill(10, 20, 30);\n  print(color("#00ff00").toString("#rrggbb"), 0.51);\n}\n`;
  await waitFor("tidy code", async () => (await textOf(page)) === tidied);
  await code(page).press("Control+End");
  await page.keyboard.type("circ");
  await page.getByRole("option", { name: /^circle ?\(x, y, diameter\)/ }).waitFor();
  await page.getByText("Draws a circle round a point.").waitFor();
  await page.keyboard.type("le(1, ");
  await page.locator(".help-line").getByText("circle(x, y, diameter)").waitFor();
  await code(page).fill("");
  for (const key of ["Enter", "Tab"]) {
    await page.keyboard.type("squa");
    await page
      .getByRole("option", { name: /^square/ })
      .first()
      .waitFor();
    await page.waitForTimeout(200);
    await page.keyboard.press(key);
  }
  assert.equal(await textOf(page), "squa\nsquare");
});

test("the reference has a line for each name that a sketch can use, and for no other", () => {
  const lines = readFileSync("templates/reference.txt", "utf8").matchAll(/^(\w*\.?\w+)(\(.*?\))? {2}(?!Write it)/gm);
  const names = [...lines].map(([, name]) => name).filter((name) => !name.startsWith("."));
  const asking = `function setup() {
    const all = p5._table().present.slice(0, -1).flatMap(([, own]) => own);
    const names = ${JSON.stringify(names)};
    print(all.length > 200, all.filter((name) => !names.includes(name)), names.filter((name) => eval("typeof " + name) === "undefined"));
  }`;
  assert.deepEqual(JSON.parse(nativeTrace(linkToCode(asking))).printed, ["true [] []"]);
});

test("several files and a picture make a zip that plays with the real p5.js, and on the desktop", async () => {
  const page = await write("function draw() {}");
  // The sketch goes on while the page waits, and must not be taken for a flood or a hang afterwards.
  page.on("dialog", (dialog) => setTimeout(() => dialog.accept("shape"), 12_000));
  await click(page, "new file");
  await page.keyboard.insertText("class Shape { side = 31; }");
  tool("convert", "-size", "8x5", "xc:teal", "-strip", "my photo.png");
  await pick(page, "add pictures", join(folder, "my photo.png"));
  await page.getByText('await loadImage("my photo.png")').waitFor();
  await click(page, "sketch.js");
  assert.equal(await problems(page).textContent(), "");
  await code(page).fill(
    `async function setup() { print((await loadImage("my photo.png")).get(1, 1).join(), new Shape().side); }`,
  );
  await printed(page, "0,128,128,255 31");
  await reload(page);
  await printed(page, "0,128,128,255 31");

  const [zip] = await Promise.all([page.waitForEvent("download"), click(page, "download the zip")]);
  await zip.saveAs(join(folder, "mine.zip"));
  assert.match(nativeTrace("mine.zip"), /"0,128,128,255 31"/);
  tool("unzip", "-q", "mine.zip", "-d", "mine");
  const root = join(folder, "mine");
  assert.deepEqual(readdirSync(root).sort(), ["index.html", "my photo.png", "shape.js", "sketch.js"]);
  assert.deepEqual((await playInP5(browser, { page: join(root, "index.html"), root, seed: 1, frames: 1 })).printed, [
    "0,128,128,255 31",
  ]);
});

test("a link replays the performance and opens the code, and an edit makes the reader's own copy", async () => {
  const page = await write(counting(1));
  await clickOnce(page);
  const reader = await open(await share(page), LAPTOP);
  await until(reader, "status.position > 1");
  await click(reader, "code");
  await printed(reader, "1");
  assert.deepEqual([await textOf(reader), await stored(reader)], [counting(1), {}]);
  await code(reader).fill(counting(5));
  await printed(reader, "5");
  assert.match(reader.url(), /#code=/);
  await reader.goBack();
  await click(reader, "code");
  await printed(reader, "1");
});

test("each lesson runs in the editor with no warning, as it does on the desktop", async () => {
  const page = await open("#", LAPTOP);
  for (let lesson = 1; existsSync(resolve(`sketches/p5/lesson-${lesson}.js`)); lesson++) {
    await page.goto(`${HOME}#gallery`);
    await page.getByRole("link", { name: `lesson-${lesson}` }).click();
    await until(page, `status.sketch.name === "lesson-${lesson}" && status.position > 20`);
    await page.mouse.click(900, 200);
    await until(page, "status.position > 90");
    await pause(page);
    assert.equal(await problems(page).textContent(), "");
    await page.locator(".piece").screenshot({ path: join(folder, "page.png") });
    native("render", await share(page), "-o", "native.png", "--force");
    const small = (/** @type {string} */ file) => [
      "(",
      file,
      "-alpha",
      "off",
      "-resize",
      "60x60!",
      "-gravity",
      "south",
      "-crop",
      "60x50+0+0",
      ")",
    ];
    const words = [...small("page.png"), ...small("native.png"), "-compose", "difference", "-composite"];
    assert.ok(Number(tool("convert", ...words, "-format", "%[fx:maxima]", "info:")) < 0.15, `lesson ${lesson}`);
  }
});

test("it works offline, and by keyboard alone", async () => {
  const page = await open("#", LAPTOP);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await page.reload();
  await page.getByRole("link", { name: "write a sketch" }).press("Enter");
  await until(page, "status.position > 1");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(counting(1));
  await printed(page, "0");
  // Escape leaves for the piece, where Enter clicks, and Tab leads back through every control.
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await printed(page, "1");
  const names = [];
  for (let presses = 0; presses < 2; presses++) {
    await page.keyboard.press("Shift+Tab");
    names.push(await page.evaluate(() => document.activeElement?.ariaLabel));
  }
  assert.deepEqual(names, ["console", "the code of sketch.js"]);
  assert.doesNotMatch(await page.getByRole("region", { name: "code" }).ariaSnapshot(), /- (button|textbox)(:|$)/m);
});

test("on a laptop and on a phone, the code and the piece are both in view", async () => {
  for (const options of [LAPTOP, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true }]) {
    const page = await write(counting(1), options);
    await printed(page, "0");
    const { width, height } = options.viewport;
    for (const part of [code(page), page.locator(".piece"), ...(await page.locator(".editor header button").all())]) {
      const box = await part.boundingBox();
      assert.ok(
        box && box.x >= 0 && box.x + box.width <= width + 1 && box.y + box.height <= height,
        `${part} ${JSON.stringify(box)}`,
      );
    }
    assert.ok(Number((await page.locator(".piece").boundingBox())?.height) > 180);
  }
});

test("a sketch that the editor stored in its format 1 opens whole, with its versions", async () => {
  const page = await open(BLANK, LAPTOP);
  await stored(page, JSON.parse(readFileSync("tests/fixtures/format-1-editor/database.json", "utf8")));
  await page.goto(HOME);
  await page.getByRole("link", { name: /^Zoë's dot/ }).click();
  await printed(page, "second 201,30,30,255 31");
  await click(page, "versions");
  const card = page.getByRole("dialog").getByRole("button", { name: 'const word = "second"' });
  await card.locator("img").waitFor();
  await card.locator("xpath=../following-sibling::li[1]/button").click();
  await printed(page, "first 201,30,30,255 31");
});

test("Escape closes a list of suggestions, and with none showing leaves for the piece, however soon it comes", async () => {
  const page = await write(counting(1));
  await printed(page, "0");
  const focused = () => page.evaluate(() => document.activeElement?.tagName);
  await page.keyboard.type("\nelli");
  await page.getByRole("listbox").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("listbox").waitFor({ state: "hidden" });
  assert.equal(await focused(), "DIV");

  // In one task, so that no suggestion can come between them.
  await code(page).evaluate(async (field) => {
    document.execCommand("insertText", false, "p");
    await Promise.resolve();
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true, cancelable: true }));
  });
  assert.equal(await focused(), "CANVAS");
});
