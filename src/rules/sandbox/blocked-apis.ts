import { narrate } from "../../trace/action";
import { eventsOf, lastActionBefore, sentBy } from "../../trace/queries";
import type { BlockedApi } from "../../trace/trace";
import { attempts, basicScenarios } from "../evidence";
import type { Rule } from "../rule";
import { failIfAny, inapplicable, type Fault } from "../verdict";

const POPUP = { instead: "ui/open-link", allowedBy: "allowsPopups" } as const;
const REPLACEMENTS: Record<
  BlockedApi,
  { instead?: string; allowedBy?: "allowsPopups" | "allowsDownloadLinks" }
> = {
  alert: {},
  confirm: {},
  prompt: {},
  "window.open": POPUP,
  "a link to a new tab": POPUP,
  "a link that leaves the page": { instead: "ui/open-link" },
  "a download link": { instead: "ui/download-file", allowedBy: "allowsDownloadLinks" },
};

export const blockedApis: Rule = {
  id: "sandbox/blocked-apis",
  level: "warning",
  summary: "The View does not rely on dialogs, pop-ups or links that a sandbox blocks.",
  needs: ["code"],
  async judge(evidence) {
    const traces = await attempts(evidence, basicScenarios(evidence));
    const faults = traces.flatMap((trace) =>
      eventsOf(trace, "blocked-api").flatMap((event): Fault | [] => {
        const { instead, allowedBy } = REPLACEMENTS[event.api];
        const alsoAsksHost = sentBy(trace, "view", instead).some(({ viewMs }) => viewMs === event.viewMs);
        if ((instead && alsoAsksHost) || (allowedBy && evidence.host[allowedBy])) return [];
        const action = lastActionBefore(trace, event)?.path.at(-1);
        const advice = instead ? `Send ${instead} instead.` : "Ask or tell the user inside the View.";
        const message = `It uses ${event.api}${action ? ` when ${narrate(action)}` : ""}, which does nothing in a sandbox. ${advice}`;
        return { message, trace, event };
      }),
    );
    const exercised = traces.some(
      (trace) => eventsOf(trace, "action").length + eventsOf(trace, "blocked-api").length > 0,
    );
    return exercised
      ? failIfAny(faults)
      : inapplicable("It has nothing to click, and uses no dialog, pop-up or link by itself.");
  },
};
