import { familyOf, type Level } from "../rules/rule";
import type { Report } from "./report";

/** The user's own levels, by rule or family. */
export type Levels = Record<string, Level | "off">;

export function levelOf(ruleId: string, levels: Levels = {}): Level | "off" | undefined {
  return levels[ruleId] ?? levels[familyOf(ruleId)];
}

export function withLevels(report: Report, levels?: Levels): Report {
  const results = report.results.map((result) => {
    const level = levelOf(result.rule, levels);
    return level && level !== "off" ? { ...result, level } : result;
  });
  return { ...report, results };
}
