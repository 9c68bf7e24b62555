import type { Tool } from "@modelcontextprotocol/client";
import { TYPED_MARKER } from "../../scenarios/scenario";
import { describeRequest, isRequest, methodOf, paramsOf, whileMounted } from "../../trace/queries";
import { isReadOnly } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import { pictureIn } from "../evidence";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { fail, inapplicable, pass } from "../verdict";
import { teardownReplyIn } from "./exchange";

export const keepsEdits: Rule = {
  id: "teardown/keeps-edits",
  level: "warning",
  summary: "An edit that would be saved in time is saved before the reply to teardown.",
  needs: ["code", "result"],
  notUnder: withoutTeardown,
  async judge(evidence) {
    const { baseline, editThenWait, editThenTeardown } = evidence.suite;
    const { nodes } = pictureIn(await evidence.traceOf(baseline), "final").picture;
    if (!nodes.some(({ editable }) => editable)) return inapplicable("It shows no text field.");

    const [route] = routesOut(await evidence.traceOf(editThenWait), evidence.server.tools);
    if (!route) return inapplicable("What is typed into it is not saved by itself.");
    const trace = await evidence.traceOf(editThenTeardown);
    const event = teardownReplyIn(trace);
    if (routesOut(whileMounted(trace), evidence.server.tools).length > 0) return pass();
    const message = `Given time, it saves what is typed through ${route}; torn down at once, it replies without saving. Flush pending saves in onteardown, and await them.`;
    return fail({ message, trace, event });
  },
};

/** How the typed marker left. A read-only call saves nothing. */
function routesOut(trace: Trace, tools: Tool[]): string[] {
  return trace.events.flatMap((event) => {
    if (event.kind === "marker") return event.via;
    if (event.kind !== "message" || event.from !== "view" || !isRequest(event)) return [];
    const reads =
      methodOf(event) === "resources/read" ||
      isReadOnly(tools.find(({ name }) => name === dig(paramsOf(event), "name")));
    return !reads && JSON.stringify(event.message).includes(TYPED_MARKER) ? describeRequest(event) : [];
  });
}
