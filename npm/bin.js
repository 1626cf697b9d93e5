#!/usr/bin/env node
// `npx wanderbook`.

import { Command } from "./lib/command.js";
import { terminal } from "./lib/terminal.js";
import { Handover } from "./lib/handover.js";
import { wordsOf } from "./lib/trouble.js";

const [words, handover] = [process.argv.slice(2), new Handover()];
const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

try {
  const command = new Command(words, { ...terminal, ...handover.giver });
  const cancel = () => command.stop("cancelled");
  for (const signal of SIGNALS) process.on(signal, cancel);
  process.exitCode = await command.ended;
  for (const signal of SIGNALS) process.off(signal, cancel);
  if (process.exitCode === 0 && handover.request)
    await (await import("./lib/server.js")).serve(words, handover, command.files.leave);
} catch (error) {
  terminal.tell({ text: `error: ${wordsOf(error)}` });
  process.exit(1);
}
