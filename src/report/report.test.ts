import { expect, test } from "vitest";
import { exitCode } from "./exit-code";
import { formatList } from "./list";
import { emptyReport } from "./report";

const reportOf = (level, outcome, rest) => ({
  ...emptyReport(),
  results: [{ rule: "a/b", tool: "t", level, outcome, findings: [] }],
  ...rest,
});

test.each([
  [reportOf("error", "fail", { aborted: "Gone" }), 1, 1],
  [reportOf("warning", "fail"), 0, 1],
  [reportOf("note", "fail"), 0, 0],
  [reportOf("error", "unknown"), 0, 1],
  [reportOf("error", "unknown", { unconsented: ["t"] }), 2, 1],
  [reportOf("error", "pass", { aborted: "Gone" }), 2, 2],
  [reportOf("error", "inapplicable"), 0, 0],
])("exit code %#", (report, usual, strict) => {
  expect([exitCode(report, { strict: false }), exitCode(report, { strict: true })]).toEqual([usual, strict]);
});

test("a View's text can drive neither a terminal nor a CI runner", () => {
  const report = reportOf("error", "fail");
  report.results[0].findings.push({ message: "\x1b[2J\r\n::error::x ##[error]", scenario: "plain" });
  const text = formatList(report, (_colour, plain) => plain);
  expect(text).toContain("\\u001b[2J\\u000d\n      \\u003a:error::x \\u0023#[error]");
});
