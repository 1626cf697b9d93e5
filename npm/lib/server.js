// `wanderbook run`: the site, with a sketch's folder behind it. `web/page/served.js` is the other side.

/** @import { Answer } from "./loopback.js" */
import { spawn } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Command } from "./command.js";
import { writeWhole } from "./draft.js";
import { Following } from "./following.js";
import { Handover } from "./handover.js";
import { COPY } from "./leave.js";
import { fileNamed, serveOnLoopback } from "./loopback.js";
import { unused } from "./paths.js";
import { siteFile } from "./site.js";
import { terminal } from "./terminal.js";

/** Where `link` says that the site is. */
const PORT = 8000;
/** A file's name that leads nowhere else. */
const PLAIN = /^[^./\\:\p{Cc}][^/\\:\p{Cc}]*$/u;
const PARTIAL =
  "warning: this folder is very large, so the page gets only the files that the first frame loads; give the sketch a folder of its own";

/** The window's own. */
function takesFolder() {
  const { APPDATA = homedir(), XDG_DATA_HOME } = process.env;
  if (process.platform === "win32") return join(APPDATA, "wanderbook/data/takes");
  if (process.platform === "darwin") return join(homedir(), "Library/Application Support/wanderbook/takes");
  return join(XDG_DATA_HOME || join(homedir(), ".local/share"), "wanderbook/takes");
}

/** @param {object} about @param {[string, Buffer][]} files @returns {Promise<Answer>} */
async function parcelOf(about, files) {
  const form = new FormData();
  form.set("about", JSON.stringify({ ...about, names: files.map(([name]) => name) }));
  for (const [, bytes] of files) form.append("file", new Blob([new Uint8Array(bytes)]), "file");
  const packed = new Response(form);
  return { type: String(packed.headers.get("content-type")), body: new Uint8Array(await packed.arrayBuffer()) };
}

/** @param {string} address */
function openBrowser(address) {
  const usual = { darwin: "open", win32: "explorer" }[String(process.platform)] ?? "xdg-open";
  const program = process.env.BROWSER || usual;
  if (program !== "none")
    spawn(program, [address], { stdio: "ignore", detached: true })
      .on("error", () => {})
      .unref();
}

/** @param {string[]} words @param {Handover} first @param {import("./leave.js").Leave} leave */
export async function serve(words, { take, loaded, request }, leave) {
  const { saved, sketch } = leave;
  if (!request || !saved) return;
  const { at, onEdit, script } = request;
  /** @type {Command | undefined} */
  let trial;
  const following = script && sketch && new Following({ ...sketch, saved }, loaded, tryAgain);
  /** Each take's file, by the page's name for it. No other is ever changed. @type {Map<string, string>} */
  const written = new Map();
  let latest = "";

  /** For its errors, and for its libraries. */
  async function tryAgain() {
    const again = new Handover();
    trial?.stop();
    trial = new Command(words, {
      ...again.giver,
      tell: (said) => said.text.startsWith("error") && terminal.tell(said),
    });
    if ((await trial.ended) === 0) following?.setLoaded(again.loaded);
  }

  /** @param {string} name @param {Buffer} [bytes] With none, it is removed. */
  function keep(name, bytes) {
    const [usual, own] = [join(takesFolder(), name), written.get(name)];
    if (COPY.test(name)) return bytes && !existsSync(usual) && writeWhole(usual, bytes, false);
    // The page drops a take when new code takes it over. Only one that was never touched may go here.
    // A later take of the same second may then have its name, and must not have its file.
    if (!bytes) return written.delete(name) && own && name.includes(".idle-") && rmSync(own, { force: true });
    const path = own ?? unused(usual);
    writeWhole(path, bytes, own !== undefined);
    written.set(name, (latest = path));
  }

  const address = await serveOnLoopback(PORT, async ({ pathname, searchParams }, asking) => {
    const [, place, name = ""] = pathname.match(/^\/run\/(\w+)\/?(.*)$/)?.map(decodeURIComponent) ?? [];
    const isWriting = PLAIN.test(name) && asking.method === "PUT";
    if (place === "take" && take.size > 0)
      return parcelOf({ at, onEdit, command: JSON.stringify([process.cwd(), words]), isFollowed: Boolean(following) }, [
        ...take,
      ]);
    if (place === "code" && following) {
      const known = Number(searchParams.get("after"));
      await following.after(known);
      const { version, files, root, source } = following;
      const changed = [...files].filter(([, file]) => file.version > known || known > version);
      const about = {
        name: script.name,
        entry: root ? script.entry : basename(source),
        version,
        all: [...files.keys()],
      };
      return parcelOf(
        about,
        changed.map(([name, { bytes }]) => [name, bytes]),
      );
    }
    if (place === "saved" && isWriting) {
      const [bytes, path] = [await buffer(asking), unused(join(saved, name))];
      writeWhole(path, bytes, false);
      terminal.tell({ text: `Saved ${path}` });
      return fileNamed("answer.txt", path);
    }
    if (place === "takes" && (isWriting || asking.method === "DELETE") && (name.endsWith(".toml") || COPY.test(name))) {
      keep(name, isWriting ? await buffer(asking) : undefined);
      return fileNamed("answer.txt", "");
    }
    // An HTML file is made from the page under its own name, which has no mark.
    if (pathname === "/")
      return fileNamed(
        "index.html",
        String(siteFile("index.html")).replace("<title>", '<meta name="wanderbook-run"><title>'),
      );
    const own = siteFile(pathname.slice(1));
    return own && fileNamed(pathname, own);
  });
  const page = take.size > 0 ? `${address}#run` : address;
  if (following?.isPartial) terminal.tell({ text: PARTIAL });
  terminal.tell({
    text: `Open this address, if your browser has not. ${following ? "It follows each save. " : ""}Ctrl-C ends it.`,
  });
  process.on("SIGINT", () => {
    if (latest) terminal.tell({ text: `The take is ${latest}` });
    process.exit();
  });
  await terminal.print({ text: page });
  openBrowser(page);
}
