import js from "@eslint/js";
import globals from "globals";

const PAGES = ["crates/*/browser/**", "games/*/web/**"];
const MAKES_MARKUP =
  /^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|srcdoc|createContextualFragment)$/;

export default [
  { ignores: ["target", "results", "site"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-var": "error", "prefer-const": "error" } },
  {
    files: PAGES,
    languageOptions: { globals: globals.browser },
    rules: {
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: `Identifier[name=${MAKES_MARKUP}]`,
          message: "Text from a bot stays text: use web/dom.js.",
        },
      ],
    },
  },
  // Tests run in Node, and hand functions to the page.
  { ignores: PAGES, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
