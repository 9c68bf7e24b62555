import type { Tool } from "@modelcontextprotocol/client";
import { alongPath, withoutCaseSteps } from "../../scenarios/exploring";
import { TYPED_MARKER, type Scenario, type Step } from "../../scenarios/scenario";
import { TEARDOWN, wait } from "../../scenarios/steps";
import { AFTER_TEARDOWN_MS } from "../../scenarios/suite";
import type { Action } from "../../trace/action";
import { placeOf } from "../../trace/picture";
import {
  describeRequest,
  isRequest,
  lastActionBefore,
  methodOf,
  paramsOf,
  whileMounted,
} from "../../trace/queries";
import { isReadOnly } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import { pictureIn } from "../evidence";
import { withoutTeardown } from "../host-limits";
import type { Evidence, Rule } from "../rule";
import { usualScreens } from "../screens";
import { fail, inapplicable, pass } from "../verdict";
import { teardownReplyIn } from "./exchange";

/** Each screen costs up to two mounts. */
const MAX_SCREENS = 4;

export const keepsEdits: Rule = {
  id: "teardown/keeps-edits",
  level: "warning",
  summary: "An edit that is waiting to be saved is saved before the reply to teardown.",
  needs: ["code", "result"],
  notUnder: withoutTeardown,
  async judge(evidence) {
    const paths = await pathsToFields(evidence);
    if (paths.length === 0) return inapplicable("It shows no text field.");
    let saves = false;
    for (const [index, path] of paths.entries()) {
      const typing = (name: string, then: Step): Scenario => ({
        ...alongPath(evidence.suite.clicks, name, path, [{ do: "type" }, then]),
        name: index > 0 ? `${name}-${index + 1}` : name,
      });
      // If a path cannot be followed a second time, the rule can still pass on the other paths.
      const play = path.length > 0 ? evidence.followUp : evidence.traceOf;
      const [route] = saveRoutesIn(
        await play(typing("edit-then-wait", wait(AFTER_TEARDOWN_MS))),
        evidence.server.tools,
      );
      if (!route) continue;
      saves = true;
      const trace = await evidence.traceOf(typing("edit-then-teardown", TEARDOWN));
      const event = teardownReplyIn(trace);
      if (saveRoutesIn(whileMounted(trace), evidence.server.tools).length > 0) continue;
      const message = `Given time, it saves what is typed through ${route}; torn down at once, it replies without saving. Flush pending saves in onteardown, and await them.`;
      return fail({ message, trace, event });
    }
    return saves ? pass() : inapplicable("What is typed into it is not saved by itself.");
  },
};

/** The way to each screen that has text fields which no earlier one had. */
async function pathsToFields(evidence: Evidence): Promise<Action[][]> {
  const trace = await evidence.traceOf(evidence.suite.baseline);
  const screens = [{ trace, event: pictureIn(trace, "final") }, ...(await usualScreens(evidence))];
  const seen = new Set<string>();
  const paths = screens.flatMap(({ trace, event }) => {
    const fields = event.picture.nodes.filter(({ editable }) => editable).map(placeOf);
    if (fields.every((field) => seen.has(field))) return [];
    for (const field of fields) seen.add(field);
    return [withoutCaseSteps(evidence.suite.clicks, lastActionBefore(trace, event)?.path ?? [])];
  });
  return paths.slice(0, MAX_SCREENS);
}

/** Lists the ways by which the View saved the typed marker. A read-only call does not count as saving. */
function saveRoutesIn(trace: Trace, tools: Tool[]): string[] {
  return trace.events.flatMap((event) => {
    if (event.kind === "marker") return event.via;
    if (event.kind !== "message" || event.from !== "view" || !isRequest(event)) return [];
    const reads =
      methodOf(event) === "resources/read" ||
      isReadOnly(tools.find(({ name }) => name === dig(paramsOf(event), "name")));
    return !reads && JSON.stringify(event.message).includes(TYPED_MARKER) ? describeRequest(event) : [];
  });
}
