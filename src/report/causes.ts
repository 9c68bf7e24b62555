// Works out which verdicts only follow from another rule's failure, so that one cause is reported once. No verdict
// is changed.
import { baseDirective } from "../profiles/csp";
import { RULES } from "../rules/catalogue";
import type { Rule } from "../rules/rule";
import { describeError } from "../rules/thrown";
import type { Fault, Verdict } from "../rules/verdict";
import { pictureEvent } from "../trace/queries";
import type { Trace, TraceEvent } from "../trace/trace";
import { groupBy } from "../values/lists";

/** These rules can fail as a mere consequence of a crash or a blocked script. */
const SEES_EFFECTS = [
  ...["handshake/completes", "handshake/immediate-delivery", "runtime/no-errors"],
  ...["partials/converges", "partials/no-flicker", "result/renders", "result/uses-data"],
  ...["context/theme", "context/merges", "teardown/remount"],
];

/** A View that fails the rule in the key can hardly pass the rules listed for it. */
const ENTAILS: Record<string, string[]> = {
  "server/domain": ["directory/declarations"],
  "handshake/immediate-delivery": ["result/renders"],
  "partials/keeps-up": ["partials/converges"],
  "result/renders": [
    ...["result/uses-data", "result/error-shown", "result/cancel-ends-loading", "result/degraded"],
    "context/legible",
  ],
  "size/reported": ["size/reachable"],
  "size/settles": ["size/matches-content", "size/shrinks", "size/reachable"],
  "size/matches-content": ["size/reachable"],
};

/** A violation of these directives can break a View. Without an image or a font, a View still works. */
const VITAL_DIRECTIVES = ["script-src", "worker-src", "style-src", "connect-src"];

interface Judged {
  rule: Rule;
  verdict: Verdict;
}

type Blamed = Fault & { rule: Rule; incident?: string };

/**
 * Takes the verdicts of one tool under one host, and maps each rule that is only a consequence to the rule at
 * its root.
 */
export function causesAmong(all: Judged[]): Map<string, string> {
  const faults = all
    .flatMap(({ rule, verdict }) =>
      (verdict.outcome === "fail" ? verdict.faults : []).map((fault) => blamed(fault, rule)),
    )
    .toSorted((one, other) => rankOf(one.rule) - rankOf(other.rule));
  const failing = new Set(faults.map(({ rule }) => rule.id));

  const direct = new Map<string, string>();
  for (const group of groupBy(all, ({ rule }) => rule.id)) {
    const [{ rule }] = group;
    const causes = group.flatMap(({ verdict }) => {
      if (verdict.outcome === "unknown") return verdict.doubts.map(({ reportedBy }) => reportedBy);
      if (verdict.outcome !== "fail") return [];
      return verdict.faults.map(
        (fault) => faults.find((other) => explains(other, blamed(fault, rule)))?.rule.id,
      );
    });
    // A rule is folded only if another rule's failure explains everything that it found.
    if (causes[0] && causes.every((cause) => cause && failing.has(cause))) direct.set(rule.id, causes[0]);
  }
  return new Map([...direct.keys()].flatMap((id) => rootOf(id, direct).map((root) => [id, root])));
}

/** Follows the chain of causes to its root. Returns an empty list if the chain runs in a circle. */
function rootOf(id: string, direct: Map<string, string>, passed: string[] = []): string[] {
  const cause = direct.get(id);
  if (passed.includes(id)) return [];
  return cause ? rootOf(cause, direct, [...passed, id]) : [id];
}

function explains(cause: Blamed, effect: Blamed): boolean {
  if (cause.rule === effect.rule) return false;
  if (ENTAILS[cause.rule.id]?.includes(effect.rule.id)) return true;
  const { incident } = cause;
  if (!incident) return false;
  if (incident === effect.incident) return rankOf(cause.rule) < rankOf(effect.rule);
  if (!SEES_EFFECTS.includes(effect.rule.id)) return false;

  const { trace, expected, event } = effect;
  // Events are compared by the View's clock and not by their order, since the browser may report a blocked script
  // after the error that it leads to.
  const holds = ({ events }: Trace, until?: Pick<TraceEvent, "index">): boolean => {
    const untilMs = events[until?.index ?? -1]?.viewMs ?? Infinity;
    return events.some((each) => each.viewMs <= untilMs && incidentOf(each) === incident);
  };
  // An incident that also came before the expected picture does not explain why the pictures differ.
  return holds(trace, event) && !(expected && holds(expected, pictureEvent(expected, "final")));
}

/** Of two rules that report one incident, the cause is the one with the higher level, or else the earlier. */
function rankOf(rule: Rule): number {
  return ["error", "warning", "note"].indexOf(rule.level) * RULES.length + RULES.indexOf(rule);
}

function blamed(fault: Fault, rule: Rule): Blamed {
  const event = fault.trace.events[fault.event?.index ?? -1];
  return { ...fault, rule, incident: event && incidentOf(event) };
}

/** Gives a key for an event that can break a View. The key is the same in every Trace in which the event happens. */
function incidentOf(event: TraceEvent): string | undefined {
  switch (event.kind) {
    case "error":
      return describeError(event);
    case "load-failure":
      return event.asset === "image" ? undefined : event.url;
    case "violation":
      return VITAL_DIRECTIVES.includes(baseDirective(event.directive)) ? event.blocked : undefined;
    case "halt":
      return event.cause === "no-handshake" ? undefined : event.cause;
    default:
      return undefined;
  }
}
