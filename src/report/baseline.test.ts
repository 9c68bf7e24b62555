import { expect, test } from "vitest";
import { baselineSchema, updatedBaseline, withBaseline } from "./baseline";
import { exitCode } from "./exit-code";
import { reportWith, result } from "./report.fixture";

const entry = (rule, rest) => ({ tool: "show", rule, host: "spec", ...rest });
const baseline = (...failures) => ({ version: 1, failures });
const following = (outcome) => result("a/c", outcome, { causedBy: "a/b" });
const everything = { includes: () => true };
const nothing = { includes: () => false };
const failing = (...messages) =>
  result("a/b", "fail", { findings: messages.map((message) => ({ message })) });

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
  expect(withBaseline(reportWith([]), baseline(entry("a/b")), nothing).stale).toEqual([]);
  expect(withBaseline(reportWith([], { aborted: "Gone" }), baseline(entry("a/b")), everything).stale).toEqual(
    [],
  );
});

test("an update keeps notes and what was not run, and drops what is fixed", () => {
  const earlier = baseline(entry("z/kept", { reason: "Later" }), entry("m/fixed"), entry("n/not-run"));
  const report = reportWith([result("z/kept", "fail"), result("m/fixed", "pass"), result("a/new", "fail")]);
  expect(updatedBaseline(report, earlier, nothing, {}).failures).toEqual([
    entry("a/new", { findings: [] }),
    entry("n/not-run"),
    entry("z/kept", { reason: "Later", findings: [] }),
  ]);
});

test("a strict baseline lists unknown outcomes, which do not excuse a failure", () => {
  const report = reportWith([result("a/b", "unknown")]);
  const strict = updatedBaseline(report, baseline(), everything, { strict: true });
  expect(exitCode(withBaseline(report, strict, everything), { strict: true })).toBe(0);
  expect(exitCode(withBaseline(reportWith([result("a/b", "fail")]), strict, everything))).toBe(1);
  expect(updatedBaseline(report, baseline(), everything, {}).failures).toEqual([]);
});

test("a strict baseline needs no entry for what a listed failure leaves unknown", () => {
  const report = reportWith([result("a/b", "fail"), following("unknown")]);
  const strict = updatedBaseline(report, baseline(), everything, { strict: true });
  expect(strict.failures).toEqual([entry("a/b", { findings: [] })]);
  expect(exitCode(withBaseline(report, strict, everything), { strict: true })).toBe(0);
});

test("a known finding hides no other of its rule, and goes stale by itself", () => {
  const known = updatedBaseline(reportWith([failing("Old at a.js:1\nCode")]), baseline(), everything, {});
  const judge = (one) => withBaseline(reportWith([one]), known, everything);
  expect(known).toEqual({ version: 2, failures: [entry("a/b", { findings: ["Old at a.js:1"] })] });
  expect(exitCode(judge(failing("Old at a.js:20")))).toBe(0);
  expect(exitCode(judge({ ...failing("Old at a.js:1"), omitted: ["New"] }))).toBe(1);
  const both = judge(failing("Old at a.js:1", "New"));
  expect([exitCode(both), both.stale]).toEqual([1, []]);
  expect(both.results[0].findings).toEqual([{ message: "New" }, { message: "Old at a.js:1", known: true }]);
  expect(judge(failing("New")).stale).toEqual(known.failures);
  expect(updatedBaseline(both, known, everything, {}).failures[0].findings).toEqual(["Old at a.js:1", "New"]);
});

test("an entry of version 1 covers its whole rule until it is updated", () => {
  const [report, old] = [reportWith([failing("One", "Two")]), baseline(entry("a/b", { reason: "Later" }))];
  expect(exitCode(withBaseline(report, baselineSchema.parse(old), everything))).toBe(0);
  expect(updatedBaseline(report, old, everything, {}).failures).toEqual([
    entry("a/b", { reason: "Later", findings: ["One", "Two"] }),
  ]);
});

test("bare Views of the same name are told apart by their paths", () => {
  const at = (file) => ({ ...nothing, file });
  const [broken, sound] = [reportWith([failing("Blank")]), reportWith([result("a/b", "pass")])];
  const known = updatedBaseline(broken, baseline(), at("a/index.html"), {});
  expect(exitCode(withBaseline(broken, known, at("a/index.html")))).toBe(0);
  expect(exitCode(withBaseline(broken, known, at("c/index.html")))).toBe(1);
  expect(updatedBaseline(sound, known, at("b/index.html"), {})).toEqual(known);
});

test.each([
  [
    "other arguments than the cases'",
    reportWith([result("a/b", "pass")]),
    { ...everything, replacesCases: true },
  ],
  ["a tool that is not mounted", reportWith([], { unmounted: [{ tool: "show", shownBy: "x" }] }), everything],
])("%s leave an entry alone", (_name, report, scope) => {
  const known = baseline(entry("a/b", { findings: ["Old"], reason: "Later" }));
  expect(withBaseline(report, known, scope).stale).toEqual([]);
  expect(updatedBaseline(report, known, scope, {}).failures).toEqual(known.failures);
});
