import { check, type CheckOptions } from "../check/check";
import { plan } from "../check/plan";
import { Server } from "../host/server";
import { SPEC_PROFILE } from "../profiles/profile";
import { emptyReport, type Report, type Result } from "../report/report";
import { RULES, selectRules } from "../rules/catalogue";
import type { Rule } from "../rules/rule";
import { messageOf } from "../values/error-message";
import type { Files, Lesson } from "./lesson";
import { CHOICES, endpointOf } from "./project";

export interface Grade {
  state: "checking" | "solved" | "unsolved";
  /** The results so far. The Report is `aborted` if the files could not be checked. */
  report: Report;
}

export const UNGRADED: Grade = { state: "checking", report: emptyReport() };

export function isGraded({ rules, checksAll }: Lesson): boolean {
  return checksAll || rules.length > 0;
}

/** The rules that the learner must make pass: the lesson's own rules and its tasks. */
export function goalsOf({ rules, tasks }: Lesson): Rule[] {
  return [...rules.flatMap((id) => selectRules([id])), ...tasks];
}

/** The lesson's goals, followed by all the rules that a fix must not break. */
export function rulesOf(lesson: Lesson): Rule[] {
  const { related, earlierTasks, checksAll } = lesson;
  return [
    ...new Set([
      ...goalsOf(lesson),
      ...related.flatMap((id) => selectRules([id])),
      ...earlierTasks,
      ...RULES.filter(({ level }) => checksAll || level === "error"),
    ]),
  ];
}

/** The one result that the learner should read first: a failure, or else a goal that has not passed. */
export function firstProblemIn({ results }: Report, lesson: Lesson): Result | undefined {
  const goals = goalsOf(lesson).map(({ id }) => id);
  return (
    results.find(
      ({ rule, outcome, causedBy }) => outcome === "fail" && (!causedBy || goals.includes(rule)),
    ) ?? results.find(({ rule, outcome }) => goals.includes(rule) && outcome !== "pass")
  );
}

interface Options extends Pick<CheckOptions, "container" | "onMount"> {
  /** The rules to check. By default, all of the lesson's. */
  rules?: Rule[];
  signal?: AbortSignal;
  onChange?(grade: Grade): void;
}

/**
 * Grades the learner's files with the same check that the command runs. Once the goals have been judged, it stops at
 * the first failure.
 */
export async function grade(lesson: Lesson, files: Files, options: Options): Promise<Grade> {
  const { container, onMount, signal, onChange, rules = rulesOf(lesson) } = options;
  const goals = goalsOf(lesson).filter(({ id }) => rules.some((rule) => rule.id === id));
  const failed = new AbortController();
  const ended = AbortSignal.any([failed.signal, ...(signal ? [signal] : [])]);
  let latest = UNGRADED;

  function tell(state: Grade["state"], report: Report): void {
    if (ended.aborted) return;
    latest = { state, report };
    onChange?.(latest);
  }

  function note(report: Report): void {
    const { results } = report;
    const decided =
      !lesson.checksAll &&
      results.length >= goals.length &&
      results.some(({ outcome }) => outcome === "fail");
    tell(decided ? "unsolved" : "checking", report);
    if (decided) failed.abort();
  }

  let server: Server | undefined;
  try {
    server = await Server.connect(endpointOf(files));
    const { aborted } = await check({
      server,
      tools: await plan(server, CHOICES),
      rules,
      hosts: [SPEC_PROFILE],
      container,
      consent: async () => true,
      offline: true,
      onMount,
      onVerdict: (soFar) => note(soFar()),
      signal: ended,
    });
    const solved = !aborted && !firstProblemIn(latest.report, lesson);
    tell(solved ? "solved" : "unsolved", { ...latest.report, aborted });
  } catch (error) {
    tell("unsolved", { ...latest.report, aborted: messageOf(error) });
  } finally {
    await server?.close();
  }
  return latest;
}
