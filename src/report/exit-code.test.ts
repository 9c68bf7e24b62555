import { expect, test } from "vitest";
import { exitCode } from "./exit-code";
import { problemsOf } from "./problems";
import { reportWith, result } from "./report.fixture";

const reportOf = (level, outcome, rest) => reportWith([result("a/b", outcome, { level })], rest);

test.each([
  [reportOf("error", "fail", { aborted: "Gone" }), 1, 1],
  [reportOf("warning", "fail"), 0, 1],
  [reportOf("note", "fail"), 0, 0],
  [reportOf("error", "unknown"), 2, 1],
  [reportOf("warning", "unknown"), 0, 1],
  [reportOf("warning", "unknown", { unconsented: ["t"] }), 2, 1],
  [reportOf("error", "pass", { aborted: "Gone" }), 2, 2],
  [reportOf("error", "inapplicable"), 0, 0],
  [reportWith([result("a/b", "unknown"), result("a/c", "fail")]), 1, 1],
])("exit code %#", (report, usual, strict) => {
  expect([exitCode(report, { strict: false }), exitCode(report, { strict: true })]).toEqual([usual, strict]);
});

const open = (rule, message, rest) => result(rule, "unknown", { findings: [{ message }], ...rest });
const lastLines = (...results) => problemsOf(reportWith(results)).map(({ text }) => text);

test("the last lines give each thing that would settle an unknown error once", () => {
  expect(
    lastLines(
      open("a/b", "Give --result.\nThat may be the cause of this: It is blank."),
      open("a/c", "Give --result."),
      open("a/d", "A warning is not needed for a pass.", { level: "warning" }),
    ),
  ).toEqual([
    "Viewlab could not tell whether the app works. To settle it:\n  show, a/b, a/c: Give --result.",
  ]);
});

test("they leave out what an error explains, but not what a warning does", () => {
  const unknown = open("a/b", "Fix a/cause.", { causedBy: "a/cause" });
  expect(lastLines(result("a/cause", "fail"), unknown)).toEqual([]);
  expect(lastLines(result("a/cause", "fail", { level: "warning" }), unknown)).toEqual([
    expect.stringContaining("Fix a/cause."),
  ]);
});
