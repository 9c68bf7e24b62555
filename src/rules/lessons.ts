/** The tutorial's lessons in order, and the rules that each teaches. A test checks this against the lessons. */
export const RULES_BY_LESSON: Record<string, string[]> = {
  roles: [],
  discovery: ["server/resource", "server/metadata"],
  handshake: ["handshake/completes", "handshake/no-early-requests"],
  "input-and-result": ["result/renders", "handshake/immediate-delivery", "result/text-stays-text"],
  deltas: ["partials/progressive"],
  partials: ["partials/no-errors", "partials/no-placeholder-text"],
  "side-effects": ["partials/no-side-effects"],
  races: ["partials/converges", "partials/keeps-up"],
  size: ["size/settles", "size/reported", "size/matches-content", "size/shrinks"],
  containers: ["size/reachable", "context/display-mode"],
  theme: ["context/theme", "context/merges", "context/legible"],
  "app-tools": ["protocol/respects-capabilities", "protocol/survives-refusal"],
  messages: ["teardown/remount"],
  "cancellation-and-errors": ["result/cancel-ends-loading", "result/error-shown", "result/degraded"],
  teardown: ["teardown/keeps-edits", "teardown/responds", "teardown/handled", "teardown/quiet-after"],
  sandbox: ["sandbox/csp", "sandbox/blocked-apis"],
  "large-results": ["server/result-size", "server/text-fallback", "server/links-resolve"],
  "your-app": [],
};

interface LessonLink {
  label: string;
  /** Relative to the playground. */
  url: string;
}

export function lessonOn(ruleId: string): LessonLink | undefined {
  const slugs = Object.keys(RULES_BY_LESSON);
  const index = Object.values(RULES_BY_LESSON).findIndex((rules) => rules.includes(ruleId));
  return index < 0
    ? undefined
    : { label: `Lesson ${index + 1} of the tutorial`, url: `tutorial.html#${slugs[index]}` };
}
