import { SETTLE_MS, wait } from "../../scenarios/steps";
import { variant } from "../../scenarios/variants";
import { between, eventsOf, pictureEvent } from "../../trace/queries";
import type { PictureLabel, Trace } from "../../trace/trace";
import { failOnMismatch, settledDiff } from "../comparison";
import { withoutContextChanges } from "../host-limits";
import type { Evidence, Rule } from "../rule";
import { describeError } from "../thrown";
import { pass } from "../verdict";

const CHANGES = [
  ["told-size", "containerDimensions"],
  ["told-theme", "theme"],
] as const;
const ADVICE =
  "A change holds only some fields: merge it into the context that you have, or read app.getHostContext().";

export const merges: Rule = {
  id: "context/merges",
  level: "warning",
  summary: "A context change leaves alone the fields that it does not name.",
  needs: ["code", "result", "answers"],
  notUnder: (host) =>
    withoutContextChanges(host) ||
    (host.contextChanges === "whole-context" && "This host always sends the whole context."),
  async judge(evidence) {
    const { dark } = evidence.suite;
    const trace = await evidence.traceOf(dark);
    for (const [label, field] of CHANGES) {
      const diff = await changeUpTo(evidence, trace, label);
      if (diff.length === 0) continue;
      // A toast that fades, or a list that is still filling, changes in that time without being told anything.
      const untold = variant(dark, "untold", { steps: dark.steps.filter((step) => step.do !== "context") });
      if ((await changeUpTo(evidence, await evidence.traceOf(untold), label)).length > 0) continue;
      // A chart may replay its entry animation and end up as it was, so the View is given more time to settle.
      const steps = dark.steps.map((step, index) =>
        dark.steps[index - 1]?.do === "context" ? wait(SETTLE_MS) : step,
      );
      const unhurried = await evidence.traceOf(variant(dark, "unhurried", { steps }));
      if ((await changeUpTo(evidence, unhurried, label)).length === 0) continue;
      const message = `A context change that names only ${field}, with the same value as before, alters what the View shows from (-) to (+). ${ADVICE}`;
      return failOnMismatch({ expected: trace, found: trace, label, diff }, message);
    }
    return pass();
  },
};

async function changeUpTo(evidence: Evidence, trace: Trace, label: PictureLabel): Promise<string[]> {
  const [error] = eventsOf(between(trace, pictureEvent(trace, "later"), pictureEvent(trace, label)), "error");
  return error
    ? [`+ throws ${describeError(error)}`]
    : settledDiff(evidence, evidence.suite.dark, trace, { label });
}
