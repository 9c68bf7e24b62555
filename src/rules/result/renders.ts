import { ERROR_TEXT } from "../../trace/picture-summary";
import { between, eventsOf, pictureOf, sentBy } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { showsData } from "../call-data";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { blankness, stuckLoading, type Symptom } from "../symptoms";
import { fail, pass } from "../verdict";
import { whyNotDrawn } from "./why-not-drawn";

/** Errors that point to a bug in the code. A View that logs one has caught a crash, and not an expected failure. */
const EXCEPTION = /\b(Type|Reference|Range|Syntax|Zod)Error: /;

export const renders: Rule = {
  id: "result/renders",
  level: "error",
  summary: "After input and result the View shows something, and has stopped loading.",
  needs: ["code", "result", "answers", "real-arguments", "real-result", "styles", "images"],
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.plain);
    const event = pictureIn(trace, "later");
    const symptom = (await stuckLoading(evidence, trace)) ?? blankness(trace) ?? caughtCrash(trace);
    if (!symptom) return pass();
    const message = `Long after the result, it ${symptom.text}. ${whyNotDrawn(between(trace, undefined, event), event.picture)}`;
    const crash = caughtException(trace);
    // The finding points at the logged exception if its source location is known, so that a reporter can show the
    // line.
    return fail({ message, trace, event: crash?.place ? crash : event, shownBy: event });
  },
};

function caughtException(trace: Trace): EventOf<"console"> | undefined {
  const [input] = sentBy(trace, "host", "ui/notifications/tool-input");
  return eventsOf(between(trace, input, pictureIn(trace, "later")), "console").find(
    ({ level, text }) => level === "error" && EXCEPTION.test(text),
  );
}

/** Frameworks catch what a component throws, log it, and leave the page's frame or an error message. */
function caughtCrash(trace: Trace): Symptom | undefined {
  const event = pictureIn(trace, "later");
  const logged = caughtException(trace);
  const before = pictureOf(trace, "waiting");
  if (!logged || !before || showsData(trace, event.picture, before)) return undefined;
  const known = new Set(before.nodes.map(({ text, looks }) => text || looks));
  const fresh = event.picture.nodes.filter(
    ({ ink, text, looks }) => ink === "content" && !known.has(text || looks),
  );
  const said = logged.exception?.replace(/^\w+: /, "");
  const complains = fresh.some(
    ({ alert, text }) => alert || ERROR_TEXT.test(text) || (said && text.includes(said)),
  );
  return complains || fresh.length === 0 ? { event, text: "shows none of its data" } : undefined;
}
