import { check } from "../check/check";
import { plan } from "../check/plan";
import { Server } from "../host/server";
import { SPEC_PROFILE } from "../profiles/profile";
import { messageOf } from "../recording/json";
import { RULES, selectRules } from "../rules/catalogue";
import type { Rule } from "../rules/rule";
import type { Verdict } from "../rules/verdict";
import type { Files, Lesson } from "./lesson";
import { CHOICES, endpointOf } from "./project";

export interface Mark {
  rule: Rule;
  /** Absent until the rule has been judged. */
  verdict?: Verdict;
}

export interface Grade {
  /** The lesson's own rules. */
  goals: Mark[];
  /** What a mend must not break. They are judged after the goals, and only if none of those fails. */
  guards: Mark[];
  state: "checking" | "solved" | "unsolved";
  /** Why the files could not be checked. */
  problem?: string;
}

export function ungraded({ rules, checksAll }: Lesson): Grade {
  const goals = rules.flatMap((id) => selectRules([id]));
  const guards = RULES.filter((rule) => !goals.includes(rule) && (checksAll || rule.level === "error"));
  const marks = (some: Rule[]): Mark[] => some.map((rule) => ({ rule }));
  return { goals: marks(goals), guards: marks(guards), state: "checking" };
}

export function fails({ verdict }: Mark): boolean {
  return verdict?.outcome === "fail";
}

interface Options {
  container: HTMLElement;
  signal: AbortSignal;
  onChange(grade: Grade): void;
}

/** Holds the learner's files to a lesson's rules, in the same check as the command's. */
export async function grade(
  lesson: Lesson,
  files: Files,
  { container, signal, onChange }: Options,
): Promise<void> {
  let current = ungraded(lesson);
  const decided = new AbortController();
  function update(change: Partial<Grade>): void {
    current = { ...current, ...change };
    if (!signal.aborted) onChange(current);
  }
  function onVerdict(rule: Rule, verdict: Verdict): void {
    if (decided.signal.aborted) return;
    const marked = (marks: Mark[]): Mark[] =>
      marks.map((mark) => (mark.rule === rule ? { rule, verdict } : mark));
    update({ goals: marked(current.goals), guards: marked(current.guards) });
    if (current.goals.every((goal) => goal.verdict) && current.goals.some(fails)) decided.abort();
  }

  try {
    const server = await Server.connect(endpointOf(files));
    const { aborted } = await check({
      server,
      tools: await plan(server, CHOICES),
      rules: [...current.goals, ...current.guards].map(({ rule }) => rule),
      hosts: [SPEC_PROFILE],
      container,
      consent: async () => true,
      offline: true,
      onVerdict,
      signal: AbortSignal.any([signal, decided.signal]),
    }).finally(() => server.close());
    if (aborted && !decided.signal.aborted) throw new Error(aborted);
    const met = current.goals.every(({ verdict }) => verdict?.outcome === "pass");
    update({ state: met && !current.guards.some(fails) ? "solved" : "unsolved" });
  } catch (error) {
    update({ state: "unsolved", problem: messageOf(error) });
  }
}
