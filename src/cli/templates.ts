// The files that `viewlab init` writes.
import type { Commands } from "../setup/frameworks";
import type { TargetCode } from "./target-code";

/** Its `exec` never downloads a command that is not installed. */
interface PackageManager extends Commands {
  install: string;
}

export const NPM = { install: "npm install", run: "npm run", exec: "npx --no-install" };
export const PACKAGE_MANAGERS: (PackageManager & { lockFile: string })[] = [
  { ...NPM, lockFile: "package-lock.json", install: "npm ci" },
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

/** Folders are relative to the root of the repository. */
export interface Project {
  folder: string;
  manager: PackageManager;
  lockFolder?: string;
  /** Its build script must run before a check. */
  builds: boolean;
  /** The environment variables that its config reads secrets from. */
  variables: string[];
}

export function configTemplate({ fields, variables }: TargetCode): string {
  return `import { defineConfig${variables.length > 0 ? ", fromEnv" : ""} } from "mcp-viewlab";

export default defineConfig({
  version: 1,
  targets: {
    app: {
      ${fields.join(",\n      ")},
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

/**
 * Quotes text for a workflow. GitHub evaluates `${{` even in a quoted string, so it is escaped as an
 * expression.
 */
function quoted(text: string): string {
  return JSON.stringify(text).replaceAll("${{", () => "${{ '${{' }}");
}

export function workflowTemplate({ folder, manager, lockFolder, builds, variables }: Project): string {
  const { install, run, exec } = manager;
  const step = (command: string, within = folder): string =>
    `      - run: ${command}\n${within ? `        working-directory: ${quoted(within)}\n` : ""}`;
  const steps = [
    step(install, lockFolder),
    builds ? step(`${run} build`) : "",
    step(`${exec} viewlab check --reporter list,github,html`),
    variables.length > 0 ? "        env:\n" : "",
    ...variables.map((name) => `          ${name}: \${{ secrets.${name} }}\n`),
  ];
  return `name: ${folder ? `Viewlab in ${folder.replace(/[^\w./-]+/g, "-")}` : "Viewlab"}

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
          path: ${folder ? quoted(`${folder}/viewlab-results`) : "viewlab-results"}
`;
}
