import { unstyled } from "../../scenarios/variants";
import { describeNode } from "../../trace/picture";
import { pictureEvent } from "../../trace/queries";
import { findView } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";

/** Far below what accessibility asks for: this is about text that cannot be read at all. */
const MIN_CONTRAST = 1.7;

export const legible: Rule = {
  id: "context/legible",
  level: "warning",
  summary: "Text can be read in both themes, with and without style variables.",
  needs: "result",
  async judge(evidence) {
    const { baseline, dark } = evidence.suite;
    const usesVariables = findView(evidence.discovery, evidence.tool).view?.html.includes("var(--color-");
    const scenarios = [baseline, dark, ...(usesVariables ? [unstyled(baseline), unstyled(dark)] : [])];
    for (const scenario of scenarios) {
      const trace = await evidence.traceOf(scenario);
      const final = pictureEvent(trace, "final");
      const faint = final?.picture.nodes.find(
        ({ text, contrast = Infinity }) => contrast < MIN_CONTRAST && /[\p{L}\p{N}]{2}/u.test(text),
      );
      if (!faint) continue;
      const { theme, styles } = scenario.setting.context;
      const mend = styles
        ? "Take text and background colours from the same source: both from the theme, or both fixed."
        : "Give each variable a fallback that follows the theme.";
      const host = `a ${theme} host${styles ? "" : " that sends no style variables"}`;
      return failAt(
        trace,
        final,
        `On ${host}, ${excerpt(describeNode(faint))} has a contrast of ${faint.contrast} to 1. ${mend}`,
      );
    }
    return pass();
  },
};
