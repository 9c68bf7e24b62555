import type { Finding, Report, Result } from "../../report/report";
import { snapshotsOf } from "../../report/saved";
import type { Timeline } from "../state/timeline.svelte";
import { TraceCursor } from "../state/trace-cursor.svelte";

/** Shows a finding's Trace, at the event where the finding was made. */
export function showFinding(timeline: Timeline, report: Report, { rule }: Result, finding: Finding): void {
  const trace = report.traces?.[finding.trace ?? -1];
  if (!trace) return;
  timeline.showSaved(
    new TraceCursor(trace, [{ ...finding, rule, snapshots: snapshotsOf(report, finding) }]),
    finding.event,
  );
}
