import type { Scenario } from "../scenarios/scenario";
import { reseeded } from "../scenarios/variants";
import { diffPictures, VolatileNodes } from "../trace/picture-diff";
import { pictureOf } from "../trace/queries";
import type { PictureLabel, Trace } from "../trace/trace";
import { pictureIn } from "./evidence";
import type { Evidence } from "./rule";
import { fail, type Verdict } from "./verdict";

/**
 * Lists how a picture in `other` differs from the baseline scenario's final picture. It leaves out whatever
 * changes by itself or depends on random numbers. The list is empty if the pictures agree.
 */
export async function settledDiff(
  evidence: Evidence,
  baseline: Scenario,
  other: Trace,
  { label = "final", ignoreSizes }: { label?: PictureLabel; ignoreSizes?: boolean } = {},
): Promise<string[]> {
  const base = await evidence.traceOf(baseline);
  const [expected, actual] = [pictureIn(base, "final").picture, pictureIn(other, label).picture];

  const unsteady = new VolatileNodes();
  for (const trace of [base, other]) {
    const [final, later] = [pictureOf(trace, "final"), pictureOf(trace, "later")];
    if (final && later) unsteady.learn(final, later);
  }
  if (ignoreSizes) unsteady.learnResized(expected, actual);
  if (diffPictures(expected, actual, unsteady).length === 0) return [];

  const control = pictureIn(await evidence.traceOf(reseeded(baseline)), "final").picture;
  return diffPictures(expected, actual, unsteady.learn(expected, control));
}

interface Mismatch {
  /** The Trace whose final picture was expected. A report shows the two side by side. */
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
): Verdict {
  return fail({
    message: [message, ...diff].join("\n"),
    trace: found,
    event: pictureIn(found, label),
    expected,
  });
}
