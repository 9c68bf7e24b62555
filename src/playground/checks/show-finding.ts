import type { Finding, Report, Result } from "../../report/report";
import { snapshotsOf } from "../../report/saved";
import type { Deck } from "../state/deck.svelte";
import { Trail } from "../state/trail.svelte";

/** Puts a finding's Trace on show, at the moment when it was seen. */
export function showFinding(deck: Deck, report: Report, { rule }: Result, finding: Finding): void {
  const trace = report.traces?.[finding.trace ?? -1];
  if (!trace) return;
  deck.visit(
    new Trail(trace, [{ ...finding, rule, snapshots: snapshotsOf(report, finding) }]),
    finding.event,
  );
}
