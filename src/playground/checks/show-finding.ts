import type { Finding, Report, Result } from "../../report/report";
import { snapshotsOf } from "../../report/saved";
import type { Timeline } from "../state/timeline.svelte";
import { TraceCursor } from "../state/trace-cursor.svelte";

/** Puts a finding's Trace on show, at the moment when it was seen. */
export function showFinding(timeline: Timeline, report: Report, { rule }: Result, finding: Finding): void {
  const trace = report.traces?.[finding.trace ?? -1];
  if (!trace) return;
  timeline.showSaved(
    new TraceCursor(trace, [{ ...finding, rule, snapshots: snapshotsOf(report, finding) }]),
    finding.event,
  );
}
