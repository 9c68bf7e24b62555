// Times the command, the page and the fixture on large inputs, each beside the same at a tenth of its size.
// Usage: npm run bench:large [-- view|tools|arguments|result|diagram ...]
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pidusage from "pidusage";
import { MB, SHAPES } from "../conformance/support/large-streams";
import { button, viewIn } from "../conformance/support/playground";
import { descendantsOf } from "../conformance/support/processes";
import { SOUND_HTML, soundWith, viewsServer } from "../conformance/support/views-server";
import { withPlayground } from "./playground";
import { run, VIEWLAB } from "./timing";

interface Input {
  target: string;
  /** The one that the page and the fixture play. The command checks them all. */
  tool?: string;
  args?: string;
  result?: string;
  /** A text that shows last. */
  shows: string;
}

const folder = mkdtempSync(join(tmpdir(), "viewlab-bench-"));
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

function file(name: string, content: string | object) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(folder, name);
}

async function serve(views: Record<string, string>) {
  const server = createServer(viewsServer(views)).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const small = () => ({
  target: file("view.html", SOUND_HTML),
  args: file("args.json", { title: "Picnic", items: ["Bread", "Lemonade"] }),
  result: file("result.json", { content: [{ type: "text", text: "Packed." }] }),
  shows: "Done.",
});

const INPUTS: Record<string, (share: number) => Input | Promise<Input>> = {
  view(share) {
    const code = times(
      (share * 4 * MB) / 64,
      (n) => `window.f${n + 1e5}=(a,b)=>a.map((x)=>x*${n + 1e5}+b).filter(Boolean)+b;`,
    );
    return { ...small(), target: file("large.html", soundWith(code.join("\n"))) };
  },
  async tools(share) {
    const views = Object.fromEntries(
      times(share * 50, (n) => [`show-${n}`, `${SOUND_HTML}<p>View ${n}</p>`]),
    );
    return { target: await serve(views), tool: "show-4", shows: "Done." };
  },
  arguments: (share) => ({ ...small(), args: file("large.json", SHAPES["many small objects"](share * MB)) }),
  result(share) {
    const structuredContent = SHAPES["many small objects"](share * 10 * MB);
    return {
      ...small(),
      result: file("large.json", { content: [{ type: "text", text: "Rows." }], structuredContent }),
    };
  },
  diagram(share) {
    const edges = times(share * 500 - 1, (n) => `  n${n >> 2} --> n${n + 1}[Step ${n + 1}]`);
    const args = file("large.json", { code: ["flowchart LR", ...edges].join("\n") });
    return { target: "example:mermaid", args, shows: `Step ${edges.length}` };
  },
};

const wordsOf = ({ target, args, result }: Input) => [
  target,
  ...(args ? ["--args", `@${args}`] : []),
  ...(result ? ["--result", `@${result}`] : []),
];

async function timeCommand(input: Input) {
  let peakBytes = 0;
  const watch = setInterval(async () => {
    const usages = await pidusage(descendantsOf(process.pid)).catch(() => ({}));
    peakBytes = Math.max(
      peakBytes,
      ...Object.values<{ memory: number } | undefined>(usages).map((usage) => usage?.memory ?? 0),
    );
  }, 250);
  const command = [...VIEWLAB, "check", ...wordsOf(input), "--reporter", "json", "--no-traces"];
  const { ms, stdout } = await run(command, { codes: [0, 1] }).finally(() => clearInterval(watch));
  const results: { rule: string; outcome: string }[] = JSON.parse(stdout).results;
  const doubts = results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown");
  return { ms, peakBytes, doubts: [...new Set(doubts.map(({ rule, outcome }) => `${rule} ${outcome}`))] };
}

async function timePage(input: Input) {
  let ms = 0;
  await withPlayground(
    [...wordsOf(input), ...(input.tool ? ["--tool", input.tool] : [])],
    async (browser, address) => {
      const page = await browser.newPage();
      const started = performance.now();
      await page.goto(address);
      // A short stream may be over before the button can be clicked.
      void button(page, "Skip to the end")
        .click()
        .catch(() => {});
      await viewIn(page).getByText(input.shows).first().waitFor({ state: "attached", timeout: 300_000 });
      ms = performance.now() - started;
    },
  );
  return ms;
}

async function timeFixture(input: Input) {
  const command = [process.execPath, "node_modules/@playwright/test/cli.js", "test", "-c", "bench/large"];
  return (await run(command, { env: { ...process.env, INPUT: JSON.stringify(input) } })).ms;
}

const inSeconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INPUTS);
console.log("| Input | Share | Command | Its largest process | Page | Fixture | Rules not passed |");
try {
  for (const name of chosen) {
    for (const share of [0.1, 1]) {
      const input = await INPUTS[name](share);
      const { ms, peakBytes, doubts } = await timeCommand(input);
      const others = [await timePage(input), await timeFixture(input)].map(inSeconds);
      const cells = [
        name,
        share,
        inSeconds(ms),
        `${Math.round(peakBytes / MB)} MB`,
        ...others,
        doubts.join(", "),
      ];
      console.log(`| ${cells.join(" | ")} |`);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
