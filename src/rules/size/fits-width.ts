import { describeNode } from "../../trace/picture";
import { lastActionBefore } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { narrowDarkScreens, type Screen } from "../screens";
import { fail, failIfAny, type Fault } from "../verdict";
import { TOLERANCE } from "./inline";

export const fitsWidth: Rule = {
  id: "size/fits-width",
  level: "warning",
  summary: "The page does not overflow sideways on a phone.",
  needs: ["code", "result", "answers", "styles", "images", "fonts"],
  async judge(evidence) {
    const { moves } = evidence.suite;
    const trace = await evidence.traceOf(moves);
    const first = faultOn({ scenario: moves, trace, event: pictureIn(trace, "final") });
    if (first) return fail(first);
    // A tooltip may stick out for as long as it shows, and a phone has no pointer to hover with.
    const screens = (await narrowDarkScreens(evidence)).filter(
      (screen) => lastActionBefore(screen.trace, screen.event)?.path.at(-1)?.do !== "hover",
    );
    return failIfAny(screens.flatMap((screen) => faultOn(screen) ?? []));
  },
};

function faultOn({ scenario, trace, event }: Screen): Fault | undefined {
  const { overflowWidth, nodes, furthest } = event.picture;
  if (overflowWidth <= TOLERANCE) return undefined;
  const frameWidth = scenario.setting.container.width;
  const culprit = nodes.find(({ path }) => path === furthest);
  const named = culprit ? ` The element that sticks out furthest is ${excerpt(describeNode(culprit))}.` : "";
  const message = `In a frame of ${frameWidth} px the page is ${frameWidth + overflowWidth} px wide.${named} Use max-width, let text wrap, and give a wide table a scroller of its own.`;
  return { message, trace, event };
}
