import { emptyReport, type Finding, type Report } from "./report";

/** One Report from those of several targets, each part marked with its target's name. */
export function mergeReports(parts: { target?: string; report: Report }[]): Report {
  const merged = { ...emptyReport(), traces: [] as NonNullable<Report["traces"]> };
  for (const { target, report } of parts) {
    const offset = merged.traces.length;
    const moved = ({ trace, against, ...finding }: Finding): Finding => ({
      ...finding,
      ...(trace !== undefined && { trace: trace + offset }),
      ...(against && { against: { ...against, trace: against.trace + offset } }),
    });
    merged.results.push(
      ...report.results.map((result) => ({ ...result, target, findings: result.findings.map(moved) })),
    );
    merged.inputs.push(...report.inputs.map((input) => ({ ...input, target })));
    if (report.coverage)
      (merged.coverage ??= []).push(...report.coverage.map((each) => ({ ...each, target })));
    if (report.unmounted)
      (merged.unmounted ??= []).push(...report.unmounted.map((each) => ({ ...each, target })));
    merged.traces.push(...(report.traces ?? []));
    merged.unconsented = [...new Set([...merged.unconsented, ...report.unconsented])];
    if (report.aborted !== undefined)
      merged.aborted = [merged.aborted, [target, report.aborted].filter(Boolean).join(": ")]
        .filter(Boolean)
        .join("\n");
  }
  return merged;
}
