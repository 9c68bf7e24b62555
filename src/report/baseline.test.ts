import { expect, test } from "vitest";
import { updatedBaseline, withBaseline } from "./baseline";
import { exitCode } from "./exit-code";
import { reportWith, result } from "./report.fixture";

const entry = (rule, rest) => ({ tool: "show", rule, host: "spec", ...rest });
const baseline = (...failures) => ({ version: 1, failures });
const following = (outcome) => result("a/c", outcome, { causedBy: "a/b" });
const everything = () => true;

test.each([
  ["a known failure passes", [result("a/b", "fail")], 0],
  ["a new one fails", [result("a/b", "fail"), result("a/c", "fail")], 1],
  ["so does the same under another host", [result("a/b", "fail"), result("a/b", "fail", { host: "x" })], 1],
  ["or in another target", [result("a/b", "fail"), result("a/b", "fail", { target: "x" })], 1],
  ["an entry that passes is stale", [result("a/b", "pass")], 1],
  ["as is one that does not apply", [result("a/b", "inapplicable")], 1],
  ["or whose tool is gone", [result("a/b", "pass", { tool: "other" })], 1],
  ["one that is unknown is not stale, but unsettled", [result("a/b", "unknown")], 2],
  ["a known failure covers what it leaves unknown", [result("a/b", "fail"), following("unknown")], 0],
  ["but no other unknown", [result("a/b", "fail"), result("a/c", "unknown")], 2],
  ["and no failure", [result("a/b", "fail"), following("fail")], 1],
])("%s", (_name, results, code) => {
  expect(exitCode(withBaseline(reportWith(results), baseline(entry("a/b")), everything))).toBe(code);
});

test("what a run did not reach is not stale", () => {
  expect(withBaseline(reportWith([]), baseline(entry("a/b")), () => false).stale).toEqual([]);
  expect(withBaseline(reportWith([], { aborted: "Gone" }), baseline(entry("a/b")), everything).stale).toEqual(
    [],
  );
});

test("an update keeps notes and what was not run, and drops what is mended", () => {
  const earlier = baseline(entry("z/kept", { reason: "Later" }), entry("m/mended"), entry("n/not-run"));
  const report = reportWith([result("z/kept", "fail"), result("m/mended", "pass"), result("a/new", "fail")]);
  expect(updatedBaseline(report, earlier, () => false, {})).toEqual(
    baseline(entry("a/new"), entry("n/not-run"), entry("z/kept", { reason: "Later" })),
  );
});

test("a strict baseline lists unknown outcomes, which do not excuse a failure", () => {
  const report = reportWith([result("a/b", "unknown")]);
  const strict = updatedBaseline(report, baseline(), everything, { strict: true });
  expect(exitCode(withBaseline(report, strict, everything), { strict: true })).toBe(0);
  expect(exitCode(withBaseline(reportWith([result("a/b", "fail")]), strict, everything))).toBe(1);
  expect(updatedBaseline(report, baseline(), everything, {})).toEqual(baseline());
});

test("a strict baseline needs no entry for what a listed failure leaves unknown", () => {
  const report = reportWith([result("a/b", "fail"), following("unknown")]);
  const strict = updatedBaseline(report, baseline(), everything, { strict: true });
  expect(strict).toEqual(baseline(entry("a/b")));
  expect(exitCode(withBaseline(report, strict, everything), { strict: true })).toBe(0);
});
