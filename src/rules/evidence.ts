// Questions that several rules put to the Evidence.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { continuationOf } from "../scenarios/exploring";
import type { Scenario } from "../scenarios/scenario";
import type { Pane } from "../trace/picture";
import { eventsOf, paramsOf, pictureEvent, replyTo, sentBy } from "../trace/queries";
import type { EventOf, PictureLabel, Trace } from "../trace/trace";
import type { ViewResource } from "../trace/view-resource";
import { dig, stringAt } from "../values/json";
import type { Evidence } from "./rule";
import { MissingEvidence } from "./verdict";

/** One at a time, and each only once: two names may stand for one scenario. Exploring may take several mounts. */
export async function attempts(evidence: Evidence, scenarios: Scenario[]): Promise<Trace[]> {
  const traces: Trace[] = [];
  for (const scenario of await withContinuations(evidence, scenarios))
    traces.push(await evidence.attempt(scenario));
  return traces;
}

/** The scenarios, each that explores followed by the mounts that go on from it. */
export async function withContinuations(evidence: Evidence, scenarios: Scenario[]): Promise<Scenario[]> {
  const all: Scenario[] = [];
  for (const first of new Set(scenarios)) {
    const explores = first.steps.some((step) => step.do === "explore");
    for (
      let next: Scenario | undefined = first;
      next;
      next = explores ? continuationOf(next, await evidence.attempt(next)) : undefined
    )
      all.push(next);
  }
  return all;
}

/** The call, and the exploring of its screens. */
export function basicScenarios({ suite }: Evidence): Scenario[] {
  return [suite.plain, suite.clicks];
}

/** All in which the host does nothing unusual, and gives the data as it is. */
export function ordinaryScenarios({ suite, host }: Evidence): Scenario[] {
  return [
    ...[suite.plain, suite.clicks, suite.moves, suite.fixed],
    ...(host.container.height === undefined ? [suite.unbounded] : []),
    ...(host.contextChanges === "none" ? [] : [suite.switched]),
    suite.dark,
    ...(host.remountResult === "same" ? [suite.remount] : []),
  ];
}

/** Those that send partials, the one with the smallest inputs first. */
export function streamingScenarios({ suite, host }: Evidence): Scenario[] {
  if (!host.partials) return [];
  return [...new Set([suite.shapes, suite.reordered, suite.stream, suite.burst, suite.cancelled.during])];
}

/** A picture that the rule cannot do without. */
export function pictureIn(trace: Trace, label: PictureLabel): EventOf<"picture"> {
  const event = pictureEvent(trace, label);
  if (event) return event;
  throw new MissingEvidence({ message: `The Trace of "${trace.scenario}" has no picture "${label}".` });
}

/** The viewport of a picture, without which it holds no panes and no tap targets. */
export function viewportIn(trace: Trace, { picture }: EventOf<"picture">): Pane {
  if (picture.viewport) return picture.viewport;
  throw new MissingEvidence({
    message: `The Trace of "${trace.scenario}" was made by an earlier version of Viewlab, which did not measure this. Run the check again.`,
  });
}

/** The View's HTML, and the style sheets that it had in this mount, which may have come from elsewhere. */
export function sourcesOf(view: ViewResource, trace: Trace): string[] {
  return [view.html, ...eventsOf(trace, "snapshot").flatMap(({ newSheets }) => newSheets)];
}

/** The result that a View was given, if it was given one. */
export function resultIn(trace: Trace): CallToolResult | undefined {
  const [event] = sentBy(trace, "host", "ui/notifications/tool-result");
  return event && (paramsOf(event) as CallToolResult);
}

/** The first result that the View got from each tool that it called itself. */
export function answersIn(trace: Trace): Record<string, CallToolResult> {
  const entries = sentBy(trace, "view", "tools/call").map((call) => [
    stringAt(paramsOf(call), "name"),
    dig(replyTo(trace, call)?.message, "result"),
  ]);
  return Object.fromEntries(entries.filter(([name, result]) => name && result).reverse());
}
