import { withoutClicksOn } from "../../scenarios/variants";
import {
  between,
  eventsOf,
  lastClickBefore,
  lastToldBefore,
  methodOf,
  paramsOf,
  replyTo,
  sentBy,
  teardownOf,
} from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";
import { distinct } from "../../values/lists";
import { attempts, ordinaryScenarios } from "../evidence";
import { brokenInlineScript } from "../inline-scripts";
import type { Evidence, Rule } from "../rule";
import { describeError, errorsOf, needsOfError, type Thrown } from "../thrown";
import { failIfAny, type Fault } from "../verdict";

const MEND = "Mend it, or catch it and show an error.";

export const noErrors: Rule = {
  id: "runtime/no-errors",
  level: "error",
  summary: "Nothing is thrown or rejected uncaught in ordinary use.",
  needs: ["code", "result", "answers", "real-arguments", "real-result"],
  async judge(evidence) {
    const thrown: { trace: Trace; error: Thrown }[] = [];
    for (const played of await attempts(evidence, ordinaryScenarios(evidence))) {
      const traces = [played, ...(await withoutDeadEnds(evidence, played))];
      for (const trace of traces)
        thrown.push(...errorsOf(untilDeadEnd(trace)).map((error) => ({ trace, error })));
    }
    const own = thrown.filter(({ trace, error }) => !followsRefusedHandshake(trace, error));
    // The first scenario that shows an error is the simplest.
    const firsts = distinct(own, ({ error }) => describeError(error));
    return failIfAny(firsts.map(({ trace, error }) => faultOf(trace, error, evidence.view.html)));
  },
};

/**
 * Where a click has run into a refusal or into something that the sandbox swallows. An error from there on is
 * for protocol/survives-refusal or sandbox/blocked-apis, or may be Viewlab's own doing.
 */
function deadEndsOf(trace: Trace): TraceEvent[] {
  const [firstClick] = eventsOf(trace, "click");
  return between(trace, firstClick ?? trace.events.at(-1)).events.filter((event) => {
    if (event.kind === "message") return event.to === "view" && dig(event.message, "error") !== undefined;
    if (event.kind === "departure") return event.affects.some((need) => noErrors.needs.includes(need));
    return event.kind === "blocked-api";
  });
}

function untilDeadEnd(trace: Trace): Trace {
  const [deadEnd] = deadEndsOf(trace);
  return between(trace, undefined, deadEnd);
}

/** If a later click throws, the clicks are played again without those that led nowhere. */
async function withoutDeadEnds(evidence: Evidence, trace: Trace): Promise<Trace[]> {
  const clickBefore = (event: TraceEvent): string[] => [lastClickBefore(trace, event)?.target ?? []].flat();
  const deadEnds = deadEndsOf(trace);
  const skipped = [...new Set(deadEnds.flatMap(clickBefore))];
  const later = deadEnds[0] ? eventsOf(between(trace, deadEnds[0]), "error") : [];
  if (later.flatMap(clickBefore).every((target) => skipped.includes(target))) return [];
  return [await evidence.attempt(withoutClicksOn(evidence.suite.clicks, skipped))];
}

/** An error that follows a refused ui/initialize is left to handshake/completes. */
function followsRefusedHandshake(trace: Trace, error: Thrown): boolean {
  if (lastToldBefore(trace, error)) return false;
  const earlier = between(trace, undefined, error);
  const requests = ["ui/initialize", "initialize"].flatMap((method) => sentBy(earlier, "view", method));
  return requests.some((request) => dig(replyTo(earlier, request)?.message, "error") !== undefined);
}

function faultOf(trace: Trace, event: Thrown, html: string): Fault {
  const cutShort =
    /^SyntaxError/.test(event.message) && !lastToldBefore(trace, event) && brokenInlineScript(html);
  const message = `The View throws ${momentOf(trace, event)}: ${describeError(event)}. ${cutShort || adviceOn(event)}`;
  return {
    message,
    trace,
    event,
    needs: cutShort ? [] : (needsOfError(event) ?? needsOnceDrawn(trace, event)),
  };
}

/** A View that has drawn made-up arguments without an error has accepted them. */
function needsOnceDrawn(trace: Trace, error: Thrown): Fault["needs"] {
  const parsesText = /^(Syntax|Range|URI)Error|Invalid URL/.test(error.message);
  const hasDrawn = trace.scenario !== "plain" || teardownOf(between(trace, undefined, error));
  return hasDrawn && !parsesText ? noErrors.needs.filter((need) => need !== "real-arguments") : undefined;
}

function momentOf(trace: Trace, error: Thrown): string {
  const click = lastClickBefore(trace, error);
  if (click) return `after a click on ${click.target}`;
  const told = lastToldBefore(trace, error);
  const again = trace.scenario === "remount" ? "when it is mounted again, " : "";
  if (!told) return `${again}while it starts`;
  const method = methodOf(told) ?? "";
  const changed = method.endsWith("host-context-changed") ? ` ${excerpt(paramsOf(told), 80)}` : "";
  return `${again}after ${excerpt(method)}${changed}`;
}

/** For the errors that come from how the page was built, rather than from its logic. */
function adviceOn({ message }: Thrown): string {
  if (/resolve module specifier|bare specifier/.test(message))
    return "A browser cannot import a package by its name. Serve the bundler's output, not the source.";
  if (/import statement outside a module|import declarations may only/.test(message))
    return 'Give its script element type="module", or bundle it.';
  if (/^ReferenceError: (process|require|module|exports|global|Buffer) is not defined/.test(message))
    return "That name exists only in Node. Bundle the View for the browser, and have the bundler replace it.";
  return MEND;
}
