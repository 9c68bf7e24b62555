import { reseeded, type Scenario } from "../scenarios/scenario";
import { diffPictures, Unsteady } from "../trace/picture-diff";
import { pictureOf } from "../trace/queries";
import type { Trace } from "../trace/trace";
import type { Evidence } from "./rule";

/**
 * How the settled picture of `other` differs from that of the baseline, leaving out what moves by itself and
 * what is down to chance. Empty if they agree, or if either run has no picture.
 */
export async function settledDiff(evidence: Evidence, baseline: Scenario, other: Trace): Promise<string[]> {
  const base = await evidence.traceOf(baseline);
  const [expected, actual] = [pictureOf(base, "final"), pictureOf(other, "final")];
  if (!expected || !actual) return [];

  const unsteady = new Unsteady()
    .learn(expected, pictureOf(base, "later") ?? expected)
    .learn(actual, pictureOf(other, "later") ?? actual);
  if (diffPictures(expected, actual, unsteady).length === 0) return [];

  const control = await evidence.traceOf(reseeded(baseline));
  return diffPictures(expected, actual, unsteady.learn(expected, pictureOf(control, "final") ?? expected));
}
