import type { Rule } from "../rules/rule";
import { describeError, errorsOf } from "../rules/thrown";
import { fail, pass } from "../rules/verdict";
import type { Scenario } from "../scenarios/scenario";
import { OPENING, picture } from "../scenarios/steps";
import { haltOf, pictureEvent } from "../trace/queries";
import { holds } from "./expectations";
import type { Task } from "./task";

/** Wraps a task as a rule, so that it is played, judged and shown like any other rule. */
export function ruleFor(id: string, task: Task): Rule {
  return {
    id,
    level: "error",
    summary: task.goal,
    needs: ["code"],
    async judge({ suite, server, attempt, traceOf }) {
      const scenario = scenarioFor(id, task, suite.plain);
      const trace = await attempt(scenario);
      const halt = haltOf(trace);
      // A click on a missing control halts the mount as "skipped", which fails the task. After any other halt,
      // `traceOf` leaves the task undecided.
      if (halt?.cause !== "skipped") await traceOf(scenario);
      const unmet = task.expect.find((expected) => !holds(expected, trace, server.tools));
      const reason = unmet?.otherwise ?? halt?.text;
      if (reason === undefined) return pass();
      const [error] = errorsOf(trace);
      const message = error ? `${reason} The View throws ${describeError(error)}.` : reason;
      return fail({ message, trace, event: halt ?? pictureEvent(trace, "final") });
    },
  };
}

function scenarioFor(name: string, task: Task, plain: Scenario): Scenario {
  const { context, slowHandshake, when, afterRemount } = task;
  const stepsOf = (steps: Task["when"]): Scenario["steps"] => [...OPENING, ...steps.flat(), picture("final")];
  const first: Scenario = {
    ...plain,
    name,
    setting: { ...plain.setting, context: { ...plain.setting.context, ...context } },
    steps: stepsOf(when),
    handshake: slowHandshake && "delayed",
    // If the View hangs or never connects in the plain scenario, it is not mounted again for each task.
    after: plain,
  };
  return afterRemount ? { ...first, steps: stepsOf(afterRemount), after: first, remounts: true } : first;
}
