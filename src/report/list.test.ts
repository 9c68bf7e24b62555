import { expect, test } from "vitest";
import { formatList } from "./list";
import { emptyReport } from "./report";

const reportOf = (level, outcome, rest) => ({
  ...emptyReport(),
  results: [{ rule: "a/b", tool: "t", level, outcome, findings: [] }],
  ...rest,
});

test("a View's text can drive neither a terminal nor a CI runner", () => {
  const report = reportOf("error", "fail");
  report.results[0].findings.push({ message: "\x1b[2J\r\n::error::x ##[error]", scenario: "plain" });
  const text = formatList(report, (_colour, plain) => plain);
  expect(text).toContain("\\u001b[2J\\u000d\n      \\u003a:error::x \\u0023#[error]");
});
