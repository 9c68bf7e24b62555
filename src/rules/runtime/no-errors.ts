import { narrate } from "../../trace/action";
import {
  between,
  eventsOf,
  lastActionBefore,
  lastToldBefore,
  methodOf,
  paramsOf,
  replyTo,
  sentBy,
  teardownOf,
  whileMounted,
} from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";
import { groupBy } from "../../values/lists";
import { ordinaryScenarios, withContinuations } from "../evidence";
import { brokenInlineScript } from "../inline-scripts";
import type { Rule } from "../rule";
import { narrowDarkExploring } from "../screens";
import { describeError, needsOfError, type Thrown } from "../thrown";
import { failIfAny, type Fault } from "../verdict";
import { byShortestPath, type Provoked } from "./shortest-path";

const ADVICE = "Fix the error, or catch it and show the user a message.";
/** Finding the shortest path to an error costs mounts, and a Report shows no more than five findings. */
const MAX_ERRORS = 5;
const MAX_OCCURRENCES = 3;

export const noErrors: Rule = {
  id: "runtime/no-errors",
  level: "error",
  summary: "Nothing is thrown or rejected uncaught in ordinary use.",
  needs: ["code", "result", "answers", "real-arguments", "real-result"],
  async judge(evidence) {
    const thrown: Provoked[] = [];
    const isNew = (error: Thrown): boolean =>
      !thrown.some((known) => describeError(known.error) === describeError(error));
    const ordinary = await withContinuations(evidence, ordinaryScenarios(evidence));
    const narrowDark = await withContinuations(evidence, await narrowDarkExploring(evidence));
    for (const scenario of [...ordinary, ...narrowDark]) {
      const trace = await evidence.attempt(scenario);
      // Several occurrences of each error are tried. One may follow a dead end, such as a refused request, and so
      // not count, while another does.
      const occurrences = groupBy(eventsOf(whileMounted(trace), "error"), describeError).flatMap((same) =>
        same.slice(0, MAX_OCCURRENCES),
      );
      for (const error of occurrences) {
        const provoked =
          isNew(error) &&
          thrown.length < MAX_ERRORS &&
          (await byShortestPath(evidence, scenario, { trace, error }));
        if (provoked) thrown.push(provoked);
      }
    }
    const own = thrown.filter(({ trace, error }) => !followsRefusedHandshake(trace, error));
    return failIfAny(own.map(({ trace, error }) => faultOf(trace, error, evidence.view.html)));
  },
};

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

/**
 * Once a View has drawn made-up arguments without an error, they no longer excuse an error, unless it comes from
 * parsing text.
 */
function needsOnceDrawn(trace: Trace, error: Thrown): Fault["needs"] {
  const parsesText = /^(Syntax|Range|URI)Error|Invalid URL|not a valid URL|parsed as a URL/.test(
    error.message,
  );
  const hasDrawn = trace.scenario !== "plain" || teardownOf(between(trace, undefined, error));
  return hasDrawn && !parsesText ? noErrors.needs.filter((need) => need !== "real-arguments") : undefined;
}

function momentOf(trace: Trace, error: Thrown): string {
  const action = lastActionBefore(trace, error)?.path.at(-1);
  if (action)
    return `when ${narrate(action)}${trace.scenario.includes("narrow-dark") ? ", in a narrow frame with the dark theme" : ""}`;
  const told = lastToldBefore(trace, error);
  const again = trace.scenario === "remount" ? "when it is mounted again, " : "";
  if (!told) return `${again}while it starts`;
  const method = methodOf(told) ?? "";
  const changed = method.endsWith("host-context-changed") ? ` ${excerpt(paramsOf(told), 80)}` : "";
  return `${again}after ${excerpt(method)}${changed}`;
}

/** Gives specific advice for errors that come from how the page was built, and general advice for all others. */
function adviceOn({ message }: Thrown): string {
  if (/^"?Script error\.?"?$/.test(message))
    return "The browser hides what a script from another origin throws. Give its element the crossorigin attribute, and serve it with Access-Control-Allow-Origin.";
  if (/resolve module specifier|bare specifier|does not resolve to a valid URL/.test(message))
    return "A browser cannot import a package by its name. Serve the bundler's output, not the source.";
  if (/import statement outside a module|import declarations may only|import call expects/.test(message))
    return 'Give its script element type="module", or bundle it.';
  if (
    /^ReferenceError: (Can't find variable: )?(process|require|module|exports|global|Buffer)( is not defined|$)/.test(
      message,
    )
  )
    return "That name exists only in Node. Bundle the View for the browser, and have the bundler replace it.";
  return ADVICE;
}
