import { expect, test } from "vitest";
import { synthesizeRecording } from "../recording/synthesize";
import { input, settled, thrown } from "../rules/evidence.fixture";
import { judge } from "./saved-traces";

const played = (events) => ({
  tool: { name: "show", inputSchema: { type: "object" }, _meta: { ui: { resourceUri: "ui://a/view.html" } } },
  view: { html: "<!doctype html><p>" },
  call: synthesizeRecording("show", { title: "A picnic" }).calls[0],
  traces: [{ version: 1, scenario: "plain", events: events.map((event, index) => ({ ...event, index })) }],
});

test("a saved Trace is judged without a browser", async () => {
  const [result] = await judge(played([input, thrown("TypeError: x"), ...settled(["A"])]), [
    "runtime/no-errors",
  ]);
  expect(result).toMatchObject({ outcome: "fail", findings: [{ scenario: "plain", event: 1 }] });
});

test("a rule whose scenario was not played neither passes nor fails", async () => {
  const results = await judge(played([input, ...settled(["A"])]), ["partials", "context"]);
  expect(results.filter(({ outcome }) => ["pass", "fail"].includes(outcome))).toEqual([]);
  expect(results[0].findings[0].message).toContain("There is no Trace of the scenario");
});
