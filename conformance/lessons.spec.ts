// Lessons are tests: each one's files are graded as the tutorial would, in a page without its editor and stage.
import { readdirSync, readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "../src/driver/site";
import { parseLessonText } from "../src/tutorial/lesson";
import { THOROUGH_ONLY, THOROUGH } from "./support/thorough";

const FOLDER = "src/tutorial/lessons";
/** The other fixes are left to the thorough run. */
const ALWAYS = [
  "04-input-and-result/wrong-copied-words.html",
  "12-app-tools/wrong-both.json",
  "16-sandbox/wrong-no-picture.html",
];
/** Their rules play hundreds of partials, so the ordinary run holds them to their tasks alone. */
const STREAMING = ["partials", "side-effects"];

const test = base.extend({
  /** One page for all of a worker's lessons. */
  grader: [
    async ({ browser }, use) => {
      const site = await serveSite("dist/site", { sockets: {}, requests: {} });
      const page = await browser.newPage({ colorScheme: null });
      await page.goto(site.urlOf("grader.html"));
      await use((...args) => page.evaluate((given) => window.gradeLesson(...given), args));
      await page.close();
      site.close();
    },
    { scope: "worker" },
  ],
});

/** An unknown outcome could hide a failure. */
function expectMended({ state, message, results }) {
  expect(message).toBeUndefined();
  expect(results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown")).toEqual([]);
  expect(state).toBe("solved");
}

for (const name of readdirSync(FOLDER)) {
  const read = (file) => readFileSync(`${FOLDER}/${name}/${file}`, "utf8");
  const editsIn = (file) => ({ [file.endsWith(".json") ? "server.json" : "view.html"]: read(file) });
  const filesNamed = (start) => readdirSync(`${FOLDER}/${name}`).filter((file) => file.startsWith(start));
  const detailsOf = (file) => (ALWAYS.includes(`${name}/${file}`) ? {} : THOROUGH_ONLY);
  const { rules, checksAll } = parseLessonText(read("index.md"));
  const slug = name.replace(/^\d+-/, "");

  for (const file of filesNamed("after.")) {
    test(`${name} fails ${rules.join(" and ")}`, THOROUGH_ONLY, async ({ grader }) => {
      const { results } = await grader(slug, {}, "rules");
      expect(results.map(({ rule, outcome }) => [rule, outcome])).toEqual(
        rules.map((rule) => [rule, "fail"]),
      );
    });
    test(`${name} is fixed by its solution`, async ({ grader }) => {
      const depth = THOROUGH ? "all" : STREAMING.includes(slug) ? "tasks" : "goals";
      expectMended(await grader(slug, editsIn(file), depth));
    });
  }
  for (const file of filesNamed("wrong-")) {
    test(`${name} turns down ${file}, and says why`, detailsOf(file), async ({ grader }) => {
      const { state, message } = await grader(slug, editsIn(file), "all");
      expect(state).toBe("unsolved");
      expect(message).toContain(/Expect: (.+?)(?: -->|",)$/m.exec(read(file))[1]);
    });
  }
  for (const file of filesNamed("right-")) {
    test(`${name} accepts ${file}`, detailsOf(file), async ({ grader }) => {
      expectMended(await grader(slug, editsIn(file), "all"));
    });
  }
  if (checksAll) {
    test(`${name} has an app that passes every rule and task`, THOROUGH_ONLY, async ({ grader }) => {
      expectMended(await grader(slug, {}, "all"));
    });
  }
}
