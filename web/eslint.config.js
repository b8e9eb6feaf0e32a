import js from "@eslint/js";
import typescript from "typescript-eslint";

const testGlobals = [
  "Buffer",
  "URL",
  "document",
  "getComputedStyle",
  "performance",
  "process",
  "setInterval",
  "window",
];

export default typescript.config(
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["tests/*.js"],
    languageOptions: { globals: Object.fromEntries(testGlobals.map((name) => [name, "readonly"])) },
  },
);
