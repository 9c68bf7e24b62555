import { RULES } from "../rules/catalogue";
import { pageOf } from "../rules/pages";
import { describePath } from "../trace/action";
import { SNAPSHOT_POLICY, snapshotPage } from "../trace/snapshot";
import { describeCoverage, describeUnexplored, type Coverage } from "./coverage";
import { CONCLUSIONS, exitCode, type Strictness } from "./exit-code";
import { statusOf, type Status } from "./folding";
import style from "./html.css?raw";
import { markup, Markup, verbatim } from "./markup";
import {
  describeConsequences,
  describeFailure,
  describeUnmounted,
  MARKS,
  notableSections,
  placeOf,
  reasonOf,
  reopenCommand,
  type Failure,
  type Section,
} from "./outline";
import { problemsOf } from "./problems";
import type { Finding, Report, Result } from "./report";
import { snapshotsOf, type CaptionedSnapshot } from "./saved";
import { summarize } from "./summary";

/** Indexed by exit code. */
const STATUSES = ["pass", "error", "unknown"] as const;
/** Size limits in pixels. Without them, the snapshot of a frame that grew without end would fill the page. */
const SNAPSHOT = { maxWidth: 480, maxHeight: 900, minHeight: 24 };
const THUMBNAIL = { ...SNAPSHOT, maxWidth: 220, maxHeight: 600 };

