// Measures each speed target beside its baseline, and prints the ratios.
// Usage: npm run bench [-- --rounds N] [check|watch|fixture|hosts|open|healing ...]
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { BROWSER_FLAGS, OFFLINE_FLAGS } from "../src/driver/browsers/chromium-flags";
import { findChromium } from "../src/driver/browsers/find";
import { PROFILES } from "../src/profiles/built-in";
import { RULES } from "../src/rules/catalogue";
import { serveBasicApp } from "./basic-server";
import { timeToFirstView, type Inspector } from "./first-view";
import { findPeer } from "./peer";
import { median, run, VIEWLAB } from "./timing";
import { timeWatch } from "./watch";

interface Comparison {
  what: string;
  against: string;
  /** The largest share of the baseline's time that meets the target. */
  atMost: number;
  ours(): Promise<number>;
  baseline?(): Promise<number>;
}

const executablePath = await findChromium();
if (!executablePath) throw new Error("No browser was found. Set VIEWLAB_BROWSER.");
// Both sides get the same browser.
process.env.VIEWLAB_BROWSER = executablePath;
const peer = findPeer(executablePath);

async function timeCheck(host: string, hostCount: number) {
  const options = ["--host", host, "--allow-calls", "--offline", "--reporter", "json"];
  // It exits with 1 if the app breaks a rule, so the count of verdicts is what shows that the work was done.
  const { stdout, ms } = await run([...VIEWLAB, "check", server.url, ...options], { codes: [0, 1] });
  const { results, aborted } = JSON.parse(stdout);
  if (aborted || results.length !== RULES.length * hostCount)
    throw new Error(`The check did not judge every rule. ${aborted ?? ""}`);
  return ms;
}

async function timeFixture() {
  const command = [process.execPath, "node_modules/@playwright/test/cli.js", "test", "-c", "bench/render"];
  return (await run(command, { env: { ...process.env, SERVER_URL: server.url } })).ms;
}

async function timeInspector(inspector: Inspector) {
  const browser = await chromium.launch({ executablePath, args: [...BROWSER_FLAGS, ...OFFLINE_FLAGS] });
  return timeToFirstView(browser, inspector).finally(() => browser.close());
}

const COMPARISONS: Record<string, Comparison> = {
  check: {
    what: "viewlab check, all rules",
    against: "sunpeak, one test",
    atMost: 0.9,
    ours: () => timeCheck("spec", 1),
    baseline: peer && (() => peer.timeTests(1)),
  },
  watch: {
    what: "--watch, from a save to the verdict",
    against: "sunpeak, one test",
    atMost: 0.2,
    ours: timeWatch,
    baseline: peer && (() => peer.timeTests(1)),
  },
  fixture: {
    what: "The fixture, twenty tests",
    against: "sunpeak, twenty tests",
    atMost: 1 / 5,
    ours: timeFixture,
    baseline: peer && (() => peer.timeTests(20)),
  },
  hosts: {
    what: "viewlab check --host all",
    against: "One host",
    atMost: 2,
    ours: () => timeCheck("all", PROFILES.length),
    baseline: () => timeCheck("spec", 1),
  },
  open: {
    what: "viewlab open, to a drawn View",
    against: "sunpeak inspect",
    atMost: 1 / 2,
    ours: () =>
      timeInspector({
        command: [...VIEWLAB, "open", server.url],
        pageIn: (line) => /http:\S+/.exec(line)?.[0],
      }),
    baseline: peer && (() => timeInspector(peer.inspector(server.url))),
  },
};

/** The two take turns, so that a slow spell of the machine falls on both. */
async function rowOf({ what, against, atMost, ours, baseline }: Comparison) {
  const [ourTimes, theirTimes]: number[][] = [[], []];
  for (let round = 1; round <= rounds; round++) {
    console.error(`${what}: round ${round} of ${rounds}`);
    ourTimes.push(await ours());
    if (baseline) theirTimes.push(await baseline());
  }
  const ratio = median(ourTimes) / median(theirTimes);
  const verdict = baseline
    ? [inSeconds(theirTimes), ratio.toFixed(2), `${atMost}: ${ratio <= atMost ? "met" : "missed"}`]
    : ["not measured", "", atMost];
  return `| ${[what, inSeconds(ourTimes), against, ...verdict].join(" | ")} |`;
}

function inSeconds(times: number[]) {
  const [middle, least, most] = [median(times), Math.min(...times), Math.max(...times)].map((ms) =>
    (ms / 1000).toFixed(2),
  );
  return `${middle} s (${least}–${most})`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});
const rounds = Number(values.rounds);
const known = [...Object.keys(COMPARISONS), "healing"];
const chosen = positionals.length > 0 ? positionals : known;
const stray = chosen.find((name) => !known.includes(name));
if (stray) throw new Error(`There is no benchmark "${stray}". Choose from: ${known.join(", ")}.`);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number from 1.");

// The first run installs sunpeak and fills its caches, which is no part of its time.
if (peer) await peer.timeTests(1);
else console.log("VIEWLAB_PEER_BENCH is not set, so sunpeak is not measured. See docs/benchmarks.md.\n");

const server = await serveBasicApp();
const rows = [];
try {
  for (const name of chosen) if (name in COMPARISONS) rows.push(await rowOf(COMPARISONS[name]));
} finally {
  server.close();
  const heading =
    "| What | Time | Baseline | Its time | Ratio | At most |\n| --- | --- | --- | --- | --- | --- |";
  if (rows.length > 0) console.log([heading, ...rows, ""].join("\n"));
}
if (chosen.includes("healing")) await import("./healing");
