import { dig, excerpt } from "../../recording/json";
import { between, paramsOf, partialsOf, sentBy } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";

/** Names the partial that an event followed, as in "on the partial {}". */
export function afterWhichPartial(trace: Trace, event: TraceEvent): string {
  const earlier = between(trace, undefined, event);
  if (sentBy(earlier, "host", "ui/notifications/tool-input").length > 0)
    return "after the input, if partials came first";
  const partial = partialsOf(earlier).at(-1);
  return `on the partial ${excerpt(partial && dig(paramsOf(partial), "arguments"))}`;
}
