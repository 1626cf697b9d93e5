import js from "@eslint/js";
import globals from "globals";

export default [
  // That folder is of code that a linter would not let by.
  { ignores: ["target", "tests/p5/language"] },
  js.configs.recommended,
  { files: ["**/*.mjs", "npm/*.js", "npm/lib/*.js"], languageOptions: { globals: globals.node } },
  { files: ["web/{page,editor}/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/{worker,engine,encoder}/*.js", "npm/guest/*.js"], languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } } },
  // These drive a browser, and some of their functions run in it.
  { files: ["tests/{web,npm}/*.mjs", "benches/web.mjs"], languageOptions: { globals: globals.browser } },
  // A p5.js sketch finds its functions in the page, and the page calls its own.
  {
    files: ["benches/p5/*.js", "sketches/p5/*.js", "tests/p5/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { varsIgnorePattern: "^(preload|setup|draw|mousePressed)$" }] },
  },
];
