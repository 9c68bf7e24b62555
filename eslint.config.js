import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** A folder of `src` imports only from the folders before it. */
const LAYERS = [
  "values",
  "recording",
  "trace",
  "profiles",
  "scenarios",
  "rules",
  "report",
  "judge",
  "probe",
  "oauth",
  "host",
  "check",
  "apps",
  "targets",
  "runner",
  "fixture",
  "playground",
  "tutorial",
  "driver",
  "files",
  "config",
  "setup",
  "cli",
  "playwright",
];
const PURE_LAYERS = LAYERS.slice(0, LAYERS.indexOf("probe"));
const NODE_LAYERS = LAYERS.slice(LAYERS.indexOf("driver"));

/** The built-in apps are written like anybody's, and the command and the fixture stand side by side. */
function barredFor(layer) {
  if (layer === "apps") return LAYERS.filter((other) => other !== layer);
  if (layer === "playwright") return ["cli"];
  return LAYERS.slice(LAYERS.indexOf(layer) + 1);
}

function importRules(layer) {
  const barred = barredFor(layer);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...barred, "conformance"].join("|")})/`,
      message: "Imports point up the list of layers in docs/architecture.md.",
    },
  ];
  if (!NODE_LAYERS.includes(layer))
    patterns.push({ regex: "^node:", message: "This layer runs in browsers." });
  return {
    files: [`src/${layer}/**`],
    ignores: ["**/*.test.ts", "**/*.fixture.ts"],
    rules: {
      "no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": PURE_LAYERS.includes(layer)
        ? ["error", "window", "document", "process"]
        : "off",
    },
  };
}

export default defineConfig(
  globalIgnores(["dist", "test-results", "playwright-report"]),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ["src/**/*.ts", "build/**/*.ts"],
    ignores: ["**/*.test.ts", "**/*.fixture.ts", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  LAYERS.map(importRules),
);
