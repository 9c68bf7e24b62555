import { check } from "../check/check";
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
  /** The results so far. It is `aborted` if the files could not be checked. */
  report: Report;
}

export const UNGRADED: Grade = { state: "checking", report: emptyReport() };

/** The lesson's own rules, and then those that a mend must not break. */
export function rulesOf({ rules, related, checksAll }: Lesson): Rule[] {
  const taught = [...rules, ...related].flatMap((id) => selectRules([id]));
  return [...new Set([...taught, ...RULES.filter(({ level }) => checksAll || level === "error")])];
}

interface Options {
  container: HTMLElement;
  signal: AbortSignal;
  onChange(grade: Grade): void;
}

/** Holds the learner's files to a lesson's rules, in the command's own check. It stops early if a goal fails. */
export async function grade(lesson: Lesson, files: Files, options: Options): Promise<void> {
  const { container, signal, onChange } = options;
  let report = emptyReport();
  const goalFailed = new AbortController();
  const goals = (): Result[] => report.results.filter(({ rule }) => lesson.rules.includes(rule));
  const fails = ({ outcome }: Result): boolean => outcome === "fail";

  function tell(state: Grade["state"], aborted?: string): void {
    if (!signal.aborted && !goalFailed.signal.aborted) onChange({ state, report: { ...report, aborted } });
  }

  function note(soFar: Report): void {
    report = soFar;
    const decided = goals().length === lesson.rules.length && goals().some(fails);
    tell(decided ? "unsolved" : "checking");
    if (decided) goalFailed.abort();
  }

  let server: Server | undefined;
  try {
    server = await Server.connect(endpointOf(files));
    const tools = await plan(server, CHOICES);
    const { aborted } = await check({
      server,
      tools,
      rules: rulesOf(lesson),
      hosts: [SPEC_PROFILE],
      container,
      consent: async () => true,
      offline: true,
      onVerdict: (soFar) => note(soFar()),
      signal: AbortSignal.any([signal, goalFailed.signal]),
    });
    const met = !aborted && !report.results.some(fails) && goals().every(({ outcome }) => outcome === "pass");
    tell(met ? "solved" : "unsolved", aborted);
  } catch (error) {
    tell("unsolved", messageOf(error));
  } finally {
    await server?.close();
  }
}
