import { getViewDisplayModes, type McpUiAppCapabilities } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Scenario } from "../../scenarios/scenario";
import { beforePicture, picture, SETTLE_MS, wait } from "../../scenarios/steps";
import { variant } from "../../scenarios/variants";
import { describeControl, type Side } from "../../trace/picture";
import { paramsOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig, stringAt } from "../../values/json";
import { distinct } from "../../values/lists";
import { attempts, basicScenarios, pictureIn, viewportIn } from "../evidence";
import { withoutInsets } from "../host-limits";
import type { Evidence, Rule } from "../rule";
import { leftInline } from "../size/inline";
import { failIfAny, type Fault } from "../verdict";
import { underInsets } from "./under-insets";

export const safeArea: Rule = {
  id: "context/safe-area",
  level: "warning",
  summary: "No control or text is stuck under the host's safe-area insets.",
  needs: ["code", "result", "answers", "styles"],
  notUnder: withoutInsets,
  async judge(evidence) {
    const { suite, host, traceOf } = evidence;
    const insets = host.safeAreaInsets;
    const inline = await traceOf(suite.inline(suite.plain));
    // An inline View scrolls with the chat, which brings it out from under the bars above and below.
    const faults = leftInline(inline) ? [] : faultsIn(inline, "Inline", { ...insets, top: 0, bottom: 0 });
    if (faults.length > 0 || !(await offersFullscreen(evidence, inline))) return failIfAny(faults);
    return failIfAny(faultsIn(await traceOf(inFullscreen(evidence)), "In fullscreen", insets));
  },
};

/** Whether the View is to be judged in fullscreen. It is not if it neither declares that mode nor asks for it. */
async function offersFullscreen(evidence: Evidence, trace: Trace): Promise<boolean> {
  if (!evidence.host.displayModes.includes("fullscreen")) return false;
  const [initialize] = sentBy(trace, "view", "ui/initialize");
  const capabilities = dig(initialize?.message, "params", "appCapabilities") as McpUiAppCapabilities;
  const declared = getViewDisplayModes(evidence.view.meta, capabilities);
  if (declared) return declared.includes("fullscreen");
  if (evidence.suite.plain.setting.context.displayMode === "fullscreen") return true;
  return (await attempts(evidence, basicScenarios(evidence)))
    .flatMap((each) => sentBy(each, "view", "ui/request-display-mode"))
    .some((request) => stringAt(paramsOf(request), "mode") === "fullscreen");
}

/**
 * The scenario that switches to fullscreen once the View has drawn. A host that sends no context changes starts
 * the View in fullscreen instead.
 */
function inFullscreen({ suite: { plain }, host: { contextChanges } }: Evidence): Scenario {
  const { setting } = plain;
  if (setting.context.displayMode === "fullscreen") return plain;
  return variant(plain, "fullscreen", {
    contextChanges,
    steps: [
      ...beforePicture(plain.steps, "final"),
      { do: "display", mode: "fullscreen" },
      wait(SETTLE_MS),
      picture("final"),
    ],
    ...(contextChanges === "none" && {
      setting: { ...setting, context: { ...setting.context, displayMode: "fullscreen" } },
    }),
  });
}

/** Gives one fault for each side, since each side needs its own padding. */
function faultsIn(trace: Trace, where: string, insets: Record<Side, number>): Fault[] {
  const event = pictureIn(trace, "final");
  const covered = underInsets(event.picture, viewportIn(trace, event), insets);
  return distinct(covered, ({ side }) => side).map(({ node, side }) => {
    const others = covered.filter((each) => each.side === side).length - 1;
    const message =
      `${where}, ${excerpt(describeControl(node))} lies under the ${side} inset of ${insets[side]} px, where the host or the device covers it, and no scrolling brings it out. ` +
      (others > 0 ? `The same holds for ${others} more. ` : "") +
      `Add the host context's safeAreaInsets.${side} to the padding of the page, and to the offset of whatever is pinned to that edge.`;
    return { message, trace, event };
  });
}
