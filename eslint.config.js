import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const MARKUP_SINKS =
  "/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|createContextualFragment|dangerouslySetInnerHTML|srcdoc|srcDoc|DOMParser)$/";
const TEXT_STAYS_TEXT = "Text from tools and agents must stay text. Use JSX children or textContent.";

export default defineConfig(
  { ignores: ["ui/dist", "ui/src/api/generated.ts", "tests/artifacts"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", { object: "document", property: "write", message: TEXT_STAYS_TEXT }],
      "no-restricted-syntax": [
        "error",
        { selector: `:matches(Identifier, JSXIdentifier)[name=${MARKUP_SINKS}]`, message: TEXT_STAYS_TEXT },
        { selector: `Literal[value=${MARKUP_SINKS}]`, message: TEXT_STAYS_TEXT },
      ],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ["ui/src/**"], extends: [reactHooks.configs.flat.recommended] },
);
