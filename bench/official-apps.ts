// Checks the official example apps, and prints the table in docs/official-apps.md. The findings go to standard error.
// Usage: npm run calibrate [-- [--browser NAME] app...]. It needs Linux, for a network namespace that holds only loopback.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { describeCoverage } from "../src/report/coverage";
import type { Report } from "../src/report/report";

const versionOf = (app: string): string => (app === "pdf" ? "2.2.0" : "2.0.3");
const APPS =
  `basic-vanillajs basic-react basic-vue basic-svelte basic-preact basic-solid budget-allocator cohort-heatmap
  customer-segmentation scenario-modeler shadertoy sheet-music system-monitor threejs transcript video-resource
  wiki-explorer map pdf`.split(/\s+/);
const ISOLATED = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { browser: { type: "string", default: "chromium" } },
});
const apps = positionals.length > 0 ? positionals : APPS;
const prefix = join(tmpdir(), "viewlab-official-apps");
const packageOf = (app: string): string => `@modelcontextprotocol/server-${app}`;
execFileSync(
  "npm",
  ["install", "--prefix", prefix, ...apps.map((app) => `${packageOf(app)}@${versionOf(app)}`)],
  {
    stdio: ["ignore", 2, 2],
  },
);

function check(app: string): Report {
  const root = join(prefix, "node_modules", packageOf(app));
  const [entry = ""] = Object.values<string>(
    JSON.parse(readFileSync(join(root, "package.json"), "utf8")).bin,
  );
  const viewlab = [
    process.execPath,
    "dist/viewlab.js",
    "check",
    ...["--browser", values.browser],
    "--allow-calls",
    "--offline",
    "--no-traces",
    "--reporter",
    "json",
  ];
  const server = [process.execPath, join(root, entry), "--stdio"];
  const { stdout, stderr, error } = spawnSync("unshare", [...ISOLATED, ...viewlab, "--", ...server], {
    encoding: "utf8",
  });
  if (!stdout) throw new Error(`${app} could not be checked: ${error?.message ?? stderr}`);
  return JSON.parse(stdout);
}

console.log("| App | Screens | Fails | Unknown |\n| --- | --- | --- | --- |");
for (const app of apps) {
  const { results, aborted, coverage = [] } = check(app);
  const failed = results.filter(({ outcome }) => outcome === "fail");
  for (const { rule, findings } of failed)
    for (const { message } of findings) console.error(`${app}, ${rule}: ${message}`);
  for (const each of coverage) console.error(`${app}: ${describeCoverage(each)}`);
  const names = failed.map(({ rule, level }) => (level === "error" ? `**${rule}**` : rule));
  console.log(
    `| ${app} | ${coverage[0]?.screens.length ?? ""} | ${aborted ?? names.join(", ")} | ${results.filter(({ outcome }) => outcome === "unknown").length || ""} |`,
  );
}
