import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // A p5.js sketch finds its functions in the page, and the page calls its own.
  {
    files: ["benches/p5/*.js", "sketches/p5/*.js", "tests/p5/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { varsIgnorePattern: "^(preload|setup|draw|mousePressed)$" }] },
  },
];
