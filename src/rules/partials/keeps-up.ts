import { variant } from "../../scenarios/variants";
import { between, partialsOf, replyTo, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { pictureIn } from "../evidence";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { fail, inapplicable, pass } from "../verdict";

const MAX_LAG_MS = 1500;
/** Heavy computation is measured in real time, which is longer on a busy machine, so these limits are generous. */
const MAX_WORK_MS = 3000;
const MAX_WORK_RATIO = 4;

interface Lag {
  viewMs: number;
  workMs: number;
}

export const keepsUp: Rule = {
  id: "partials/keeps-up",
  level: "warning",
  summary: "Rendering does not queue up behind a fast stream.",
  needs: ["code", "answers"],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const { baseline, burst } = evidence.suite;
    const usual = lagOf(await evidence.traceOf(baseline));
    const isOverworked = (lag?: Lag): boolean =>
      !!lag && !!usual && lag.workMs > MAX_WORK_MS && lag.workMs > usual.workMs * MAX_WORK_RATIO;
    let rushed = await evidence.traceOf(burst);
    // Other mounts may have been taking the processor meanwhile.
    if (isOverworked(lagOf(rushed)))
      rushed = await evidence.traceOf(variant(burst, "alone", { alone: true }));
    const lag = lagOf(rushed);
    if (!usual || !lag)
      return inapplicable("The recorded stream was cut off, so no input follows the partials.");

    const viewLagMs = lag.viewMs - usual.viewMs;
    if (viewLagMs <= MAX_LAG_MS && !isOverworked(lag)) return pass();
    const behind =
      viewLagMs > MAX_LAG_MS ? `${(viewLagMs / 1000).toFixed(1)} s` : `over ${MAX_WORK_MS / 1000} s`;
    const message = `After ${partialsOf(rushed).length} partials at once, its final picture comes ${behind} later than without them. Draw only the newest arguments, and skip the rest.`;
    return fail({ message, trace: rushed, event: pictureIn(rushed, "later") });
  },
};

/**
 * Measures the time from the input to the last change of the picture, both on the View's clock and in real time.
 * The real time leaves out waiting for the server.
 */
function lagOf(trace: Trace): Lag | undefined {
  const [input] = sentBy(trace, "host", "ui/notifications/tool-input");
  const end = pictureIn(trace, "later");
  if (!input) return undefined;
  const during = between(trace, input, end);
  const waited = sentBy(during, "host")
    .filter(({ to }) => to === "server")
    .map((request) => (replyTo(during, request) ?? end).atMs - request.atMs);
  return {
    viewMs: Math.max(0, end.picture.changedAtMs - input.viewMs) + end.picture.spunMs,
    workMs: end.atMs - input.atMs - waited.reduce((sum, ms) => sum + ms, 0),
  };
}
