// Checks apps again and again, with changing numbers of workers and under load, and counts the runs that agree.
// Usage: npm run bench:repeat [-- --runs N]
import { spawn } from "node:child_process";
import { parseArgs } from "node:util";
import type { Report } from "../src/report/report";
import { groupBy } from "../src/values/lists";
import { run, VIEWLAB } from "./timing";

const official = (name: string) => [
  ...["--", process.execPath, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, "--stdio"],
];
const TARGETS = {
  "basic-vanillajs": official("basic-vanillajs"),
  "A specimen that throws on partials": [
    "conformance/specimens/broken/partials/no-errors.html",
    ...["--args", "@conformance/specimens/arguments.json", "--result", "@conformance/specimens/result.json"],
  ],
};

/** Each rule's outcome and cause, and for a failure or an unknown outcome its findings. */
async function verdictsOf(target: string[], workers: number) {
  const options = [
    "--workers",
    String(workers),
    "--allow-calls",
    "--offline",
    "--no-traces",
    "--reporter",
    "json",
  ];
  const { stdout } = await run([...VIEWLAB, "check", ...options, ...target], { codes: [0, 1, 2] });
  const { results, aborted }: Report = JSON.parse(stdout);
  if (aborted) throw new Error(aborted);
  return results.map(({ rule, outcome, causedBy, findings }) => {
    const messages = outcome === "pass" ? [] : findings.map(({ message }) => message);
    return [rule, outcome, causedBy, ...messages].join(" ");
  });
}

const runs = Number(parseArgs({ options: { runs: { type: "string", default: "20" } } }).values.runs);
for (const [name, target] of Object.entries(TARGETS)) {
  const all = [];
  for (let count = 0; count < runs; count++) {
    // One to four workers in turn, and every other round of those beside a process that keeps a core busy.
    const load = count % 8 >= 4 ? spawn(process.execPath, ["-e", "for (;;);"]) : undefined;
    all.push(await verdictsOf(target, (count % 4) + 1).finally(() => load?.kill()));
  }
  const [usual, ...others] = groupBy(all, String).toSorted((one, other) => other.length - one.length);
  console.log(`${name}: ${usual.length} of ${runs} runs agree`);
  for (const [verdicts] of others) console.log(verdicts.filter((verdict) => !usual[0].includes(verdict)));
  if (others.length > 0) process.exitCode = 1;
}
