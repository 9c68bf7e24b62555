import { unstyled } from "../../scenarios/variants";
import { describeNode } from "../../trace/picture";
import { excerpt } from "../../values/excerpt";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { narrowDarkScreens, usualScreens, type Screen } from "../screens";
import { fail, failIfAny, type Fault } from "../verdict";

/** Far below what accessibility asks for: this is about text that cannot be read at all. */
const MIN_CONTRAST = 1.7;

export const legible: Rule = {
  id: "context/legible",
  level: "warning",
  summary: "Text can be read in both themes, with and without style variables.",
  needs: ["code", "result", "answers", "styles", "images", "colour-scheme"],
  async judge(evidence) {
    const { baseline, dark } = evidence.suite;
    const usesVariables = baseline.setting.context.styles && evidence.view.html.includes("var(--color-");
    const scenarios = [baseline, dark, ...(usesVariables ? [unstyled(baseline), unstyled(dark)] : [])];
    for (const scenario of scenarios) {
      const trace = await evidence.traceOf(scenario);
      const fault = faultOn({ scenario, trace, event: pictureIn(trace, "final") });
      if (fault) return fail(fault);
    }
    const screens = [...(await usualScreens(evidence)), ...(await narrowDarkScreens(evidence))];
    return failIfAny(screens.flatMap((screen) => faultOn(screen) ?? []));
  },
};

function faultOn({ scenario, trace, event }: Screen): Fault | undefined {
  const faint = event.picture.nodes.find(
    ({ text, contrast = Infinity }) => contrast < MIN_CONTRAST && /[\p{L}\p{N}]{2}/u.test(text),
  );
  if (!faint) return undefined;
  const { theme, styles } = scenario.setting.context;
  const advice = styles
    ? "Take text and background colours from the same source: both from the theme, or both fixed."
    : "Give each variable a fallback that follows the theme.";
  const host = `a ${theme} host${styles ? "" : " that sends no style variables"}`;
  const message = `On ${host}, ${excerpt(describeNode(faint))} has a contrast of ${faint.contrast} to 1. ${advice}`;
  return { message, trace, event };
}
