// Answers that the user gives for a View's own calls, so that it needs no backend.
import { isObject, type JsonObject } from "../values/json";

/** By the name of a tool, or the URI of a resource. An answer without `args` serves any call. */
export type GivenAnswers = Record<string, { args?: JsonObject; result: JsonObject }[]>;

/**
 * Finds the answer to a call: one with exactly its arguments, or else the first whose `args` are a subset of
 * them.
 */
export function givenAnswer(
  answers: GivenAnswers | undefined,
  name: string,
  input: JsonObject = {},
): JsonObject | undefined {
  const candidates = answers && Object.hasOwn(answers, name) ? (answers[name] ?? []) : [];
  const exact = candidates.find(({ args = {} }) => isPartOf(args, input) && isPartOf(input, args));
  return (exact ?? candidates.find(({ args = {} }) => isPartOf(args, input)))?.result;
}

function isPartOf(part: unknown, whole: unknown): boolean {
  if (!isObject(part) || !isObject(whole)) return JSON.stringify(part) === JSON.stringify(whole);
  return Object.entries(part).every(([key, value]) => isPartOf(value, whole[key]));
}
