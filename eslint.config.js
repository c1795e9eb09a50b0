import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/editor/**"], languageOptions: { globals: globals.node } },
  // Names from a file stay text.
  { rules: { "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }] } },
];
