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

/**
 * Plays the scenarios. Each is played only once, since two names in the suite may stand for the
 * same scenario. A scenario that explores may take several mounts, and so give several Traces.
 */
export async function attempts(evidence: Evidence, scenarios: Scenario[]): Promise<Trace[]> {
  const traces: Trace[] = [];
  for (const scenario of await withContinuations(evidence, scenarios))
    traces.push(await evidence.attempt(scenario));
  return traces;
}

/** Returns the scenarios, and after each one that explores, the further mounts that continue its exploration. */
export async function withContinuations(evidence: Evidence, scenarios: Scenario[]): Promise<Scenario[]> {
  // Asking for them together lets them play side by side.
  await Promise.all(scenarios.map(evidence.followUp));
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

/** The scenario that delivers the call, and the one that explores the View's screens. */
export function basicScenarios({ suite }: Evidence): Scenario[] {
  return [suite.plain, suite.clicks];
}

/** The scenarios in which the host does nothing unusual and delivers the data unaltered. */
export function ordinaryScenarios({ suite, host }: Evidence): Scenario[] {
  return [
    ...[suite.plain, suite.clicks, suite.moves, suite.fixed],
    ...(host.container.height === undefined ? [suite.unbounded] : []),
    ...(host.contextChanges === "none" ? [] : [suite.switched]),
    suite.dark,
    ...(host.remountResult === "same" ? [suite.remount] : []),
  ];
}

/** The scenarios that send partials. The one with the smallest inputs comes first. */
export function streamingScenarios({ suite, host }: Evidence): Scenario[] {
  if (!host.partials) return [];
  return [...new Set([suite.shapes, suite.reordered, suite.stream, suite.burst, suite.cancelled.during])];
}

/** Returns a picture that the rule cannot do without. If the Trace lacks it, the rule ends as `unknown`. */
export function pictureIn(trace: Trace, label: PictureLabel): EventOf<"picture"> {
  const event = pictureEvent(trace, label);
  if (event) return event;
  throw new MissingEvidence({ message: `The Trace of "${trace.scenario}" has no picture "${label}".` });
}

/**
 * Returns a picture's viewport. A picture without one comes from an older Viewlab, which recorded no panes or
 * tap targets either, so the rule ends as `unknown`.
 */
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
