// The other two engines play, keep, link and download as the native program would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startFirefox, startWebKit } from "./engines.mjs";
import { isAsOnTheDesktop, storedScripts } from "./stored-scripts.mjs";
import { BLANK, HOME, IS_THOROUGH, native, nativeTrace, waitFor } from "./support.mjs";

/** @type {{ name: string }[]} */
const sketches = JSON.parse(native("list", "--json"));

/** @param {import("./engines.mjs").Engine} engine */
function userOf({ go, ask, click, download }) {
  const until = (/** @type {string} */ condition) =>
    waitFor(condition, () =>
      ask(`Boolean(window.lastStatus && (({ position, isPaused, panel }) => ${condition})(lastStatus))`),
    ).catch(async (error) => assert.fail(`${error} at ${await ask("location.hash + document.body.innerText")}`));

  /** @param {string} name */
  async function press(name) {
    const button = `[...document.querySelectorAll("button")].find((one) => one.textContent === "${name}")`;
    const { x, y } = await ask(`${button}.getBoundingClientRect().toJSON()`);
    await click(Math.round(x + 10), Math.round(y + 10));
  }

  return {
    until,
    press,
    /** @param {string} address */
    async open(address) {
      await go(BLANK);
      await go(address);
      await ask('addEventListener("status", (event) => (window.lastStatus = event.detail.status))');
      await until("position > 10");
    },
    async trace() {
      const menu = `document.querySelector("[aria-label='what to save']")`;
      await ask(`Object.assign(${menu}, { value: "trace" }).dispatchEvent(new Event("change"))`);
      return download(() => press("save"));
    },
  };
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(
    `${name} has the native trace of every sketch, live, from its link and from its storage`,
    { skip: !IS_THOROUGH },
    async (context) => {
      const engine = await start();
      context.after(engine.close);
      const user = userOf(engine);
      for (const sketch of [...sketches, { name: "p5-snake" }]) {
        await user.open(`${HOME}#sketch=${sketch.name}&seed=5`);
        await engine.click(250, 260);
        await user.until("panel.transport.acts.length > 0 && position > panel.transport.acts[0][0] + 20");
        await user.press("pause");
        await user.until("isPaused");
        await user.press("copy link");
        const link = await waitFor("the link", () =>
          engine.ask(`document.querySelector("[aria-label='the link']").value`),
        );
        const wanted = nativeTrace(link);
        assert.ok((await user.trace()) === wanted, sketch.name);
        for (const address of [link, `${HOME}#kept=${await engine.ask("lastStatus.takeFile")}`]) {
          await user.open(address);
          // It has played on meanwhile.
          assert.ok((await user.trace()).startsWith(wanted), address);
        }
      }
    },
  );

  test(
    `${name} has the desktop's trace of the stored scripts, and runs an edit`,
    { skip: !IS_THOROUGH },
    async (context) => {
      const engine = await start();
      context.after(engine.close);
      await engine.go(BLANK);
      for (const script of storedScripts()) await isAsOnTheDesktop(engine.ask, script);

      const user = userOf(engine);
      await user.open(`${HOME}#new`);
      for (const [code, said] of [
        ["function draw() { print(6 * 7); }", "42"],
        ["function draw() { for (;;); }", "endless loop"],
        ["function draw() { const deep = () => 1 + deep(); deep(); }", "too much recursion"],
      ]) {
        await engine.ask(`(document.querySelector(".cm-content").textContent = ${JSON.stringify(code)})`);
        await waitFor(said, () =>
          engine.ask(`document.querySelector(".editor footer").textContent.includes("${said}")`),
        );
      }
    },
  );
}