/** One page that has no script and loads nothing. */
export function formatHtml(report: Report, strictness: Strictness): string {
  const code = exitCode(report, strictness);
  const [status, verdict] = [STATUSES[code], CONCLUSIONS[code]];
  const sections = notableSections(report);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${SNAPSHOT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${verdict}: Viewlab report</title>
<style>${new Markup(style)}</style>
<header>
<p>Viewlab report</p>
<h1>${mark(status)} ${verdict}</h1>
<p>${summarize(report.results)}</p>
${sections.length > 1 && markup`<nav>${sections.map(link)}</nav>`}
</header>
<main>
${problemsOf(report).map(({ title, text }) => markup`<article><h2>${mark("error")} ${title}</h2><p class="message">${text}</p></article>\n`)}
${sections.map((each, index) => section(each, `tool-${index + 1}`, report))}
<p class="aside">${describeUnmounted(report)}</p>
</main>
</html>
`.source;
}

function mark(status: Status): Markup {
  return markup`<span class="mark ${status}" role="img" aria-label="${status}">${MARKS[status]}</span>`;
}

function link({ title, failures: [worst], unknowns }: Section, index: number): Markup {
  const status = worst ? statusOf(worst) : unknowns.length > 0 ? "unknown" : "pass";
  return markup`<a href="#tool-${index + 1}">${mark(status)} ${title}</a>`;
}

function summaryOf(ruleId: string): string | undefined {
  return RULES.find(({ id }) => id === ruleId)?.summary;
}

function section(shown: Section, id: string, report: Report): Markup {
  const { title, inputs, hosts, rows, failures, unknowns } = shown;
  const cell = (result: Result): Markup => {
    const indexOf = (id?: string): number =>
      failures.findIndex(({ rule, hosts: under }) => rule === id && under.includes(result.host));
    const index = indexOf(result.rule) < 0 ? indexOf(result.causedBy) : indexOf(result.rule);
    const content = mark(statusOf(result));
    return markup`<td title="${reasonOf(result)}">${index < 0 ? content : markup`<a href="#${id}-${index + 1}">${content}</a>`}</td>`;
  };
  const body = rows.map(
    (row) =>
      markup`<tr><th scope="row" title="${summaryOf(row[0].rule)}">${row[0].rule}</th>${row.map(cell)}</tr>\n`,
  );
  const details = [
    ...failures.map((each, index) => failure(each, shown, `${id}-${index + 1}`, report)),
    ...unknowns.map(
      ({ reason, rules }) =>
        markup`<article><h3>${mark("unknown")} Unknown</h3><p class="message">${reason}</p><p class="aside">${rules.join(", ")}</p></article>\n`,
    ),
  ];
  return markup`<section id="${id}">
<h2>${title}</h2>
<p class="aside">${inputs}</p>
${shown.failedCalls.map((text) => markup`<p class="message">${text}</p>`)}
<div class="columns">
<div class="details">${details.length > 0 ? details : markup`<article><h3>${mark("pass")} Nothing fails</h3></article>`}${shown.coverage.map(screens)}</div>
<div class="table">
<table>
<tr><th scope="col">Rule</th>${hosts.map((host) => markup`<th scope="col">${host}</th>`)}</tr>
${body}</table>
<p class="legend aside">${(Object.keys(MARKS) as Status[]).map((status) => markup`<span>${mark(status)} ${status}</span>`)}</p>
</div>
</div>
</section>
`;
}

function screens(coverage: Coverage): Markup {
  const thumbnails = coverage.screens.flatMap(({ steps, snapshot }) =>
    snapshot ? figure({ ...snapshot, caption: describePath(steps) || "At first" }, THUMBNAIL) : [],
  );
  return markup`<article>
<h3>${describeCoverage(coverage)}</h3>
<div class="snapshots screens">${thumbnails}</div>
${describeUnexplored(coverage, Infinity).map((line) => markup`<p class="aside">${line}</p>`)}
</article>
`;
}

function failure(shown: Failure, within: Section, id: string, report: Report): Markup {
  return markup`<article id="${id}">
<h3>${mark(statusOf(shown))} ${shown.rule} <span class="aside">${describeFailure(shown, within)}</span></h3>
<p class="aside">The rule: ${summaryOf(shown.rule)}</p>
${shown.findings.map((each) => finding(each, report))}
${shown.consequences.length > 0 && markup`<p class="aside">${describeConsequences(shown)}</p>`}
<details><summary>An example</summary>${examples(shown.rule)}</details>
</article>
`;
}

/** The code under "Wrong" and "Right" on a rule's page. */
function examples(ruleId: string): Markup[] {
  return [...(pageOf(ruleId) ?? "").matchAll(/^## (Wrong|Right)\s+```\w*\s(.*?)\s```/gms)].map(
    ([, heading, code]) => markup`<p class="aside">${heading}</p><pre>${code}</pre>`,
  );
}

function finding(shown: Finding, report: Report): Markup {
  const command = reopenCommand(shown);
  return markup`<div class="finding">
<p class="message">${shown.message}</p>
<p class="aside">${placeOf(shown)}</p>
<div class="snapshots">${snapshotsOf(report, shown).map((snapshot) => figure(snapshot, SNAPSHOT))}</div>
${command && markup`<pre class="command">${command}</pre>`}
</div>`;
}

function figure(snapshot: CaptionedSnapshot, limits: typeof SNAPSHOT): Markup {
  // The sizes come from the View's untrusted frame and go into a style attribute, so they are forced to be numbers.
  const [width, height] = [Number(snapshot.width) || limits.maxWidth, Number(snapshot.height) || 0];
  const shownHeight = Math.min(Math.max(height, limits.minHeight), limits.maxHeight);
  const scale = Math.min(1, limits.maxWidth / width);
  const scheme = snapshot.colorScheme === "dark" ? "dark" : "light";
  return markup`<figure>
<figcaption class="aside">${snapshot.caption}, ${width} × ${height} px</figcaption>
<div class="snapshot" style="color-scheme: ${scheme}; width: ${Math.ceil(width * scale)}px; height: ${Math.ceil(shownHeight * scale)}px">
<iframe sandbox inert title="${snapshot.caption}" width="${width}" height="${height}" style="scale: ${scale}" srcdoc="${verbatim(snapshotPage(snapshot))}"></iframe>
</div>
</figure>`;
}
