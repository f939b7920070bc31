import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["generated"] },
  js.configs.recommended,
  {
    files: ["page/**"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      // Users' text must stay text.
      "no-restricted-syntax": ["error", "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]"],
    },
  },
  // The tests run in Node.js, and send functions to the page.
  { files: ["tests/**", "licences.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
