import { eventsOf, whyHalted } from "../../trace/queries";
import { isPlaceholder } from "../../trace/tools";
import { deliveredResult, type Delivered } from "../evidence";
import type { Evidence } from "../rule";
import { inapplicable, unknown, type Verdict } from "../verdict";

/** Judges the result that the user's tool gave, which takes a successful call or `--result`. */
export async function judgeToolResult(
  evidence: Evidence,
  judge: (delivered: Delivered) => Verdict | Promise<Verdict>,
): Promise<Verdict> {
  const delivered = await deliveredResult(evidence);
  const plain = await evidence.traceOf(evidence.suite.plain);
  const missing = eventsOf(plain, "caveat").find(({ cause }) => cause === "no-result");
  if (!delivered || missing) return unknown(missing?.text ?? whyHalted(plain) ?? "The tool was not called.");
  if (isPlaceholder(delivered.result)) return inapplicable("An HTML file has no result of its own.");
  return judge(delivered);
}
