// A page that grades the lessons' own files, with no editor and no stage. The browser specs open it.
import type { Report } from "../report/report";
import type { Grade } from "./grade";

/** What to judge: the lesson's rules, its tasks, both, or all that the tutorial checks. */
type Depth = "rules" | "tasks" | "goals" | "all";

interface Graded extends Pick<Grade, "state">, Pick<Report, "results"> {
  /** What the learner would be told. */
  message?: string;
}

async function gradeLesson(slug: string, edits: Record<string, string>, depth: Depth): Promise<Graded> {
  // These are imported lazily, because static imports would split the chunks that the other pages load at startup.
  const [{ goalsOf, grade, firstProblemIn, rulesOf }, { LESSONS }] = await Promise.all([
    import("./grade"),
    import("./lessons"),
  ]);
  const lesson = LESSONS.find((each) => each.slug === slug);
  if (!lesson) throw new Error(`There is no lesson "${slug}".`);
  const rules = {
    rules: goalsOf({ ...lesson, tasks: [] }),
    tasks: lesson.tasks,
    goals: goalsOf(lesson),
    all: rulesOf(lesson),
  }[depth];
  const container = document.querySelector("main") as HTMLElement;
  const { state, report } = await grade(lesson, { ...lesson.files, ...edits }, { container, rules });
  const message = report.aborted ?? firstProblemIn(report, lesson)?.findings[0]?.message;
  return { state, message, results: report.results };
}

Object.assign(window, { gradeLesson });
