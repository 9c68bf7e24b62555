import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { exitCode } from "./exit-code";
import { formatAnnotations, formatSummary } from "./github";
import { formatHtml } from "./html";
import { formatJson } from "./json";
import { formatJunit } from "./junit";
import { formatList } from "./list";
import { mergeReports } from "./merge";
import { reportWith, result } from "./report.fixture";

const PIECES = [
  "\x1b[2J",
  "\x9b",
  "\x00",
  "\r",
  "\n",
  "\n\n",
  "::error::x",
  "##[error]",
  "##vso[x]",
  "##teamcity[x]",
  "%0A",
  "\u202e",
  "\ud800",
  "\uffff",
  "<u>",
  "</pre>",
  "]]>",
  '"',
  "\\",
  " ",
  "[a](b)",
  "# ",
  "[[ATTACHMENT|/a]]",
];
const foreign = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));

const saying = (text) =>
  reportWith(
    ["fail", "unknown", "pass"].map((outcome) =>
      result(`a/${outcome}`, outcome, {
        tool: text,
        findings: [{ message: text, scenario: text, case: text, traceFile: text }],
      }),
    ),
    { aborted: text, unconsented: [text] },
  );

test("foreign text stays text in every format", () => {
  fc.assert(
    fc.property(foreign, (text) => {
      const report = saying(text);
      const annotations = formatAnnotations(report, {});
      const documents = [formatJunit(report, {}), formatHtml(report, {}), formatSummary(report, {})];
      for (const output of [
        ...documents,
        formatJson(report),
        formatList(report),
        annotations.replace(/^::/gm, ""),
      ])
        expect(output).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cs}\u202e\uffff]|^\s*::|##\w*\[|\[\[ATTACHMENT/mu);
      for (const output of documents) expect(output).not.toMatch(/<u>|\]\]>|&#(?!(9|10|3[4589]|6[02]);)/);
      expect(annotations.match(/^::(error|notice) title=[^:,\n]*::.*\n/gm).join("")).toBe(annotations);
      expect(annotations.split("\n")).toHaveLength(6);
      expect(
        marked.lexer(formatSummary(report, {})).filter(({ type }) => !["html", "space"].includes(type)),
      ).toEqual([]);
      expect(JSON.parse(formatJson(report))).toEqual(report);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [[result("a/b", "fail")], {}],
  [[result("a/b", "fail", { level: "warning" })], {}],
  [[result("a/b", "fail", { level: "note" })], {}],
  [[result("a/b", "fail", { known: true })], {}],
  [[result("a/b", "unknown")], {}],
  [[result("a/b", "unknown", { level: "warning" })], {}],
  [[result("a/b", "unknown", { known: true })], {}],
  ...["error", "warning", "note"].flatMap((level) =>
    ["fail", "unknown"].map((outcome) => [
      [result("a/b", "fail", { level }), result("a/c", outcome, { causedBy: "a/b" })],
      {},
    ]),
  ),
  [[result("a/b", "pass")], { stale: [{ rule: "a/b", tool: "show", host: "spec" }] }],
  [[], { aborted: "Gone" }],
  [[], { unconsented: ["save"] }],
])("JUnit and annotations fail just when the run does: %j %j", (results, rest) => {
  const report = reportWith(
    results.map((each) => ({ ...each, findings: [{ message: "Why" }] })),
    rest,
  );
  for (const strict of [false, true]) {
    const fails = exitCode(report, { strict }) !== 0;
    expect(/<(failure|error) /.test(formatJunit(report, { strict }))).toBe(fails);
    expect(formatAnnotations(report, { strict }).includes("::error ")).toBe(fails);
    expect(formatSummary(report, { strict }).includes("Viewlab: Passed")).toBe(!fails);
  }
});

test("a summary stays under GitHub's limit", () => {
  const findings = [{ message: "é".repeat(100_000) }];
  const summary = formatSummary(
    reportWith([...Array(9).keys()].map((index) => result(`a/${index}`, "fail", { findings }))),
    {},
  );
  expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
  expect(summary).toContain("too long");
});

test("merged findings still point at their own Traces", () => {
  const part = (target) => ({
    target,
    report: reportWith(
      [result("a/b", "fail", { findings: [{ trace: 0, against: { trace: 1, event: 3 } }] })],
      {
        traces: [`${target} found`, `${target} expected`],
      },
    ),
  });
  const { results, traces, aborted } = mergeReports([
    part("one"),
    { target: "two", report: reportWith([], { aborted: "Gone" }) },
    part("three"),
  ]);
  const [{ trace, against }] = results[1].findings;
  expect([results[1].target, traces[trace], traces[against.trace], aborted]).toEqual([
    "three",
    "three found",
    "three expected",
    "two: Gone",
  ]);
});
