// The files that `viewlab init` writes.
import type { Source } from "../config/config";

interface PackageManager {
  lockFile: string;
  install: string;
  /** Runs a script. */
  run: string;
  /** Runs an installed command, and never downloads one of that name. */
  exec: string;
}

const NPM = { run: "npm run", exec: "npx --no-install" };
export const PACKAGE_MANAGERS: PackageManager[] = [
  { lockFile: "package-lock.json", install: "npm ci", ...NPM },
  {
    lockFile: "pnpm-lock.yaml",
    install: "corepack enable && pnpm install --frozen-lockfile",
    run: "pnpm run",
    exec: "pnpm exec",
  },
  {
    lockFile: "yarn.lock",
    install: "corepack enable && yarn install --frozen-lockfile",
    run: "yarn run",
    exec: "yarn run",
  },
];

/** Folders count from the root of the repository. */
export interface Project {
  folder: string;
  locked?: { manager: PackageManager; folder: string };
  /** It has a build script. */
  builds: boolean;
}

export function configTemplate(source: Source): string {
  const literal = (value: unknown): string =>
    Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
  const fields = Object.entries(source).flatMap(([key, value]) =>
    value ? `${key}: ${literal(value)},` : [],
  );
  return `import { defineConfig } from "mcp-viewlab";

export default defineConfig({
  version: 1,
  targets: {
    app: {
      ${fields.join("\n      ")}
      // Without cases, each tool gets arguments that are sampled from its schema.
      // cases: [{ tool: "show-weather", args: { city: "Oslo" } }],
      // A tool that is not marked readOnlyHint is called only if you name it here.
      allowCalls: [],
    },
  },
  // Or ["all"], for models of Claude, ChatGPT, VS Code and others.
  hosts: ["spec"],
  // rules: { "context/theme": "off", size: "warning" },
});
`;
}

export function workflowTemplate({ folder, locked, builds }: Project): string {
  const { install, run, exec } = locked?.manager ?? { ...NPM, install: "npm install" };
  const step = (command: string, within = folder): string =>
    `      - run: ${command}\n${within ? `        working-directory: ${JSON.stringify(within)}\n` : ""}`;
  const steps = [
    step(install, locked?.folder),
    builds ? step(`${run} build`) : "",
    step(`${exec} viewlab check --reporter list,github,html`),
  ];
  return `name: Viewlab

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    # This image has Chrome.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
${steps.join("")}      - uses: actions/upload-artifact@v6
        if: \${{ !cancelled() }}
        with:
          name: viewlab-results
          path: ${folder ? JSON.stringify(`${folder}/viewlab-results`) : "viewlab-results"}
`;
}
