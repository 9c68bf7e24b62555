import { getViewDisplayModes, type McpUiAppCapabilities } from "@modelcontextprotocol/ext-apps/app-bridge";
import { withoutOptionalFeatures } from "../../scenarios/variants";
import { paramsOf, sentBy, type MessageEvent } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig, stringAt } from "../../values/json";
import { attempts, withContinuations } from "../evidence";
import type { Rule } from "../rule";
import { fail, inapplicable, pass } from "../verdict";

export const displayMode: Rule = {
  id: "context/display-mode",
  level: "error",
  summary: "The View requests only display modes that it declared and the host offers.",
  needs: [],
  async judge(evidence) {
    const { plain, clicks } = evidence.suite;
    if (!(await attempts(evidence, [plain, clicks])).some((trace) => modeRequests(trace).length > 0))
      return inapplicable("It requests no display mode.");

    for (const scenario of await withContinuations(evidence, [
      plain,
      clicks,
      withoutOptionalFeatures(clicks),
    ])) {
      const trace = await evidence.attempt(scenario);
      const [initialize] = sentBy(trace, "view", "ui/initialize");
      const declared: string[] | undefined = getViewDisplayModes(
        evidence.view.meta,
        dig(initialize?.message, "params", "appCapabilities") as McpUiAppCapabilities,
      );
      const offered: string[] = scenario.setting.displayModes;
      for (const { event, mode } of modeRequests(trace)) {
        if (declared && !declared.includes(mode)) {
          const message = `It requests ${mode}, but has declared only: ${declared.join(", ")}. Add the mode to its availableDisplayModes.`;
          return fail({ message, trace, event });
        }
        if (!offered.includes(mode)) {
          const message = `It requests ${mode} from a host that offers only: ${offered.join(", ")}. Check the context's availableDisplayModes first.`;
          return fail({ message, trace, event });
        }
      }
    }
    return pass();
  },
};

/**
 * The View's requests for fullscreen or pip. Going back to inline is always allowed, and a mode that does not
 * exist is left to protocol/valid-messages.
 */
function modeRequests(trace: Trace): { event: MessageEvent; mode: string }[] {
  return sentBy(trace, "view", "ui/request-display-mode")
    .map((event) => ({ event, mode: stringAt(paramsOf(event), "mode") ?? "" }))
    .filter(({ mode }) => ["fullscreen", "pip"].includes(mode));
}
