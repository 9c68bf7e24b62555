import { between, eventsOf, heightReports } from "../../trace/queries";
import type { Evidence } from "../rule";
import { usualScreens } from "../screens";
import type { Fault } from "../verdict";
import { leftInline, TOLERANCE } from "./inline";

/** The explored screens that are taller than the height which the View has last reported. */
export async function clippedScreens(evidence: Evidence): Promise<Fault[]> {
  return (await usualScreens(evidence)).flatMap(({ scenario, trace, event }) => {
    const earlier = between(trace, undefined, event);
    const height = heightReports(earlier).at(-1)?.height;
    const { inkBottom, flowBottom = 0, frameHeight } = event.picture;
    // A menu or a tooltip may float past the end of the page.
    const bottom = Math.min(inkBottom, flowBottom);
    if (height === undefined || leftInline(earlier) || bottom <= height + TOLERANCE) return [];
    // A View may stop at the container's maximum, and scroll from there. A crashed View cannot report.
    const capped = frameHeight < height || height >= (scenario.setting.container.maxHeight ?? Infinity);
    if (capped || eventsOf(earlier, "error").length > 0) return [];
    const message = `It has last reported ${height} px, but its content now ends at ${bottom} px. Report again after every change, as a ResizeObserver on the document does.`;
    return { message, trace, event };
  });
}
