// What must hold for every rule. conformance/judging.spec.ts asserts the same with real Traces.
import { expect, test } from "vitest";
import { RULES } from "../rules/catalogue";
import { pictureIn } from "../rules/evidence";
import {
  click,
  factsWith,
  halt,
  judged,
  lacks,
  partial,
  picture,
  playing,
  replaced,
  settled,
  teardown,
  teardownReply,
  thrown,
  traceOf,
} from "../rules/evidence.fixture";
import { fail, pass } from "../rules/verdict";
import { judgeOf } from "./verdict";

const CUTS = {
  empty: async ({ name }) => traceOf(name, []),
  "without its end": async (scenario) =>
    traceOf(scenario.name, (await playing({})(scenario)).events.slice(0, -1)),
  halted: async ({ name }) => traceOf(name, [halt("unobservable")]),
};

test.each(Object.keys(CUTS))("no rule that reads a Trace passes or fails on one that is %s", async (cut) => {
  // Under this host every rule applies.
  const host = { directory: "anthropic", safeAreaInsets: { top: 40, right: 0, bottom: 40, left: 0 } };
  const facts = await factsWith({ tool: { outputSchema: { type: "object" } }, host });
  const verdictOn = judgeOf(facts, CUTS[cut]);
  const decided = [];
  for (const rule of RULES) if ((await verdictOn(rule)).outcome !== "unknown") decided.push(rule.id);
  // These read only what the server listed.
  expect(decided).toEqual([
    "server/resource",
    "server/metadata",
    "server/domain",
    "directory/annotations",
    "directory/declarations",
  ]);
});

test("no rule passes if discovery is empty too", async () => {
  const verdictOn = judgeOf({ ...(await factsWith()), discovery: traceOf("discovery", []) }, CUTS.empty);
  for (const rule of RULES) expect([rule.id, (await verdictOn(rule)).outcome]).not.toContain("pass");
});

/** Fails at the final picture of `scenario` if that shows "Wrong". */
const needing = (needs, scenario = "plain") => ({
  needs,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite[scenario]);
    const event = pictureIn(trace, "final");
    return event.picture.nodes[0].text === "Wrong" ? fail({ message: "It is wrong.", trace, event }) : pass();
  },
});
const [right, wrong] = [settled(["Right"]), settled(["Wrong"])];

test.each([
  ["a font excuses nothing that does not need it", ["code"], [replaced("fonts"), wrong], /^fail/],
  [
    "but what does",
    ["fonts"],
    [replaced("fonts"), wrong],
    /^unknown: .*fonts.\nThat may be the cause of this: It is/,
  ],
  ["a departure excuses nothing before it", ["code"], [wrong, lacks("code")], /^fail/],
  ["unless it dates from earlier", ["code"], [wrong, { ...lacks("code"), since: 0 }], /^unknown/],
  ["a stand-in can earn a pass", ["real-result"], [replaced("real-result"), right], /^pass/],
  ["a lack cannot", ["result"], [lacks("result"), right], /^unknown: It lacks: result/],
  ["unless the rule does not need it", ["code"], [lacks("result"), right], /^pass/],
  ["or it follows teardown", ["answers"], [right, teardown, teardownReply, lacks("answers")], /^pass/],
  [
    "nor can a placeholder that it threw on",
    ["result"],
    [replaced("real-result"), thrown("x"), right],
    /^unknown/,
  ],
])("%s", async (_name, needs, plain, expected) => {
  expect(await judged(needing(needs), { plain })).toMatch(expected);
});

test("what a click runs into takes nothing from a pass, and a finding after a click names it", async () => {
  const rule = needing(["answers"], "clicks");
  expect(await judged(rule, { clicks: [click, lacks("answers"), right] })).toBe("pass");
  expect(await judged(rule, { clicks: [click, wrong] })).toBe('fail: It is wrong. To get there: click "Go".');
});

test.each([
  [[halt("no-handshake")], "handshake/completes"],
  [[halt("hang")], "runtime/responsive"],
  [[partial({}), replaced("answers"), wrong], "partials/no-side-effects"],
  [[lacks("code"), halt("no-handshake")], undefined],
  [[picture("final", ["Right"]), halt("unobservable")], undefined],
])("a doubt points at the rule that reports its cause: %#", async (plain, reportedBy) => {
  const { doubts } = await judgeOf(await factsWith(), playing({ plain }))(needing(["answers"]));
  expect(doubts.map((doubt) => doubt.reportedBy)).toEqual([reportedBy]);
});
