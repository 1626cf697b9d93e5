// Chromium, or a browser like it, with no GPU and no traffic of its own. `scripts/browser` says which.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const FINDER = fileURLToPath(new URL("../../scripts/browser", import.meta.url));
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** @param {string[]} flags */
export function launch(...flags) {
  const executablePath = execFileSync("bash", [FINDER], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: [...QUIET, ...flags] });
}
