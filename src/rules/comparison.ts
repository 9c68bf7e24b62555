import type { Scenario } from "../scenarios/scenario";
import { reseeded } from "../scenarios/variants";
import { diffPictures, Unsteady } from "../trace/picture-diff";
import { pictureOf } from "../trace/queries";
import type { PictureLabel, Trace } from "../trace/trace";
import type { Evidence } from "./rule";

/**
 * How a picture in `other` differs from the final one of the baseline, leaving out what moves by itself and what
 * is down to chance. Empty if they agree, or if either is missing.
 */
export async function settledDiff(
  evidence: Evidence,
  baseline: Scenario,
  other: Trace,
  { label = "final", ignoreSizes }: { label?: PictureLabel; ignoreSizes?: boolean } = {},
): Promise<string[]> {
  const base = await evidence.traceOf(baseline);
  const [expected, actual] = [pictureOf(base, "final"), pictureOf(other, label)];
  if (!expected || !actual) return [];

  const unsteady = new Unsteady();
  for (const trace of [base, other]) {
    const [final, later] = [pictureOf(trace, "final"), pictureOf(trace, "later")];
    if (final && later) unsteady.learn(final, later);
  }
  if (ignoreSizes) unsteady.learnResized(expected, actual);
  if (diffPictures(expected, actual, unsteady).length === 0) return [];

  const control = await evidence.traceOf(reseeded(baseline));
  return diffPictures(expected, actual, unsteady.learn(expected, pictureOf(control, "final") ?? expected));
}
