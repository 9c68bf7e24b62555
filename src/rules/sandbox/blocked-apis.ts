import { between, eventsOf, sentBy } from "../../trace/queries";
import type { BlockedApi } from "../../trace/trace";
import { ordinaryTraces } from "../evidence";
import type { Rule } from "../rule";
import { failAt, inapplicable, OUR_DOING, worst } from "../verdict";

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
  summary: "The View does not rely on dialogs, pop-ups or links that a sandbox swallows.",
  needs: "runs",
  async judge(evidence) {
    const traces = await ordinaryTraces(evidence);
    const failures = traces.flatMap((trace) =>
      eventsOf(trace, "blocked-api").flatMap((event) => {
        const { instead, allowedBy } = REPLACEMENTS[event.api];
        const alsoAsksHost = sentBy(trace, "view", instead).some(({ viewMs }) => viewMs === event.viewMs);
        if ((instead && alsoAsksHost) || (allowedBy && evidence.host[allowedBy])) return [];
        const click = eventsOf(between(trace, undefined, event), "click").at(-1);
        const mend = instead ? `Send ${instead} instead.` : "Ask or tell the user inside the View.";
        return failAt(
          trace,
          event,
          `It uses ${event.api}${click ? ` on a click on ${click.target}` : ""}, which does nothing in a sandbox. ${mend}`,
          click ? ["unsupported"] : OUR_DOING,
        );
      }),
    );
    const exercised = traces.some(
      (trace) => eventsOf(trace, "click").length + eventsOf(trace, "blocked-api").length > 0,
    );
    return exercised
      ? worst(failures)
      : inapplicable("It has nothing to click, and uses none of them by itself.");
  },
};
