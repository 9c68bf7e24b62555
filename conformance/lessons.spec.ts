// Lessons are tests: each is played in the tutorial's own page, before and after its mend.
import { readdirSync, readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "../src/driver/site";
import { parseLessonText } from "../src/tutorial/lesson";
import { button } from "./support/playground";
import { DEAR, THOROUGH } from "./support/thorough";
import { CHECK, markOf, openLesson, standing } from "./support/tutorial";

const FOLDER = "src/tutorial/lessons";
/** An unknown outcome could hide a failure. */
const ALL_KNOWN = / \d+ passed(, \d+ inapplicable)?$/.source;

const test = base.extend({
  /** One page for all of a worker's lessons, as a learner has. It is narrow, so that the stage rests. */
  tutorial: [
    async ({ browser }, use) => {
      const site = await serveSite("dist/site", { sockets: {}, requests: {} });
      const page = await browser.newPage({ viewport: { width: 390, height: 640 }, colorScheme: null });
      await use(async (slug, title) => {
        await openLesson(page, new URL("/", site.urlOf("")).href, slug);
        await page.getByRole("heading", { level: 1, name: title }).waitFor();
        return page;
      });
      await page.close();
      site.close();
    },
    { scope: "worker" },
  ],
});

for (const name of readdirSync(FOLDER)) {
  const { title, rules, checksAll } = parseLessonText(readFileSync(`${FOLDER}/${name}/index.md`, "utf8"));
  const slug = name.replace(/^\d+-/, "");

  if (rules.length > 0) {
    test(`${name} fails ${rules.join(" and ")}, and passes once mended`, async ({ tutorial }) => {
      const page = await tutorial(slug, title);
      await button(page, "Show the solution").click();
      for (const rule of rules)
        await expect(markOf(page, rule)).toHaveAccessibleName(/^(error|warning)$/, CHECK);
      await button(page, "Use it").click();
      for (const rule of rules) await expect(markOf(page, rule)).toHaveAccessibleName("pass", CHECK);
      // The page goes on to every error-level rule, which takes most of a lesson's time.
      if (THOROUGH) await expect(standing(page)).toHaveText(new RegExp(`^Mended${ALL_KNOWN}`), CHECK);
    });
  }
  if (checksAll) {
    test(`${name} has an app that passes every rule`, DEAR, async ({ tutorial }) => {
      const page = await tutorial(slug, title);
      await expect(standing(page)).toHaveText(new RegExp(`^No rule fails${ALL_KNOWN}`), CHECK);
    });
  }
}
