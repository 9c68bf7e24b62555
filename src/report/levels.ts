import { familyOf, type Level } from "../rules/rule";
import type { Report, Result } from "./report";

/** The user's own levels, by rule or family. */
export type Levels = Record<string, Level | "off">;

export function levelOf(ruleId: string, levels: Levels = {}): Level | "off" | undefined {
  return levels[ruleId] ?? levels[familyOf(ruleId)];
}

/** A failure that rests on a disputed fact is a warning at most, whoever sets its rule's level. */
export function atLevel(result: Result, level: Level): Result {
  return { ...result, level: result.disputed && level === "error" ? "warning" : level };
}

export function withLevels(report: Report, levels?: Levels): Report {
  const results = report.results.map((result) => {
    const level = levelOf(result.rule, levels);
    return level && level !== "off" ? atLevel(result, level) : result;
  });
  return { ...report, results };
}
