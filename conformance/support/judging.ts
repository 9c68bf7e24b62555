// Asserts what must hold for the judging of any run, by judging its Traces again in Node.
import { expect } from "@playwright/test";
import { judgeSavedRun } from "../../dist/library.js";
import { seededRandom } from "../../src/values/random";

/** These rules read only what the server listed, and need no scenario. */
const READS_NO_SCENARIO = [
  "server/resource",
  "server/metadata",
  "server/domain",
  "directory/annotations",
  "directory/declarations",
];

const verdictOf = ({ rule, host, outcome, findings }) => ({
  rule,
  host,
  outcome,
  findings: findings.map(({ message, scenario, event }) => ({ message, scenario, event })),
});
const withCause = (result) => ({ ...verdictOf(result), causedBy: result.causedBy });

function withEvents(run, change) {
  const changed = (traces) =>
    Object.fromEntries(
      Object.entries(traces).map(([key, trace]) => [key, { ...trace, events: change(trace.events) }]),
    );
  const tools = run.tools.map(({ tool, calls }) => ({
    tool,
    calls: calls.map((call) => ({ ...call, traces: changed(call.traces) })),
  }));
  return { ...run, tools };
}

export async function expectSoundJudging(name, run, { results }) {
  const again = await judgeSavedRun(run);
  expect.soft(again.results.map(withCause), `${name}, judged again`).toEqual(results.map(withCause));

  const alone = [];
  for (const rule of run.rules.toReversed()) alone.unshift(...(await judgeSavedRun(run, [rule])).results);
  const byHost = run.hosts.flatMap(({ id }) => alone.filter(({ host }) => host === id));
  expect.soft(byHost.map(verdictOf), `${name}, each rule alone`).toEqual(results.map(verdictOf));

  const random = seededRandom(name.length);
  const cuts = [
    () => [],
    (events) => events.slice(0, -1),
    (events) => events.slice(0, random() * events.length),
  ];
  for (const cut of cuts) {
    const { results: partial, aborted } = await judgeSavedRun(withEvents(run, cut));
    const passed = partial.filter(
      ({ rule, outcome }) => outcome === "pass" && !READS_NO_SCENARIO.includes(rule),
    );
    expect.soft([aborted, ...passed.map(({ rule }) => rule)], `${name}, cut off`).toEqual([undefined]);
  }
}
