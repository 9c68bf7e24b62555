import type { Scenario } from "../../scenarios/scenario";
import { withoutPermissions } from "../../scenarios/variants";
import { between, eventsOf, whileMounted } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import { distinct } from "../../values/lists";
import { basicScenarios, withContinuations } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { describeError } from "../thrown";
import { failIfAny, inapplicable, type Fault } from "../verdict";

type Use = EventOf<"permission">;

/** How browsers word a refusal, also when the View passes it on in an error of its own. */
const REFUSAL =
  /^(NotAllowed|GeolocationPosition)Error\b|permissions? policy|permission denied|denied geolocation/i;

export const permissions: Rule = {
  id: "sandbox/permissions",
  level: "warning",
  summary: "The View declares the permissions that it uses, and can do without them.",
  needs: ["code"],
  async judge(evidence) {
    const faults: Fault[] = [];
    let usesAny = false;
    for (const scenario of await withContinuations(evidence, basicScenarios(evidence))) {
      const trace = await evidence.attempt(scenario);
      const uses = usesIn(trace);
      usesAny ||= uses.length > 0;
      faults.push(...uses.flatMap((use) => undeclared(use, trace, evidence)));
      if (uses.length > 0)
        faults.push(...uncaughtRefusals(await traceWithoutPermissions(scenario, trace, evidence)));
    }
    if (!usesAny)
      return inapplicable("It was not seen to use the clipboard, camera, microphone or location.");
    const remark = evidence.server.standIn
      ? "An HTML file has no metadata. Its server must declare what it uses in _meta.ui.permissions."
      : undefined;
    // Each row of a list may have its own button with the same fault, so equal messages are reported once.
    return failIfAny(
      distinct(faults, ({ message }) => message),
      remark,
    );
  },
};

function usesIn(trace: Trace): Use[] {
  return eventsOf(whileMounted(trace), "permission");
}

/** The events that follow a call, up to the user's next action. */
function eventsAfter(use: Use, trace: Trace): Trace {
  const later = between(whileMounted(trace), use);
  return between(later, undefined, eventsOf(later, "action")[0]);
}

function undeclared(use: Use, trace: Trace, { view, server }: Evidence): Fault | [] {
  const { permission, api } = use;
  const fault = { trace, event: use, needs: [] };
  if (permission === "clipboardRead") {
    const message = `It calls ${api}, but MCP Apps has no permission for reading the clipboard, so the browser refuses. Listen for the paste event instead.`;
    return { ...fault, message };
  }
  if (server.standIn || dig(view.meta.permissions, permission)) return [];
  // document.execCommand("copy") needs no permission, so a View that falls back on it still copies the text.
  const fallsBack =
    permission === "clipboardWrite" && eventsOf(eventsAfter(use, trace), "copy-command").length > 0;
  if (fallsBack) return [];
  const message = `It calls ${api}, but its resource does not ask for the permission ${permission}, so the browser refuses. Add ${permission}: {} to _meta.ui.permissions on the resource.`;
  return { ...fault, message };
}

/**
 * Returns a Trace in which the View has none of the permissions that it uses. If the host granted none of them
 * anyway, that is the given Trace.
 */
async function traceWithoutPermissions(scenario: Scenario, trace: Trace, evidence: Evidence): Promise<Trace> {
  const granted = usesIn(trace).some(({ permission }) => permission in scenario.setting.permissions);
  return granted ? evidence.attempt(withoutPermissions(scenario)) : trace;
}

function uncaughtRefusals(trace: Trace): Fault[] {
  const faults = usesIn(trace).flatMap((use): Fault | [] => {
    const event = eventsOf(eventsAfter(use, trace), "error").find(({ message }) => REFUSAL.test(message));
    if (!event) return [];
    const message = `When the host does not let it call ${use.api}, it throws, and the user is told nothing. A host or its user may refuse any permission: catch the error, and say so in the View.\n${describeError(event)}.`;
    return { message, trace, event, needs: [] };
  });
  return distinct(faults, ({ event }) => String(event?.index));
}
