// Lessons are tests: each is played in the tutorial's own page, before and after its mend.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { parseLessonText } from "../src/tutorial/lesson";
import { button, test } from "./support/playground";
import { markOf, openLesson, standing } from "./support/tutorial";

const FOLDER = "src/tutorial/lessons";
const CHECK = { timeout: 90_000 };
/** An unknown outcome could hide a failure. */
const ALL_KNOWN = / \d+ passed(, \d+ inapplicable)?$/.source;

// At this width the stage is out of sight, so no time goes into painting it.
test.use({ viewport: { width: 390, height: 640 } });

for (const name of readdirSync(FOLDER)) {
  const { rules, checksAll } = parseLessonText(readFileSync(`${FOLDER}/${name}/index.md`, "utf8"));
  const slug = name.replace(/^\d+-/, "");

  if (rules.length > 0) {
    test(`${name} fails ${rules.join(" and ")}, and once mended no error-level rule`, async ({
      page,
      site,
    }) => {
      await openLesson(page, site, slug);
      await button(page, "Show the solution").click();
      for (const rule of rules)
        await expect(markOf(page, rule)).toHaveAccessibleName(/^(error|warning)$/, CHECK);
      await button(page, "Use it").click();
      for (const rule of rules) await expect(markOf(page, rule)).toHaveAccessibleName("pass", CHECK);
      await expect(standing(page)).toHaveText(new RegExp(`^Mended${ALL_KNOWN}`), CHECK);
    });
  }
  if (checksAll) {
    test(`${name} has an app that passes every rule`, async ({ page, site }) => {
      await openLesson(page, site, slug);
      await expect(standing(page)).toHaveText(new RegExp(`^No rule fails${ALL_KNOWN}`), CHECK);
    });
  }
}
