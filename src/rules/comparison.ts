import type { Scenario } from "../scenarios/scenario";
import { reseeded } from "../scenarios/variants";
import { diffPictures, Unsteady } from "../trace/picture-diff";
import { pictureEvent, pictureOf } from "../trace/queries";
import type { Caveat, PictureLabel, Trace } from "../trace/trace";
import type { Evidence } from "./rule";
import { failAt, type Verdict } from "./verdict";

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

interface Mismatch {
  /** The run whose final picture was expected. A report shows the two side by side. */
  expected: Trace;
  found: Trace;
  /** The picture of `found` that differs. */
  label?: PictureLabel;
  diff: string[];
}

/** A failure at a picture that is not the expected one, with the diff under the message. */
export function failOnMismatch(
  { expected, found, label = "final", diff }: Mismatch,
  message: string,
  doubts?: Caveat["cause"][],
): Verdict {
  const verdict = failAt(found, pictureEvent(found, label), [message, ...diff].join("\n"), doubts);
  return {
    ...verdict,
    findings: verdict.findings.map((finding) => ({ ...finding, comparedWith: expected })),
  };
}
