// Our own p5.js. The build makes one text of this, which each run evaluates afresh.

export * from "../../src/p5/js/main.js";
export * as library from "../../src/p5/js/library.js";
export * as panels from "../../src/p5/js/panels.js";
